//! An event from its files: `event.toml`, the rooms, the roster and `late.csv`.

mod adopt;
mod applied;
mod doubts;
mod earlier;
pub mod edit;
pub mod guess;
mod join;
pub mod late;
mod load;
mod namesakes;
mod needs;
mod pairs;
mod people;
mod period;
mod reaches;
pub mod relaxations;
mod remarks;
mod roles;
pub mod roster;
mod rows;
mod rules;
mod seat_ranges;
mod selection;
mod settings;
pub mod sittings;
pub mod spec;
mod tables;
pub mod template;
pub mod times;
mod typing;
mod value;
pub mod venues;

pub use period::{Loaded, Period};
pub use remarks::Remarks;
pub use settings::Settings;
