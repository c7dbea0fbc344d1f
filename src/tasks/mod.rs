//! The jobs that the command line and the browser both offer.

pub mod adjust;
pub mod init;
pub mod latecomer;
pub mod open;
pub mod plan;
pub mod print;
pub mod summary;
pub mod survey;
