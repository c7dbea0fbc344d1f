//! What hallplan tells its user, as a value: words, and among them the places, tags and settings that they are about.
//!
//! A message has no `Display`. It is worded only where it leaves the program, for an [`Audience`].

mod audience;
mod origin;
mod parts;
mod setting;

pub use audience::{Audience, for_shell};
pub use origin::{Location, Origin};
pub(crate) use parts::message;
pub use parts::{Draft, Message, RoomName, Tag, Within};
pub use setting::{Key, Mention, Owner, Setting};
