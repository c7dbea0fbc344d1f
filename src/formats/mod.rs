//! The formats of rooms, rosters, settings and plans.

pub mod delimited;
pub mod encoding;
pub mod event;
pub mod export;
pub mod listing;
pub mod plan;
pub mod room;
mod sheet;
pub mod table;
mod workbook;
