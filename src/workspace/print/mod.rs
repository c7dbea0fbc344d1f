//! The print pack, and files for other systems.

mod export;
pub mod fingerprint;
pub(super) mod pack;
pub mod write;

pub use fingerprint::PackState;
pub use write::{CardChanges, Printed, Printing};
