//! Tests of the `hallplan` program, as a user runs it.

mod aims;
mod around;
mod classics;
mod contest;
mod docs;
mod door;
mod exports;
mod faults;
mod halls;
mod harness;
mod latecomers;
mod layout;
mod needs;
mod pairs;
mod papers;
mod planning;
mod printing;
mod rooms;
mod rosters;
mod routes;
mod search;
mod serving;
mod sittings;
mod spreadsheets;
mod stored;
mod workbooks;
