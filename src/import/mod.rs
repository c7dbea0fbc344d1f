//! Guesses how a new file is to be read, and writes that into the settings. It is not asked again when the event loads.

pub mod adopt;
pub mod guess;
pub mod joins;
pub mod rooms;
pub mod template;
