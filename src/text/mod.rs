//! Text, with no knowledge of seating.

mod compare;
mod hash;
pub mod names;
mod phrase;

pub use compare::{folded, is_device_name, key, natural_order, spaced, tag, tidy};
pub use hash::digest;
pub use phrase::{called, count, list, number, quoted, suggestion};
