//! Seats for a party that wants to sit together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Arrivals;
use super::gaps::Gaps;
use crate::room::{Pattern, Seat};

impl<'a> Arrivals<'a> {
    /// Takes `size` free seats that are joined through [`Pattern::Cross`] neighbours, in the order chosen.
    ///
    /// It starts at the nearest seat from which that many can be reached, and keeps adding the nearest
    /// free neighbour of those chosen.
    ///
    /// # Complexity
    ///
    /// O((size + skipped) log seats), where `skipped` counts the nearer free seats in gaps that are too
    /// small. A gap is skipped only once, until a seat in it is taken or one beside it is left.
    pub fn party(&mut self, size: usize) -> Option<Vec<&'a Seat>> {
        if size > self.free.len() {
            return None;
        }
        if size == 0 {
            return Some(Vec::new());
        }
        let mut gaps = self.gaps.take().unwrap_or_else(|| Gaps::among(self.free.clone()));
        let known = gaps.nearest_for(size);
        let chosen = loop {
            let Some(start) = known.into_iter().chain(gaps.unexamined.first().copied()).min() else { break None };
            match self.grow(start, size) {
                chosen if chosen.len() == size => break Some(chosen),
                too_few => gaps.add(too_few),
            }
        };
        self.gaps = Some(gaps);
        Some(chosen?.into_iter().map(|rank| self.take(self.by_rank[rank as usize])).collect())
    }

    /// The ranks of up to `size` free seats, grown from `start`.
    fn grow(&self, start: u32, size: usize) -> Vec<u32> {
        let (mut chosen, mut edge, mut seen) = (Vec::new(), BinaryHeap::from([Reverse(start)]), FxHashSet::default());
        seen.insert(start);
        while let Some(Reverse(rank)) = edge.pop().filter(|_| chosen.len() < size) {
            chosen.push(rank);
            let free = self.room.near(self.by_rank[rank as usize], Pattern::Cross).filter(|&other| !self.taken[other]);
            edge.extend(free.filter_map(|other| self.rank[other]).filter(|&rank| seen.insert(rank)).map(Reverse));
        }
        chosen
    }
}
