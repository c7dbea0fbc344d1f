//! Doubts about the roster's ids and names.

use rustc_hash::FxHashMap;

use super::rows::{Draft, Roster};
use crate::error::{Answer, Error};
use crate::event::Lookup;
use crate::formats::remarks::Remarks;
use crate::formats::settings::RosterSpec;
use crate::message::Message;
use crate::text::names::could_be_one_person;
use crate::text::{called, count, exact_list, list, quoted, tidy};

/// The people whom one message names, since the first few make the point.
const MOST: usize = 5;

impl Roster {
    pub fn add_doubts(&self, spec: &RosterSpec, remarks: &mut Remarks) {
        remarks.ask(self.about_columns(spec));
        remarks.ask(self.about_similar_ids());
        remarks.ask(self.about_ids_with_two_names());
        remarks.ask(self.about_rounded_ids());
        remarks.ask(self.about_stray_quotes());
        remarks.notes.extend(self.nameless());
    }

    fn nameless(&self) -> Option<Message> {
        let rows: Vec<&Draft> = self.rows.iter().filter(|row| row.name.is_empty() && !row.is_late).collect();
        let (first, &column) = rows.first().zip(self.roles.name.first())?;
        let (people, ids) = (count(rows.len(), "person"), list(rows.iter().map(|row| &row.id), MOST));
        let message = format!("the name is empty for {people}, so lists show the id: {ids}");
        Some(self.error(&first.lines[..1], column, message).into())
    }

    /// With two names, they are two people.
    fn about_similar_ids(&self) -> Option<Error> {
        let width = self.rows.first()?.id.len();
        if self.rows.iter().all(|row| row.id.len() == width && row.id.bytes().all(|digit| digit.is_ascii_digit())) {
            return None;
        }
        let mut seen = FxHashMap::default();
        let similar = self.rows.iter().map(|row| (*seen.entry(Lookup::loose_form(&row.id)).or_insert(row), row));
        let similar: Vec<_> =
            similar.filter(|(first, row)| first.id != row.id && could_be_one_person(&first.name, &row.name)).collect();
        let &(first, row) = similar.first()?;
        let question = format!(
            "are {} and {} one person? Their ids differ only in letter case or leading zeros. If so, write them alike, and keep one row for each seat",
            called(&first.name, &first.id),
            called(&row.name, &row.id)
        );
        let pairs = exact_list(similar.iter().map(|(first, row)| format!("{} is not {}", row.id, first.id)));
        Some(self.error_at_id(row, question).asking([Answer::stating("They are two", pairs)]))
    }

    fn about_ids_with_two_names(&self) -> Option<Error> {
        let mut first = FxHashMap::default();
        let rows = self.rows.iter().filter(|row| row.sitting.is_some() && !row.name.is_empty());
        let differing = rows.map(|row| (*first.entry(&row.id).or_insert(row), row));
        let differing: Vec<_> = differing.filter(|(first, row)| !could_be_one_person(&first.name, &row.name)).collect();
        let &(first, row) = differing.first()?;
        let (name, owner) = (quoted(&row.name), called(&first.name, &first.id));
        let question =
            format!("{name} has the id of {owner}: are they one person? If not, give each an id of their own");
        let mut ids: Vec<&str> = differing.iter().map(|(_, row)| row.id.as_str()).collect();
        ids.sort_unstable();
        ids.dedup();
        let answer = Answer::stating("They are one", format!("one person each for {}", exact_list(ids)));
        Some(self.error_at_id(row, question).asking([answer]))
    }

    /// A spreadsheet keeps 15 digits of a number, and makes zeros of the rest.
    fn about_rounded_ids(&self) -> Option<Error> {
        let is_long = |row: &&Draft| row.id.len() > 15 && row.id.bytes().all(|digit| digit.is_ascii_digit());
        let mut long = self.rows.iter().filter(is_long).peekable();
        let first = *long.peek()?;
        let question = "are the long ids right? All end in 0, as when a spreadsheet has rounded them. If it has, get the file again with its ids as text";
        let answer = Answer::stating("They are right", "the long ids end in 0");
        long.all(|row| row.id.ends_with('0')).then(|| self.error_at_id(first, question).asking([answer]))
    }

    /// In a text file, a quote at the start of one name and another at the end of a later one make one cell.
    fn about_stray_quotes(&self) -> Option<Error> {
        let columns = || self.roles.name.iter().chain(&self.roles.id).copied();
        let may_swallow = |row: &Draft, column: usize| {
            row.fields[column].contains('\n') && self.sources[row.lines[0].0].0.sheet.is_none()
        };
        let found: Vec<(&Draft, usize)> = self
            .rows
            .iter()
            .filter_map(|row| Some((row, columns().find(|&column| may_swallow(row, column))?)))
            .collect();
        let &(row, column) = found.first()?;
        let question = format!(
            "is {} one person? It runs over several lines. If not, remove the stray quotes",
            quoted(&row.fields[column])
        );
        let ids = exact_list(found.iter().map(|(row, _)| tidy(&row.id)));
        Some(
            self.error(&row.lines, column, question)
                .asking([Answer::stating("It is one", format!("several lines for {ids}"))]),
        )
    }
}
