//! A checked plan for an event in memory, and what there is to say of it.

pub mod aims;
pub mod audit;
mod cures;
pub mod leavers;
pub mod papers;
mod relaxations;
pub mod remainder;
mod request;
pub mod summary;

pub use request::Request;
