//! Text, with no knowledge of seating.

mod compare;
mod hash;
pub mod names;
mod phrase;

pub use compare::{
    as_cell, by_numbers, folded, gist, has_alike, is_device_name, is_unprintable, key, natural_order, spaced, tag,
    tidy, trimmed,
};
pub use hash::{digest, scrambled};
pub use phrase::{called, count, exact_list, list, number, quoted, suggestion};
