//! `event.toml`: its keys as typed values, and changes to its text.

pub mod change;
pub mod edit;
mod parsed;
mod relabel;
pub mod rules;
pub mod spec;
pub mod tables;
mod typing;
pub mod value;

pub use parsed::Settings;
