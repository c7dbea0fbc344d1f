//! Starting an event, and changing its settings and files.

pub mod catalogue;
mod effects;
pub mod examples;
pub mod init;
pub mod pairs;
pub mod revision;
pub mod room_files;
pub mod rooms;
pub mod roster;
pub mod settings;
pub mod upload;
