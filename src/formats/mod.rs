//! Bytes in, values out, and back. Nothing here touches a disk.

#[cfg(feature = "routes")]
pub mod attendance;
pub mod contest;
pub mod encoding;
pub mod event;
#[cfg(feature = "routes")]
pub mod export;
#[cfg(feature = "routes")]
pub mod folder_zip;
pub mod panics;
pub mod plan;
pub mod remarks;
pub mod room;
pub mod roster;
pub mod settings;
mod sheet;
pub mod source;
pub mod staff;
pub mod table;
pub mod time;
pub mod timetable_grid;
#[cfg(feature = "routes")]
pub mod timetables;
pub mod week;
pub mod words;
#[cfg(feature = "routes")]
mod workbook;
