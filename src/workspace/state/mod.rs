//! An event as its files have it: found, read, kept fresh and locked.

pub mod folder;
pub mod freshness;
pub mod reading;
pub mod renames;
pub mod schedule;
pub mod session;
pub mod snapshot;
