//! Dining Hall: each arrival takes the nearest seat, or the nearest seat of an empty table.
//!
//! [`DiningHall`] is the contest's endless hall, and [`Arrivals`] is the same rule in any room.

mod arrivals;
mod dining;
mod gaps;
mod party;

pub use arrivals::{Arrivals, LeaveError};
pub use dining::DiningHall;

#[cfg(test)]
mod tests;
