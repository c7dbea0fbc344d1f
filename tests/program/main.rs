//! Tests of the `hallplan` program, as a user runs it.

mod classics;
mod harness;
mod rooms;
