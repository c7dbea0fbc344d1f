//! The world outside a workspace: files, the check-in log with its lock, and the clock.

#[cfg(feature = "cli")]
mod disk;
mod interface;
#[cfg(any(test, fuzzing, feature = "wasm"))]
mod memory;
mod stamp;

#[cfg(feature = "cli")]
pub use disk::Disk;
pub use interface::{Contents, Draft, Store, bytes, folder_of, unwritable};
#[cfg(any(test, fuzzing, feature = "wasm"))]
pub use memory::Memory;
pub use stamp::{Stamps, serial};
