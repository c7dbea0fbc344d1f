//! The check-in log, and how it bears on a plan.

mod attendance;
mod held;
mod ids;
pub mod journal;
mod migrations;

pub use attendance::{Action, Attendance, Attendee, Present};
pub use held::Held;
pub use ids::Ids;
pub use migrations::Stored;
