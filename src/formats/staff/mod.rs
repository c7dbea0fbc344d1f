//! The staff list, and `rota.csv`.

mod columns;
mod list;
#[cfg(feature = "routes")]
pub mod rota;
mod sittings;

pub use columns::StaffColumns;
pub use list::read;
