//! Making, checking and changing a plan.

mod audit;
mod history;
mod movers;
mod moves;
mod papers;
pub mod proposal;
mod rounds;
mod salvage;
mod same_seat;

pub use movers::FirstSeats;
pub use proposal::{Proposal, Search, Verdict};
pub use rounds::repeats;
