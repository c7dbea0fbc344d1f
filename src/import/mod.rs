//! Guesses how a new file is to be read, and writes that into the settings. It is not asked again when the event loads.

mod adopt;
pub mod guess;
pub mod joins;
pub mod rooms;
mod template;

pub use adopt::OF_COLUMNS;
pub use joins::NewJoin;
pub use template::{NewRoom, settings_text};
