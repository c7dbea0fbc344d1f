//! Signs that an event's files do not mean what they were read to say.

mod event;
mod rules;
mod sittings;

pub(super) use event::of_event;
pub(super) use sittings::of_sittings;
