//! The people: the roster's rows, with joined files and `late.csv`, read as the settings say.

mod address;
mod captions;
mod column_doubts;
mod doubts;
mod folders;
pub mod gather;
mod join;
pub mod late;
mod misread;
mod needs;
pub mod people;
mod repeats;
mod roles;
mod rows;
mod selection;
mod sitting_name;
mod sittings;
mod spellings;
mod status;
mod typed;
mod when;

pub use address::{address_column, is_address, own_addresses};
pub use column_doubts::holds_no_needs;
pub use folders::sitting_folder;
pub use gather::{FILE, SHEET};
pub use join::{NameColumns, courses_in};
pub use needs::{EXTRA_TIME, NeedReader, parts, says_none};
pub use people::People;
pub use roles::{Lengths, Roles};
pub use rows::Roster;
pub use sitting_name::{SittingName, order_of};
pub use status::Statuses;
pub use when::{StartColumns, columns_of, course_column, is_adjusted_length, length_columns};
