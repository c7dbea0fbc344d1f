//! Signs that an event's files do not mean what they were read to say. Each is a warning.

mod event;
mod rules;

pub(super) use event::of_event;
