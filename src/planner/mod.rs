//! Seats people by rules, repairs a plan with few moves, and checks one. It touches no file and no clock.
//!
//! ```
//! use hallplan::planner::{Event, Options, Status};
//!
//! let event = Event::builder()
//!     .person([("id", "1"), ("name", "Ada"), ("school", "North")])
//!     .person([("id", "2"), ("name", "Bo"), ("school", "North")])
//!     .room("Hall", "@\n.####\n.####\n")
//!     .settings(r#"rules.apart = { school = "around" }"#)
//!     .build()?;
//!
//! let plan = event.plan(&Options::new())?;
//! assert_eq!(plan.status(), Status::Planned);
//! for seat in plan.seats() {
//!     println!("{} sits at {} {}", seat.id(), seat.room(), seat.seat());
//! }
//! assert!(event.check(plan.seats()).is_valid());
//! # Ok::<(), hallplan::planner::Error>(())
//! ```
//!
//! Rooms and settings are written as in the manual's pages on rooms and events. The same event and [`Options`] give
//! the same plan in one version of hallplan. Messages are for people to read, and their words may change.

mod audit;
mod builder;
mod event;
mod options;
mod people;
mod plan;

pub use audit::{Audit, Breach};
pub use builder::EventBuilder;
pub use event::Event;
pub use options::Options;
pub use plan::{Assignment, Plan, Status};

use crate::message::{Audience, Message};

/// What is wrong with an event, and where. It has a line for each problem.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", Audience::Terminal.words(.0))]
pub struct Error(pub(crate) crate::error::Error);

fn in_words<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Vec<String> {
    messages.into_iter().map(|message| Audience::Terminal.words(message)).collect()
}

#[cfg(test)]
mod tests;
