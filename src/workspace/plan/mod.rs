//! Making, checking and changing a plan.

mod audit;
mod history;
mod moves;
mod papers;
pub mod proposal;
mod rounds;
mod salvage;
mod same_seat;

pub use proposal::{Proposal, Search, Verdict};
pub use rounds::repeats;
