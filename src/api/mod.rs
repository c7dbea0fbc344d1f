//! The routes of an event.

pub mod around;
pub mod door;
pub mod picture;
pub mod plan;
pub mod playground;
pub mod print;
pub mod refusal;
pub mod role;
pub mod rooms;
pub mod setup;
pub mod state;
pub mod transport;
pub mod week;
