//! The print pack, and files for other systems.

pub mod export;
pub mod fingerprint;
mod pack;
pub mod write;
