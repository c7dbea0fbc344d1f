//! The jobs that the command line and the browser both offer.

pub mod adjust;
pub mod attendance;
pub mod init;
pub mod latecomer;
pub mod open;
pub mod pack;
pub mod plan;
pub mod print;
pub mod stamp;
pub mod store;
pub mod summary;
pub mod survey;
