//! Pictures of rooms and plans. A [`Scene`] says what is where, and each output only decides how it looks.

pub mod gif;
pub mod pages;
mod paint;
mod scene;
pub mod svg;
pub mod terminal;

pub use paint::Paint;
pub use scene::{Scene, Spot};
