//! Bytes in, values out, and back. Nothing here touches a disk.

pub mod contest;
pub mod encoding;
pub mod event;
pub mod export;
pub mod plan;
pub mod room;
mod sheet;
pub mod source;
pub mod table;
pub mod timetables;
mod words;
