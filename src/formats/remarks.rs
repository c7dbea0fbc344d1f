//! What the organiser should hear of files that could be read.

use crate::error::{Code, Diagnostic, Error};
use crate::message::{Message, Owner};

#[derive(Clone, Default)]
pub struct Remarks {
    /// Doubts whose answers change who is seated, where, or what the public sees.
    pub questions: Vec<Diagnostic>,
    /// What is likely a slip, but changes none of that, such as a rule that does nothing.
    pub warnings: Vec<Message>,
    /// What was left out, and things that are usually as meant, such as the text on a room's floor.
    pub notes: Vec<Message>,
}

impl Remarks {
    pub fn add(&mut self, other: Self) {
        self.questions.extend(other.questions);
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
    }

    pub fn ask(&mut self, questions: impl IntoIterator<Item = Error>) {
        self.questions.extend(questions.into_iter().flat_map(|question| question.diagnostics));
    }

    /// See [`Message::of`].
    pub fn of(mut self, owner: &Owner) -> Self {
        let own = |messages: Vec<Message>| messages.into_iter().map(|message| message.of(owner)).collect();
        self.questions.iter_mut().for_each(|question| question.assign(owner));
        Self { warnings: own(self.warnings), notes: own(self.notes), ..self }
    }

    /// While a question is open, no plan is made, checked or printed.
    pub fn require_answers(&self) -> Result<(), Error> {
        if self.questions.is_empty() {
            return Ok(());
        }
        Err(Error { code: Code::Question, diagnostics: self.questions.clone() })
    }
}
