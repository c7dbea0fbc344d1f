//! Text, with no knowledge of seating.

mod compare;
mod hash;
pub mod names;
mod phrase;

pub use compare::{as_cell, folded, is_device_name, is_unprintable, key, natural_order, spaced, tag, tidy, trimmed};
pub use hash::digest;
pub use phrase::{called, count, list, number, quoted, suggestion};
