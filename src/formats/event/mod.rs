//! An event, put together from its settings, its people and its rooms.

mod applied;
mod combinations;
mod description;
mod doubts;
mod earlier;
mod pairs;
mod partial;
mod period;
mod reaches;
mod seat_ranges;
pub mod venues;

pub use description::Description;
pub use pairs::COLUMNS as PAIR_COLUMNS;
pub use partial::PartialReading;
pub use period::{Loaded, Period};
