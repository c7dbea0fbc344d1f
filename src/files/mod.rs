//! Every format that hallplan reads or writes.

pub mod arrivals;
pub mod attendance;
pub mod delimited;
pub mod event;
pub mod export;
mod fault;
pub mod judge;
pub mod listing;
pub mod pack;
pub mod plan;
pub mod room;
mod sheet;
pub mod stamp;
pub mod store;
pub mod table;
pub mod text;
mod workbook;

pub use fault::{Fault, Kind, Origin};
