//! The invigilators: how many a room needs, and who there is.

use super::{Event, Span};
use crate::text::{called, count};

#[derive(Clone, Copy, Debug)]
pub struct Staffing {
    /// One invigilator for each so many people in a room, rounded up.
    pub per: usize,
    pub least: usize,
    /// Whether there is a staff list, and so a rota.
    pub has_list: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Invigilator {
    /// The name, if the list has no id for them.
    pub id: String,
    pub name: String,
    /// Of their duties.
    pub most: Option<usize>,
    pub away: Vec<Away>,
    /// As the list has it.
    pub away_in_words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Away {
    Always,
    Sitting(usize),
    During(Span),
}

impl Default for Staffing {
    fn default() -> Self {
        Self { per: 30, least: 1, has_list: false }
    }
}

impl Staffing {
    /// For a room that has so many people.
    pub fn needed(self, people: usize) -> usize {
        if people == 0 { 0 } else { people.div_ceil(self.per).max(self.least) }
    }
}

impl Event {
    pub fn has_staff_list(&self) -> bool {
        self.staffing.is_some_and(|staffing| staffing.has_list)
    }

    /// Those whom rooms with so many people need, in words, if invigilators are counted.
    pub fn invigilators_for(&self, heads: impl IntoIterator<Item = usize>) -> Option<String> {
        self.staffing
            .map(|staffing| count(heads.into_iter().map(|people| staffing.needed(people)).sum(), "invigilator"))
    }
}

impl Invigilator {
    pub fn called(&self) -> String {
        called(&self.name, &self.id)
    }
}
