//! Guesses what new files are and how they are to be read, and writes that into the settings. It is not asked again
//! when the event loads.

mod adopt;
mod guess;
mod intake;
pub mod joins;
mod lists;
mod part;
mod template;

pub use adopt::OF_COLUMNS;
pub use guess::Guess;
pub use intake::{Intake, Relation, Taken};
pub use joins::NewJoin;
pub use part::{Given, Input};
pub use template::{NewRoom, settings_text};
