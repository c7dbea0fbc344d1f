//! Making, checking and changing a plan.

mod audit;
mod moves;
pub mod proposal;
mod salvage;
mod same_seat;

pub use proposal::{Proposal, Search, Verdict};
