//! The people: the roster's rows, with joined files and `late.csv`, read as the settings say.

pub mod address;
pub mod doubts;
mod former;
pub mod gather;
mod join;
pub mod late;
pub mod namesakes;
pub mod needs;
pub mod people;
pub mod roles;
pub mod rows;
mod selection;
pub mod sittings;
pub mod times;
