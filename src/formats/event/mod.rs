//! An event, put together from its settings, its people and its rooms.

mod applied;
mod census;
mod description;
mod doubts;
mod earlier;
mod pairs;
mod period;
mod reaches;
mod seat_ranges;
pub mod venues;

pub use census::Census;
pub use description::Description;
pub use pairs::COLUMNS as PAIR_COLUMNS;
pub use period::{Loaded, Period};
