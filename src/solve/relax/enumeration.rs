//! A subproblem's cheapest arrangement for each tally, by broken-profile dynamic programming.
//!
//! It sweeps seat by seat. A state is the set of seats ahead that are already covered, and a tally.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::quotas::{Counting, Quotas};
use super::subproblem::{SeatSet, Subproblem};
use crate::solve::board::set_bits;
use crate::solve::model::{Model, Position, Reach, SeatId};
use crate::solve::tuning::{enumeration as tuning, steps};

/// A byte for each thing counted: seats of each kind, and then blocks of each size.
type Tally = u128;

/// Their order settles ties, and that of a plain hash table differs between processors.
type States = IndexMap<(SeatSet, Tally), Path, FxBuildHasher>;

pub struct Enumerator<'a> {
    pub model: &'a Model,
    pub quotas: &'a Quotas,
    pub largest_block: usize,
    steps_per_seat: usize,
}

/// A block of seats that a unit could have.
struct Shape {
    seats: SeatSet,
    /// Its seats and those that it keeps others from.
    covers: SeatSet,
    cost: i64,
    tally: Tally,
}

/// A seat's neighbours within its subproblem.
struct Adjacent {
    touching: SeatSet,
    within_spacing: SeatSet,
    within_clearance: SeatSet,
}

/// A cheapest way to a state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    cost: i64,
    /// Its last block in the trail, unless it has none.
    last: Option<u32>,
}

impl<'a> Enumerator<'a> {
    pub fn new(model: &'a Model, quotas: &'a Quotas) -> Self {
        let counts_units = quotas.counting == Counting::Units;
        // Counting heads, blocks matter only if they must not touch.
        let has_blocks = counts_units || model.seats.iter().any(|seat| seat.clearance.includes(Reach::TOUCH));
        let largest_block = model.units.iter().map(Vec::len).max().filter(|_| has_blocks).unwrap_or(1);
        let steps_per_seat = if counts_units && largest_block > 1 {
            tuning::PER_SEAT_FOR_TEAMS
        } else {
            (tuning::IN_ALL / model.seats.len().max(1)).clamp(tuning::PER_SEAT_RANGE.0, tuning::PER_SEAT_RANGE.1)
        };
        Self { model, quotas, largest_block, steps_per_seat }
    }

    /// Sorts seats along their longer side, which keeps the profile short, and returns each one's place along it.
    pub fn sort_lengthwise(&self, seats: &mut [SeatId]) -> Vec<u32> {
        let distinct = |coordinate: fn(Position) -> u32| {
            let mut values: Vec<u32> = seats.iter().map(|&seat| coordinate(self.model.positions[seat])).collect();
            values.sort_unstable();
            values.dedup();
            values.len()
        };
        let is_wide = distinct(|at| at.across) > distinct(|at| at.down);
        let order = |&seat: &SeatId| {
            let Position { across, down } = self.model.positions[seat];
            if is_wide { (across, down) } else { (down, across) }
        };
        seats.sort_by_key(order);
        seats.iter().map(|seat| order(seat).0).collect()
    }

    /// `None` if the subproblem is too large.
    pub fn enumerate(&self, mut seats: Vec<SeatId>) -> Option<Subproblem> {
        if seats.len() > SeatSet::BITS as usize {
            return None;
        }
        self.sort_lengthwise(&mut seats);
        let mut kinds: Vec<u32> = seats.iter().filter_map(|&seat| self.quotas.kind_of[seat]).collect();
        kinds.sort_unstable();
        kinds.dedup();
        // The quotas towards which each byte of a tally counts.
        let sizes = self.quotas.of_size.range(..=seats.len()).map(|(_, quota)| std::slice::from_ref(quota));
        let bytes: Vec<&[u32]> =
            kinds.iter().map(|&kind| &self.quotas.of_kind[kind as usize][..]).chain(sizes).collect();
        if bytes.len() > size_of::<Tally>() {
            return None;
        }
        let mut trail = Vec::new();
        let cheapest = self.sweep(&seats, &kinds, &mut trail)?;
        let mut quotas = bytes.concat();
        quotas.sort_unstable();
        quotas.dedup();
        let mut part = Subproblem::new(seats, quotas, cheapest.len());
        for (tally, Path { cost, last }) in cheapest {
            let count = |quota: u32| {
                let counted = bytes.iter().zip(tally.to_le_bytes()).filter(|(quotas, _)| quotas.contains(&quota));
                counted.map(|(_, count)| count).sum()
            };
            let path = std::iter::successors(last, |&step| trail[step as usize].1);
            part.push(cost, count, path.map(|step| trail[step as usize].0));
        }
        part.shrink_to_fit();
        Some(part)
    }

    /// The cheapest path to each tally, in their order. `trail` gets the paths' blocks, each with the one before it.
    fn sweep(
        &self,
        seats: &[SeatId],
        kinds: &[u32],
        trail: &mut Vec<(SeatSet, Option<u32>)>,
    ) -> Option<Vec<(Tally, Path)>> {
        let (adjacent, mut steps) = (self.adjacency(seats), self.steps_per_seat * seats.len());
        let mut states = States::from_iter([((0, 0), Path { cost: 0, last: None })]);
        let mut next = States::default();
        for first in 0..seats.len() {
            let shapes = self.shapes(seats, kinds, &adjacent, first, &mut steps)?;
            let ahead = |covered: SeatSet| covered & (SeatSet::MAX << first << 1);
            for ((covered, tally), path) in states.drain(..) {
                let shapes = if covered >> first & 1 == 0 { &shapes[..] } else { &[] };
                steps = steps.checked_sub(1 + shapes.len())?;
                let left_empty = next.entry((ahead(covered), tally)).or_insert(path);
                *left_empty = path.min(*left_empty);
                for shape in shapes.iter().filter(|shape| shape.seats & covered == 0) {
                    let longer = Path { cost: path.cost + shape.cost, last: Some(trail.len() as u32) };
                    let known = next.entry((ahead(covered | shape.covers), tally + shape.tally)).or_insert(longer);
                    if longer <= *known {
                        *known = longer;
                        trail.push((shape.seats, path.last));
                    }
                }
            }
            std::mem::swap(&mut states, &mut next);
        }
        let mut cheapest: Vec<_> = states.into_iter().map(|((_, tally), path)| (tally, path)).collect();
        cheapest.sort_unstable();
        Some(cheapest)
    }

    fn adjacency(&self, seats: &[SeatId]) -> Vec<Adjacent> {
        let within = |seat: SeatId, reach: Reach| {
            let places =
                self.model.near(seat, reach).filter_map(|other| seats.iter().position(|&known| known == other));
            places.fold(0, |set, place| set | 1 << place)
        };
        let of_seat = |&seat: &SeatId| {
            let at = &self.model.seats[seat];
            // A team that a cut divides may come close to itself without touching.
            let clearance = match (self.quotas.counting, self.largest_block) {
                (Counting::Units, _) => at.clearance,
                (Counting::Heads, 1) => at.spacing,
                (Counting::Heads, _) => (at.clearance & Reach::TOUCH) | at.spacing,
            };
            Adjacent {
                touching: if self.largest_block > 1 { within(seat, Reach::TOUCH) } else { 0 },
                within_spacing: within(seat, at.spacing),
                within_clearance: within(seat, clearance),
            }
        };
        seats.iter().map(of_seat).collect()
    }

    /// Every block of a size that is wanted whose first seat is `first`, as Redelmeier enumerates polyominoes.
    fn shapes(
        &self,
        seats: &[SeatId],
        kinds: &[u32],
        adjacent: &[Adjacent],
        first: usize,
        steps: &mut usize,
    ) -> Option<Vec<Shape>> {
        let (mut shapes, sizes) = (Vec::new(), &self.quotas.of_size);
        // A block, the seats that it may grow by, and those already decided.
        let mut pending: Vec<(SeatSet, SeatSet, SeatSet)> = vec![(0, 1 << first, !(SeatSet::MAX << first))];
        while let Some((block, frontier, decided)) = pending.pop() {
            let Some(added) = set_bits(frontier).next() else { continue };
            *steps = steps.checked_sub(steps::SHAPE)?;
            let (decided, frontier) = (decided | 1 << added, frontier & !(1 << added));
            pending.push((block, frontier, decided));
            if adjacent[added].within_spacing & block != 0 {
                continue;
            }
            let block = block | 1 << added;
            let size = block.count_ones() as usize;
            if size < self.largest_block {
                pending.push((block, (frontier | adjacent[added].touching) & !decided, decided));
            }
            let size_byte = sizes.keys().position(|&known| known == size).map(|index| kinds.len() + index);
            if size_byte.is_some() || self.quotas.counting == Counting::Heads {
                let mut shape =
                    Shape { seats: block, covers: block, cost: 0, tally: size_byte.map_or(0, |byte| 1 << (8 * byte)) };
                for (index, seat) in set_bits(block).map(|index| (index, seats[index])) {
                    shape.covers |= adjacent[index].within_clearance;
                    shape.cost += self.model.seats[seat].cost;
                    shape.tally += 1 << (8 * kinds.iter().position(|&kind| Some(kind) == self.quotas.kind_of[seat])?);
                }
                shapes.push(shape);
            }
        }
        Some(shapes)
    }
}
