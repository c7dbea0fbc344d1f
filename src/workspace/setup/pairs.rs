//! Showing, adding and removing the lines of the pairs file.

use serde::{Deserialize, Serialize};

use super::pair_lines::Lines;
use super::revision::{Revision, Terms};
use crate::error::Error;
use crate::workspace::state::Workspace;

#[derive(Serialize, Deserialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PairLine {
    id: String,
    other: String,
    rule: String,
    within: String,
    weight: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct PairsChange {
    /// Of the settings, as the user saw them.
    version: String,
    add: Option<PairLine>,
    /// A place in the list, from 0.
    remove: Option<usize>,
}

impl Workspace {
    pub fn pairs(&self) -> Result<Vec<PairLine>, Error> {
        let line = |row: Vec<String>| {
            let mut cells = row.into_iter();
            let [id, other, rule, within, weight] = std::array::from_fn(|_| cells.next().unwrap_or_default());
            PairLine { id, other, rule, within, weight }
        };
        Ok(Lines::read(&self.settings_or_blank()?, &self.folder)?.rows.into_iter().map(line).collect())
    }

    pub fn change_pairs(&self, change: &PairsChange) -> Result<Revision, Error> {
        let terms = Terms { seen: Some(&change.version), save: None, allows_problems: false };
        self.revise(terms, |settings, editor, drafts| {
            let mut lines = Lines::read(settings, drafts)?;
            if let Some(place) = change.remove.filter(|&place| place < lines.rows.len()) {
                lines.rows.remove(place);
            }
            if let Some(PairLine { id, other, rule, within, weight }) = &change.add {
                lines.rows.push([id, other, rule, within, weight].map(String::clone).to_vec());
            }
            lines.save(editor, drafts)
        })
    }
}
