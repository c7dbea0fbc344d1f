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
//! | Feature | Adds |
//! |---|---|
//! | `planner` | the module `planner`, which seats people by rules, and repairs and checks plans |
//! | `cli` (default) | that, and the `hallplan` program with its print pack and server |
//!
//! With `default-features = false`, only rooms and the engines are built.

// Some of what the other parts can do is used only by the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod arrive;
pub mod number;
#[cfg(feature = "planner")]
pub mod planner;
pub mod room;
pub mod shuffle;

#[cfg(feature = "routes")]
mod api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "routes")]
mod draw;
#[cfg(feature = "planner")]
mod error;
#[cfg(feature = "planner")]
mod event;
#[cfg(feature = "planner")]
mod formats;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
mod fuzzing;
#[cfg(feature = "routes")]
mod import;
#[cfg(feature = "routes")]
mod judge;
#[cfg(feature = "planner")]
mod message;
#[cfg(feature = "planner")]
mod proposal;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "planner")]
mod rota;
#[cfg(feature = "planner")]
mod solve;
#[cfg(feature = "planner")]
mod text;
#[cfg(feature = "wasm")]
mod wasm;
#[cfg(feature = "cli")]
mod web;
#[cfg(feature = "routes")]
mod workspace;

#[cfg(feature = "cli")]
pub use cli::run;
#[cfg(fuzzing)]
pub use fuzzing::fuzz;
