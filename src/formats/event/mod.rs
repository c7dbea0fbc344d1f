//! An event from its files: `event.toml`, the rooms, the roster and `late.csv`.

pub mod edit;
pub mod guess;
mod join;
pub mod late;
mod load;
mod people;
mod remarks;
mod roles;
mod roster;
mod rows;
mod rules;
mod selection;
mod settings;
pub mod spec;
pub mod template;
pub mod value;
pub mod venues;

pub use load::Loaded;
pub use remarks::Remarks;
pub use settings::Settings;
