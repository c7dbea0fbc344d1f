//! An event as its files have it: found, read, kept fresh and locked.

mod folder;
mod freshness;
mod leftovers;
mod others;
mod reading;
pub mod renames;
pub mod schedule;
mod session;
mod snapshot;

pub use folder::{Folder, LOG, PACK, SETTINGS, SITTINGS, UPLOADS, stems_for};
pub use others::overlapping;
pub use reading::Reading;
pub use schedule::{Choice, Schedule, Sitting};
pub use session::{EarlierSettings, NewLabels, Session, Workspace, log_moves};
pub use snapshot::Snapshot;
