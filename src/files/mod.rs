//! Every format that hallplan reads or writes.

pub mod arrivals;
pub mod delimited;
pub mod attendance;
pub mod event;
mod fault;
pub mod listing;
pub mod plan;
pub mod stamp;
pub mod judge;
pub mod room;
mod sheet;
pub mod store;
pub mod table;
pub mod text;
mod workbook;

pub use fault::{Fault, Kind, Origin};
