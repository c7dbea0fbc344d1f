//! The door desk: check-ins, latecomers, the records, and who sat near whom.

mod around;
mod check_in;
mod desk;
mod late_seat;
mod latecomer;
mod records;

pub use around::{Around, Sitter};
pub use check_in::Ticket;
pub use desk::{DeskRow, News, Seen};
pub use late_seat::NO_SEAT_ADVICE;
