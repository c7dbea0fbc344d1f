//! The ways of finding and improving a seating, one to a file.

mod eject;
mod exhaust;
mod place;
mod polish;
mod start;
mod untangle;

pub use eject::eject;
pub use exhaust::exhaust;
pub use polish::polish;
pub use start::{densest_seats, fill_shapes, fill_slots, squeeze_in};
pub use untangle::untangle;
