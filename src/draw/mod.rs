//! Pictures of rooms and plans. A [`Scene`] says what is where, and each output only decides how it looks.

mod floor_plan;
#[cfg(feature = "cli")]
pub mod gif;
pub mod pages;
mod paint;
mod raster;
mod scene;
pub mod svg;
mod table_top;
#[cfg(feature = "cli")]
pub mod terminal;
mod typeset;
mod way;

pub use floor_plan::{Chairs, FloorPlan, turn};
pub use paint::Paint;
pub use scene::{Floor, Scene, Spot};
pub use table_top::TableTop;
