//! One event's folder. [`Workspace`] has a method for each thing that a user does, and it alone locks, checks
//! freshness and saves. `files` reads and writes the files that belong to no event.

pub mod door;
#[cfg(feature = "cli")]
pub mod files;
mod log;
pub mod plan;
pub mod print;
pub mod rota;
pub mod setup;
pub mod state;
mod storage;
pub mod survey;
mod timeline;
pub mod week;

pub use door::NO_SEAT_ADVICE;
pub use setup::Example;
pub use state::{Snapshot, Workspace};
#[cfg(test)]
pub use storage::Stamps;
pub use storage::serial;
#[cfg(any(test, fuzzing, feature = "wasm"))]
pub use storage::{Memory, Store};

pub use crate::formats::attendance::AttendanceList;
pub use crate::formats::remarks::Remarks;
pub use crate::formats::source::MAX_FILE;
pub use crate::formats::week::Conflict;
