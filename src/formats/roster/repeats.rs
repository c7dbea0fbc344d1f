//! Rows whose id is there already: namesakes, a person's several sittings, or a mistake.

use rustc_hash::FxHashMap;

use super::rows::{Draft, Roster};
use super::selection::{Ignored, Kept};
use super::when::columns_of;
use crate::error::Error;
use crate::event::Field;
use crate::formats::remarks::Remarks;
use crate::formats::words::Phrase;
use crate::message::{Key, Message, message};
use crate::text::names::could_be_one_person;
use crate::text::{called, count, list, quoted};

impl Roster {
    pub(super) fn settle_repeats(&self, kept: &mut Kept, ignored: &Ignored, remarks: &mut Remarks) -> Vec<Error> {
        if let Some(error) = self.about_sittings(kept) {
            return vec![error];
        }
        let (mut errors, mut numbered) = (Vec::new(), Vec::new());
        let mut last = FxHashMap::default();
        for (mut row, error) in std::mem::take(&mut kept.repeats) {
            // In a week, nothing says which of a name's rows in other sittings are whose.
            if !self.roles.id.is_empty() || row.is_late || row.sitting.is_some() {
                errors.push(error);
                continue;
            }
            let number = last.entry(row.id.clone()).or_insert(1);
            let numbered_id = |number: usize| Field::from(format!("{} ({number})", row.id));
            *number += 1;
            while kept.by_id.contains_key(&(None, numbered_id(*number))) {
                *number += 1;
            }
            row.id = numbered_id(*number);
            row.name.clone_from(&row.id);
            if !ignored.has(&row.id) {
                numbered.push(row);
            }
        }
        if let Some(first) = numbered.first() {
            let names = list(numbered.iter().map(|row| quoted(&row.id)), 10);
            remarks.notes.push(self.error_at_id(first, format!("people of one name are numbered: {names}")).into());
            kept.rows.append(&mut numbered);
            kept.rows.sort_by_key(|row| row.lines[0]);
        }
        // The name alone would leave out all of them.
        kept.rows.retain(|row| !last.contains_key(&row.id) || !ignored.has(&format!("{} (1)", row.id)));
        errors
    }

    /// One error for all, if the rows seem to be those of several sittings.
    fn about_sittings(&self, kept: &Kept) -> Option<Error> {
        let (first, _) = kept.repeats.first().filter(|_| self.roles.sitting.is_empty())?;
        let rows = kept.rows.iter().chain(kept.repeats.iter().map(|(row, _)| row));
        let rows: Vec<_> =
            rows.map(|row| (row.id.as_str(), move |column: usize| row.fields[column].as_str())).collect();
        let columns = columns_of(&self.columns.iter().map(|name| Phrase::of(name)).collect::<Vec<_>>(), &rows);
        let names: Vec<String> = columns.into_iter().map(|column| self.columns[column].clone()).collect();
        let answer = match &names[..] {
            [] => return None,
            [name] => Key::Sitting.set(name.as_str()),
            _ => Key::Sitting.set(names),
        };
        let message = message!(
            "the id {} stands twice, and {} in all repeat an id. If there is a row for each person and sitting, {}",
            quoted(&first.id),
            count(kept.repeats.len(), "row"),
            answer
        );
        Some(self.error_at_id(first, message))
    }

    pub(super) fn stands_twice(&self, id: &str, first: &Draft, again: &Draft) -> Message {
        let (source, line) = first.lines[0];
        let (origin, other) = (&self.sources[source].0, &self.sources[again.lines[0].0].0);
        let place = origin.place(line, None)
            + &match &origin.sheet {
                _ if origin.file != other.file => format!(" of {}", origin.file_name()),
                Some(sheet) if origin != other => format!(" of {sheet:?}"),
                _ => String::new(),
            };
        let cure = if self.roles.id.is_empty() && again.sitting.is_none() {
            message!("choose a column as {} to tell namesakes apart", Key::Id)
        } else if again.sitting.is_some()
            && self.roles.course.is_none()
            && could_be_one_person(&first.name, &again.name)
        {
            let key = Key::Course.in_full();
            message!("if the rows are for two exams, choose the column that names them as {}; else remove one", key)
        } else {
            "give each person one row and an id of their own".into()
        };
        let Some(sitting) = again.sitting else {
            return message!("the id {} stands twice, here and on {place}: {}", quoted(id), cure);
        };
        let (who, sitting) = (called(&again.name, id), quoted(&self.sittings[sitting].text));
        message!("{who} stands twice in the sitting {sitting}, here and on {place}: {}", cure)
    }
}
