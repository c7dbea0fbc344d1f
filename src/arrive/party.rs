//! Seats for a party that wants to sit together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Arrivals;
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
    /// small. Parties of one size skip a gap only once until somebody leaves.
    pub fn party(&mut self, size: usize) -> Option<Vec<&'a Seat>> {
        if size > self.free.len() {
            return None;
        }
        if size == 0 {
            return Some(Vec::new());
        }
        // Where a smaller party could not start, this one cannot either.
        let from = self.party_starts.range(..=size).map(|(_, &rank)| rank).max().unwrap_or(0);
        let mut seen = FxHashSet::default();
        let mut attempts = self.free.range(from..).map(|&start| self.grow(start, size, &mut seen));
        let chosen = attempts.find(|chosen| chosen.len() == size);
        self.party_starts.insert(size, chosen.as_ref().map_or(u32::MAX, |ranks| ranks[0]));
        Some(chosen?.into_iter().map(|rank| self.take(self.by_rank[rank as usize])).collect())
    }

    /// The ranks of up to `size` free seats, grown from `start` over seats not yet seen.
    fn grow(&self, start: u32, size: usize, seen: &mut FxHashSet<u32>) -> Vec<u32> {
        let mut chosen = Vec::new();
        let mut edge: BinaryHeap<_> = seen.insert(start).then_some(Reverse(start)).into_iter().collect();
        while let Some(Reverse(rank)) = edge.pop().filter(|_| chosen.len() < size) {
            chosen.push(rank);
            let free = self.room.near(self.by_rank[rank as usize], Pattern::Cross).filter(|&other| !self.taken[other]);
            edge.extend(free.filter_map(|other| self.rank[other]).filter(|&rank| seen.insert(rank)).map(Reverse));
        }
        chosen
    }
}
