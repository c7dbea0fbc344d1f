//! The people: the roster's rows, with joined files and `late.csv`, read as the settings say.

mod address;
mod doubts;
pub mod gather;
mod join;
pub mod late;
mod misread;
mod namesakes;
mod needs;
pub mod people;
mod roles;
mod rows;
mod selection;
mod sittings;
mod times;

pub use address::{address_column, is_address, own_addresses};
pub use doubts::of_roster;
pub use namesakes::NameColumns;
pub use needs::NeedReader;
pub use people::People;
pub use roles::Roles;
pub use rows::Roster;
pub use sittings::{columns_of, folder_name};
pub use times::{gist, in_order};
