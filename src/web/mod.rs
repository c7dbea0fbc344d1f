//! The same work in a browser, on the same files.

mod assets;
mod guard;
mod launcher;
mod links;
mod phones;
mod refusal;
mod role;
mod routes;
mod server;
mod state;

pub use launcher::{Launcher, START_PORT, running_start_page};
pub use server::{Links, Server};
