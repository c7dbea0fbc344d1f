//! The staff list, and `rota.csv`.

mod away;
mod columns;
mod doubts;
mod list;
mod resolver;
mod rota;
mod sittings;

pub use columns::{StaffColumns, is_staff_title};
pub use list::read;
pub use resolver::Resolver;
pub use rota::RotaFile;
