//! The ways of finding and improving a seating, one to a file.

mod annealing;
mod branch_and_bound;
mod ejection;
mod greedy;
mod insertion;
mod min_conflicts;

pub use annealing::anneal;
pub use branch_and_bound::branch_and_bound;
pub use ejection::eject;
pub use greedy::{densest_seats, fill_shapes, fill_slots, squeeze_in};
pub use min_conflicts::min_conflicts;
