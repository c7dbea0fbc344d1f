//! The world outside a workspace: files, the check-in log with its lock, and the clock.

mod disk;
mod interface;
#[cfg(any(test, fuzzing))]
mod memory;
mod stamp;

pub use disk::Disk;
pub use interface::{Contents, Draft, Store, bytes, folder_of, unwritable};
#[cfg(any(test, fuzzing))]
pub use memory::Memory;
pub use stamp::{Stamps, serial};
