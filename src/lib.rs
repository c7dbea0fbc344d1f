//! Who sits where.
//!
//! The library holds [rooms](room) and three exact engines from programming contests, each on its
//! contest's plane and on any room:
//!
//! | Module | Problem | Rule |
//! |---|---|---|
//! | [`arrive`] | Dining Hall | each arrival takes the nearest seat |
//! | [`number`] | Let's Get Married | cells are numbered outward, breadth first |
//! | [`shuffle`] | The Great Shuffle | teams move towards outlets and away from rivals |
//!
//! The default feature `cli` adds the `hallplan` program, with its planner, print pack and server. Turn it
//! off with `default-features = false` to build only the engines.

// Some of what rooms and engines can do is used only by the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod arrive;
pub mod number;
pub mod room;
pub mod shuffle;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "cli")]
mod error;
#[cfg(feature = "cli")]
mod event;
#[cfg(feature = "cli")]
mod formats;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
mod fuzzing;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod proposal;
#[cfg(feature = "cli")]
mod solve;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod web;
#[cfg(feature = "cli")]
mod workspace;

#[cfg(feature = "cli")]
pub use cli::run;
#[cfg(fuzzing)]
pub use fuzzing::fuzz;
