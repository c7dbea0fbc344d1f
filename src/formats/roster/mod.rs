//! The people: the roster's rows, with joined files and `late.csv`, read as the settings say.

mod address;
mod doubts;
mod folders;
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
mod sitting_name;
mod sittings;
mod when;

pub use address::{address_column, is_address, own_addresses};
pub use doubts::of_roster;
pub use folders::sitting_folder;
pub use namesakes::NameColumns;
pub use needs::{EXTRA_TIME, NeedReader, parts};
pub use people::People;
pub use roles::{Lengths, Roles};
pub use rows::Roster;
pub use sitting_name::{SittingName, order_of};
pub use when::{StartColumns, columns_of, course_column, is_adjusted_length, length_columns};
