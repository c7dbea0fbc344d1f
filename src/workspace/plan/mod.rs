//! Making, checking and changing a plan.

mod audit;
pub mod moves;
pub mod proposal;
pub mod salvage;
mod same_seat;
