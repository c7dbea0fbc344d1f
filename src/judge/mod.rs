//! The three contests' input and output formats.

pub mod arrivals;
mod blocks;
mod digits;
pub mod dining;
mod guess;
pub mod married;
mod plain;
mod printer;
mod query;
mod relay;
pub mod shuffle;
mod values;

pub use blocks::Input;

#[cfg(test)]
mod tests;
