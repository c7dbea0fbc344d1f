//! The same work in a browser, on the same files.

pub mod assets;
mod guard;
mod launcher;
mod links;
mod phones;
mod routes;
mod running;
mod server;
mod start;
#[cfg(test)]
mod types;

pub use launcher::{Launcher, START_PORT};
pub use running::Running;
pub use server::{Links, Server};
