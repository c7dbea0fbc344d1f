//! The server: addresses to listen on, who may ask, the pages' files, and the start page.

mod assets;
mod guard;
mod launcher;
mod links;
mod phones;
mod running;
mod server;
mod start;
mod transport;

pub use launcher::START_PORT;
pub use running::Running;
pub use server::{Links, Server};
pub use start::launcher;
