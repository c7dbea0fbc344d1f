//! The door desk: check-ins, latecomers, and who sat near whom.

pub mod around;
pub mod check_in;
pub mod desk;
pub mod late_seat;
pub mod latecomer;
