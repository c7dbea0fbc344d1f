//! Starting an event, and changing its settings and files.

mod catalogue;
mod copy;
mod effects;
mod examples;
mod identities;
mod init;
mod new_names;
mod pair_lines;
mod pairs;
mod parties;
mod replaced;
mod revision;
mod rooms;
mod roster;
mod settings;
mod several_files;
mod upload;

pub use catalogue::{Catalogue, Listed, is_event};
pub use examples::Example;
pub use init::Start;
pub use rooms::{Limits, RoomDrawing, RoomReading};
