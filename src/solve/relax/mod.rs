//! An easier problem: choose the seats, without asking who sits next to whom.
//!
//! The seats fall into pieces that no rule ties together, and each piece lists its cheapest arrangement for
//! every tally. Quotas tie the pieces: so many teams of each size, so many left-handed seats, at most so
//! many in this room. With a price on each quota, every piece can choose alone, and the sum of their choices
//! is a bound on any real plan (a Lagrangian relaxation).

mod enumeration;
mod multipliers;
mod pieces;
mod quotas;
mod rounding;

use super::board::Board;
use super::budget::Budget;
use super::model::Model;

pub struct Relaxed {
    /// No plan that seats everyone costs less.
    pub bound: u64,
    /// Blocks of seats for the units that are not fixed. They may break rules that the relaxation dropped.
    pub shapes: Vec<Vec<u32>>,
    /// No more people than this fit, given the gaps between units.
    pub most_people: usize,
}

pub fn relax(model: &Model, budget: &mut Budget) -> Relaxed {
    let pinned = Board::with_pins(model);
    let (quotas, pieces, whole_teams) = pieces::split(&pinned);
    let multipliers = multipliers::find(&quotas.rows, &pieces, budget);
    let bound = (multipliers::bound(&quotas.rows, &pieces, &multipliers) - 1e-4).ceil().max(0.0) as i64;
    let mut shapes: Vec<Vec<u32>> = Vec::new();
    if whole_teams {
        let chosen = rounding::meet_quotas(&quotas.rows, &pieces, &multipliers, bound, budget);
        shapes = pieces.iter().zip(chosen).flat_map(|(piece, option)| piece.shapes(option)).collect();
    }
    let fixed = (0..model.people.len() as u32).filter_map(|person| pinned.seat_of(person));
    Relaxed {
        bound: (bound + fixed.clone().map(|seat| model.seat(seat).cost).sum::<i64>()) as u64,
        shapes,
        most_people: fixed.count() + pieces.iter().map(enumeration::Piece::most_people).sum::<usize>(),
    }
}
