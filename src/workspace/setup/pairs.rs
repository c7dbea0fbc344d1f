//! Showing, adding and removing the lines of the pairs file.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::pair_lines::Lines;
use super::revision::{Revision, Terms};
use crate::error::Error;
use crate::event::Person;
use crate::text::key;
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
                let new = [id, other, rule, within, weight].map(String::clone).to_vec();
                refuse_repeat(&new, &lines.rows, &settings.read_partly(drafts).people)?;
                lines.rows.push(new);
            }
            lines.save(editor, drafts)
        })
    }
}

/// The same two people, in either order and by id or by name, with the same rule.
fn refuse_repeat(new: &[String], rows: &[Vec<String>], people: &[Person]) -> Result<(), Error> {
    let by_name = people.iter().map(|person| (key(&person.name), &*person.id));
    let ids: FxHashMap<String, &str> =
        by_name.chain(people.iter().map(|person| (key(&person.id), &*person.id))).collect();
    let meaning = |row: &[String]| {
        let mut who = [&row[0], &row[1]].map(|text| ids.get(&key(text)).map_or_else(|| key(text), |id| key(id)));
        who.sort();
        (who, key(&row[2]), key(if row[3].is_empty() { "around" } else { &row[3] }))
    };
    if rows.iter().any(|row| meaning(row) == meaning(new)) {
        return Err(Error::new("This pair is on the list already. To change how firmly it holds, remove it first."));
    }
    Ok(())
}
