//! The check-in log, and how it bears on a plan.

pub mod attendance;
pub mod held;
pub mod ids;
pub mod journal;
pub mod migrations;
