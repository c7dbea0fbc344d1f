//! Values of a rule's column that differ only in how they are written, such as "St. Mary's" and "St Marys".

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::Roster;
use crate::error::Answer;
use crate::event::{Field, is_placeholder};
use crate::formats::remarks::Remarks;
use crate::formats::settings::Settings;
use crate::text::{gist, key, quoted};

/// Of one column. More are asked once these are answered.
const MOST_OPEN: usize = 20;

impl Roster {
    /// Writes them alike where the organiser has said that they are one, and else asks.
    pub fn settle_spellings(&mut self, settings: &Settings, remarks: &mut Remarks) {
        let mut columns = self.roles.grouping.clone();
        columns.sort_unstable();
        columns.dedup();
        for column in columns {
            let meant = self.meant_in(column, settings, remarks);
            for row in self.rows.iter_mut().filter(|_| !meant.is_empty()) {
                if let Some(value) = meant.get(&key(&row.fields[column])) {
                    row.fields[column].clone_from(value);
                }
            }
        }
    }

    /// For each value that is another's spelling, that other.
    fn meant_in(&self, column: usize, settings: &Settings, remarks: &mut Remarks) -> FxHashMap<String, Field> {
        let (mut written, mut seen, mut by_gist) = (FxHashSet::default(), FxHashSet::default(), FxHashMap::default());
        let (name, mut meant, mut questions) = (&self.columns[column], FxHashMap::default(), Vec::new());
        for row in &self.rows {
            let value = &row.fields[column];
            if value.is_empty() || !written.insert(value) || is_placeholder(value) || !seen.insert(key(value)) {
                continue;
            }
            let first: &Field = by_gist.entry(gist(value)).or_insert(value);
            if first == value {
                continue;
            }
            // In this order, a statement still holds when the roster is sorted anew.
            let (a, b) = (first.min(value), first.max(value));
            let one = Answer::stating("They are one", format!("{a} and {b} are one {name}"));
            let two = Answer::stating("They differ", format!("{a} and {b} differ as {name}"));
            if settings.has_answer(&one) {
                meant.insert(key(value), first.clone());
            } else if questions.len() < MOST_OPEN && !settings.has_answer(&two) {
                let question = format!("are {} and {} one {name}?", quoted(first), quoted(value));
                questions.push(self.error(&row.lines, column, question).asking([one, two]));
            }
        }
        remarks.ask(questions);
        meant
    }
}
