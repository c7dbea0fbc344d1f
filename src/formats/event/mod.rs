//! An event, put together from its settings, its people and its rooms.

mod applied;
mod census;
mod doubts;
mod earlier;
mod load;
mod pairs;
mod period;
mod reaches;
mod seat_ranges;
pub mod venues;

pub use census::Census;
pub use pairs::COLUMNS as PAIR_COLUMNS;
pub use period::{Loaded, Period};
