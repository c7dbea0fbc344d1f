//! The same work in a browser, on the same files.

mod assets;
mod guard;
mod launcher;
mod links;
mod phones;
mod refusal;
mod role;
mod routes;
mod running;
mod server;
mod state;

pub use launcher::{Launcher, START_PORT};
pub use running::Running;
pub use server::{Links, Server};
