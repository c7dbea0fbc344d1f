//! What the organiser should hear of files that could be read.

use crate::message::{Message, Owner};

#[derive(Clone, Default)]
pub struct Remarks {
    pub warnings: Vec<Message>,
    /// Things that are usually as meant, such as the text on a room's floor.
    pub notes: Vec<Message>,
}

impl Remarks {
    pub fn add(&mut self, other: Self) {
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
    }

    /// See [`Message::of`].
    pub fn of(self, owner: &Owner) -> Self {
        let own = |messages: Vec<Message>| messages.into_iter().map(|message| message.of(owner)).collect();
        Self { warnings: own(self.warnings), notes: own(self.notes) }
    }
}
