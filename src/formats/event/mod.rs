//! An event from its files: `event.toml`, the rooms, the roster and `late.csv`.

mod adopt;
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
pub mod spec;
mod tables;
pub mod template;
mod typing;
pub mod value;
pub mod venues;

pub use load::Loaded;
pub use remarks::Remarks;
pub use settings::Settings;
