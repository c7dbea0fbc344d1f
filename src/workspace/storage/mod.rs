//! Where files are kept.

pub mod stamp;
pub mod store;
