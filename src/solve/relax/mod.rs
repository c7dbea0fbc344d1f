//! An easier problem: choose the seats, without asking who sits next to whom.
//!
//! The seats fall into pieces that no rule ties together, and each piece lists its cheapest arrangement for
//! every tally. Quotas tie the pieces: so many teams of each size, so many left-handed seats, at most so
//! many in this room. With a price on each quota, every piece can choose alone, and the sum of their choices
//! is a bound on any real plan (a Lagrangian relaxation).

mod choose;
mod listing;
mod pieces;
mod prices;
mod quotas;

use super::board::Board;
use super::budget::Budget;
use super::problem::Problem;

pub struct Relaxed {
    /// No plan that seats everyone costs less.
    pub bound: u64,
    /// Blocks of seats for the units that are not fixed. They may break rules that the relaxation dropped.
    pub shapes: Vec<Vec<u32>>,
    /// No more people than this fit, given the gaps between units.
    pub most_people: usize,
}

pub fn relax(problem: &Problem, budget: &mut Budget) -> Relaxed {
    let pinned = Board::with_pins(problem);
    let (quotas, pieces, whole_teams) = pieces::split(&pinned);
    let prices = prices::find(&quotas.rows, &pieces, budget);
    let bound = (prices::bound(&quotas.rows, &pieces, &prices) - 1e-4).ceil().max(0.0) as i64;
    let mut shapes: Vec<Vec<u32>> = Vec::new();
    if whole_teams {
        let chosen = choose::meet_quotas(&quotas.rows, &pieces, &prices, bound, budget);
        shapes = pieces.iter().zip(chosen).flat_map(|(piece, option)| piece.shapes(option)).collect();
    }
    let fixed = (0..problem.people.len() as u32).filter_map(|person| pinned.seat_of(person));
    Relaxed {
        bound: (bound + fixed.clone().map(|seat| problem.seat(seat).cost).sum::<i64>()) as u64,
        shapes,
        most_people: fixed.count() + pieces.iter().map(listing::Piece::most_people).sum::<usize>(),
    }
}
