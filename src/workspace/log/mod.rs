//! The check-in log, and how it bears on a plan.

mod attendance;
pub mod journal;
mod logged_seats;
mod migrations;

pub use attendance::{Action, Attendance, Attendee, Present};
pub use logged_seats::LoggedSeats;
pub use migrations::Stored;
