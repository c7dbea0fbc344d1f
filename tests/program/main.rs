//! Tests of the `hallplan` program, as a user runs it.

mod classics;
mod docs;
mod faults;
mod harness;
mod layout;
mod planning;
mod printing;
mod rooms;
mod rosters;
mod routes;
mod serving;
mod stored;
