//! One event on disk. [`Workspace`] has a method for each thing that a user does, and it alone locks, checks
//! freshness and saves.
//!
//! | File | Methods |
//! |---|---|
//! | [`init`] | start an event |
//! | [`import`], [`room_files`], [`joins`], [`pairs`], [`settings`] | add files and change settings, each as a [`revision`] |
//! | [`roster`], [`rooms`] | look at people and rooms |
//! | [`freshness`] | tell whether any file has changed |
//! | [`plan`], [`audit`], [`moves`] | propose, with [`renames`]; commit, check, move; [`salvage`] |
//! | [`schedule`], [`overview`] | open, plan and print all sittings at once |
//! | [`print`](mod@print), [`export`] | write the pack, and files for other systems |
//! | [`door`], [`check_in`], [`latecomer`], [`around`] | tell the desks; check in, undo; admit; say who sat near whom |
//!
//! [`files`] reads and writes the files that belong to no event, and [`catalogue`] lists and makes a user's events.

pub mod around;
mod attendance;
mod audit;
pub mod catalogue;
pub mod check_in;
pub mod door;
mod effects;
mod examples;
pub mod export;
pub mod files;
pub mod fingerprint;
mod folder;
pub mod freshness;
mod held;
mod ids;
pub mod import;
pub mod init;
pub mod joins;
mod journal;
mod late_seat;
pub mod latecomer;
mod migrations;
pub mod moves;
pub mod overview;
mod pack;
pub mod pairs;
pub mod picture;
pub mod plan;
pub mod print;
mod reading;
mod renames;
pub mod revision;
pub mod room_files;
pub mod rooms;
pub mod roster;
pub mod salvage;
mod same_seat;
pub mod schedule;
mod session;
pub mod settings;
mod snapshot;
mod stamp;
mod store;
pub mod survey;

pub use examples::Example;
pub use late_seat::NO_SEAT_ADVICE;
pub use session::Workspace;
pub use snapshot::Snapshot;
pub use stamp::serial;

pub use crate::formats::event::Remarks;
