//! The jobs that the command line and the browser both offer.

pub mod init;
pub mod open;
pub mod plan;
pub mod summary;
pub mod survey;
