//! Lagrangian relaxation: choose the seats, without asking who sits next to whom.
//!
//! The seats fall into subproblems that no rule ties together, and each enumerates its cheapest arrangement for every
//! tally. Quotas tie them: so many teams of each size, so many left-handed seats, at most so many in this room. With
//! a multiplier on each quota, each can choose alone, and the sum of their choices is a lower bound on any real plan.

mod decomposition;
mod enumeration;
mod multipliers;
mod quotas;
mod rounding;
mod subproblem;

use super::board::Board;
use super::budget::Budget;
use super::model::{Model, SeatId};
use quotas::Counting;

pub struct Relaxed {
    /// No plan that seats everyone costs less.
    pub bound: u64,
    /// A block of seats for each unit that is not fixed, one after another, unless only heads were counted. They may
    /// break rules that the relaxation dropped.
    pub seats: Vec<SeatId>,
    block_sizes: Vec<u8>,
    /// No more people than this fit, given the clearance between units.
    pub most_people: usize,
}

impl Relaxed {
    pub fn blocks(&self) -> impl Iterator<Item = &[SeatId]> {
        self.block_sizes.iter().scan(&self.seats[..], |rest, &size| rest.split_off(..usize::from(size)))
    }
}

pub fn relax(model: &Model, budget: &mut Budget) -> Relaxed {
    /// Taken off before the bound is rounded up, so that an error of floating point cannot make it false.
    const TOLERANCE: f64 = 1e-4;
    let pinned = Board::with_pins(model);
    let (quotas, parts) = decomposition::split(&pinned);
    let (bound, multipliers) = multipliers::maximise_bound(&quotas.list, &parts, budget);
    let bound = (bound - TOLERANCE).ceil().max(0.0) as i64;
    let (mut seats, mut block_sizes) = (Vec::new(), Vec::new());
    if quotas.counting == Counting::Units {
        let chosen = rounding::meet_quotas(&quotas.list, &parts, &multipliers, bound, budget);
        for block in parts.iter().zip(chosen).flat_map(|(part, arrangement)| part.blocks(arrangement)) {
            block_sizes.push(block.len() as u8);
            seats.extend(block);
        }
    }
    let fixed = || model.people.ids().filter_map(|person| pinned.seat_of(person));
    Relaxed {
        bound: (bound + fixed().map(|seat| model.seats[seat].cost).sum::<i64>()) as u64,
        seats,
        block_sizes,
        most_people: fixed().count() + parts.iter().map(subproblem::Subproblem::most_people).sum::<usize>(),
    }
}
