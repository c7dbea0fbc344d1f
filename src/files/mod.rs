//! Every format that hallplan reads or writes.

pub mod arrivals;
pub mod delimited;
mod fault;
pub mod judge;
pub mod room;
mod sheet;
pub mod store;
pub mod table;
pub mod text;
mod workbook;

pub use fault::{Fault, Origin};
