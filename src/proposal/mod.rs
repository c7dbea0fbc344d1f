//! A checked plan for an event in memory, and what there is to say of it.

pub mod aims;
pub mod audit;
mod crowded_tables;
pub mod cures;
pub mod failures;
mod group;
pub mod leavers;
mod member;
mod moments;
pub mod occupancy;
pub mod papers;
mod propose;
mod relaxations;
pub mod remainder;
mod request;
mod rounds;
pub mod same_seat;
pub mod summary;
#[cfg(test)]
mod tests;

pub use member::Member;
pub use propose::propose;
pub use request::Request;
