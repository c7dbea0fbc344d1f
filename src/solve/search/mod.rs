//! The ways of finding and improving a seating, one to a file.

mod branch_and_bound;
mod capacities;
mod chains;
mod cosets;
mod ejection;
mod exchange;
mod greedy;
mod growth;
mod insertion;
mod lattice;
mod min_conflicts;
mod packing;
mod room_sets;
pub mod spare_seats;

pub use branch_and_bound::{Coverage, branch_and_bound};
pub use capacities::Capacities;
pub use chains::{anneal_clashes, anneal_fill, anneal_moves};
pub use ejection::eject;
#[cfg(test)]
pub(super) use exchange::Swaps;
pub use exchange::{Goal, Move, Sides, exchange};
pub use greedy::{densest_seats, fill_blocks, fill_seats, seat_despite_conflicts, seat_on_block};
pub use growth::{has_allies, pack_teams, reshape_teams, seat_at_tables};
pub use lattice::Lattices;
pub use min_conflicts::{Moves, min_conflicts};
pub use packing::{Packer, least_splits};
pub use room_sets::RoomSets;

/// The best seating that some searches found, and whether they tried every full one.
pub struct Found<'a> {
    pub board: super::board::Board<'a>,
    pub coverage: Coverage,
}
