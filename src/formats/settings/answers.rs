//! Which questions the settings have answered.

use serde_json::Value as Json;

use super::Settings;
use crate::error::Answer;
use crate::formats::remarks::Remarks;
use crate::message::{Key, Mention, Owner};
use crate::text::key;

impl Settings {
    /// Whether this answer has been given. One that changes how a file is read needs no arm here, since its question
    /// then does not come up.
    pub fn has_answer(&self, Answer { setting, .. }: &Answer) -> bool {
        let (roster, rooms) = (self.spec.roster.as_ref(), &self.spec.rooms);
        match (setting.key, &setting.owner, &setting.mention) {
            (Key::Answers, Some(Owner::Entry(statement)), _) => {
                self.spec.answers.iter().any(|(given, &holds)| holds && key(given) == key(statement))
            }
            (Key::Front, &Some(Owner::Room(room)), _) => rooms[room].front.is_some(),
            (Key::Block, &Some(Owner::Room(room)), Mention::Add(seats)) => {
                let is_blocked = |seat: &Json| rooms[room].block.0.iter().any(|blocked| seat == blocked);
                seats.as_array().map_or_else(|| is_blocked(seats), |seats| seats.iter().all(is_blocked))
            }
            (Key::SkipHidden, &Some(Owner::Room(room)), _) => rooms[room].skip_hidden.is_some(),
            (Key::SkipHidden, Some(Owner::File { join, .. }), _) => roster
                .and_then(|roster| join.map_or(roster.skip_hidden, |join| roster.join[join].skip_hidden))
                .is_some(),
            _ => false,
        }
    }

    pub fn drop_answered(&self, remarks: &mut Remarks) {
        remarks.questions.retain(|question| !question.answers().iter().any(|answer| self.has_answer(answer)));
    }
}
