//! Doubts about what a column says: needs that nothing reads, people who may not come, and rows for several.

use rustc_hash::FxHashMap;

use super::needs::says_none;
use super::rows::{Draft, Roster};
use super::status::{Statuses, filter_with};
use crate::error::{Answer, Error};
use crate::formats::settings::RosterSpec;
use crate::formats::words::{Phrase, WORDS};
use crate::message::Key;
use crate::text::{called, exact_list, has_alike, list, quoted};

/// The answer about a column that only seems to hold needs.
pub fn holds_no_needs(column: &str) -> String {
    format!("{column} holds no needs")
}

impl Roster {
    pub(super) fn about_columns(&self, spec: &RosterSpec) -> Vec<Error> {
        let mut questions =
            [self.about_unused_columns(), self.about_statuses(spec), self.about_needs_in_notes()].concat();
        questions.extend(self.about_several_people());
        questions
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter(|row| !row.is_late && !row.is_typed).map(move |row| row.fields[column].as_str())
    }

    fn about_unused_columns(&self) -> Vec<Error> {
        let (roles, mut questions) = (&self.roles, Vec::new());
        let is_used = |column: usize| {
            roles.of_arrangements().chain(roles.sitting.iter().copied()).any(|used| used == column)
                || roles.names_person(column)
        };
        for (column, name) in self.columns.iter().enumerate().filter(|&(column, _)| !is_used(column)) {
            let header = Phrase::of_header(name);
            let is_need: fn(&str) -> bool = if WORDS.is_about_needs(&header) || WORDS.mentions_need(&header) {
                |value| !says_none(value)
            } else if WORDS.asks_about_a_need(&header)
                || (self.is_beside_needs(column)
                    && !Statuses::heads_decisions(name)
                    && self.values(column).all(|value| WORDS.answer(value).is_some()))
            {
                |value| WORDS.answer(value) == Some(true)
            } else if !WORDS.headers.other.is_within(&header) && WORDS.share_of_needs(self.values(column)) > 0.0 {
                |value| WORDS.mentions_need(&Phrase::of(value))
            } else {
                continue;
            };
            let Some(row) = self.rows.iter().find(|row| !row.fields[column].is_empty() && is_need(&row.fields[column]))
            else {
                continue;
            };
            let question = format!("does the column {} hold needs? It is not used so far", quoted(name));
            questions.push(self.error(&row.lines, column, question).asking([
                Answer::new("It holds needs", Key::Needs.add(name.as_str())),
                Answer::new("It holds notes for the staff", Key::Notes.add(name.as_str())),
                Answer::stating("Neither", holds_no_needs(name)),
            ]));
        }
        questions
    }

    /// The status in a file of needs is that of each request.
    fn about_statuses(&self, spec: &RosterSpec) -> Vec<Error> {
        let question = |column: usize| {
            let (name, rows) = (&self.columns[column], || self.rows.iter().filter(|row| self.has_cell(row, column)));
            let statuses = Statuses::of_people(name, rows().map(|row| row.fields[column].as_str()))?;
            let is_doubted = |row: &&Draft| has_alike(statuses.doubted(), &row.fields[column]);
            let who = list(rows().filter(is_doubted).map(|row| called(&row.name, &row.id)), 5);
            let question = format!("do those count whose {name} is {}? They are {who}", statuses.in_doubt());
            let unless = Key::Unless.set(filter_with(&spec.unless, name, statuses.doubted()));
            let answers = [Answer::new("Leave them out", unless), statuses.all_count(name)];
            Some(self.error(&rows().find(is_doubted)?.lines, column, question).asking(answers))
        };
        let is_open = |&column: &usize| {
            self.roles.only.iter().all(|&(used, _)| used != column)
                && !self.roles.names_person(column)
                && !self.is_beside_needs(column)
        };
        (0..self.columns.len()).filter(is_open).filter_map(question).collect()
    }

    /// Whether a column comes from a joined file that has needs.
    fn is_beside_needs(&self, column: usize) -> bool {
        let first = (0..self.sources.len()).find(|&source| self.has_column(source, column));
        first.is_some_and(|source| {
            source >= self.sheets && self.roles.of_seat_needs().any(|need| self.has_column(source, need))
        })
    }

    /// A plus-one, the size of a party, or a range of roll numbers.
    fn about_several_people(&self) -> Option<Error> {
        let words = &WORDS.headers;
        let (column, name, row) = self.columns.iter().enumerate().find_map(|(column, name)| {
            let header = Phrase::of_header(&name.replace("+1", " plus one"));
            let is_range_end = || words.id.is_within(&header) && header.words().any(|word| word == "to");
            let least = match () {
                () if words.companions.is_within(&header) || is_range_end() => 1,
                () if words.party_size.has(&header) && !self.roles.names_person(column) => 2,
                () => return None,
            };
            let has_more = |row: &&Draft| {
                let cell = &row.fields[column];
                cell.parse::<u32>().map_or_else(|_| least == 1 && !says_none(cell), |people| people >= least)
            };
            Some((column, name, self.rows.iter().find(has_more)?))
        })?;
        let question = format!(
            "does the row of {} stand for several people? Its {name} is {}. If so, give each a row of their own",
            called(&row.name, &row.id),
            quoted(&row.fields[column])
        );
        let answer = Answer::stating("Each row gets one seat", format!("no more seats for {name}"));
        Some(self.error(&row.lines, column, question).asking([answer]))
    }

    /// Notes have no bearing on the seat.
    fn about_needs_in_notes(&self) -> Vec<Error> {
        let question = |&column: &usize| {
            let mut known = FxHashMap::default();
            let has_needs = |row: &Draft| self.roles.of_seat_needs().any(|need| !says_none(&row.fields[need]));
            let rows = self.rows.iter().filter(|row| {
                let note = row.fields[column].as_str();
                *known.entry(note).or_insert_with(|| WORDS.tag_within(&Phrase::of(note)).is_some()) && !has_needs(row)
            });
            let (rows, name): (Vec<&Draft>, _) = (rows.collect(), &self.columns[column]);
            let (who, note) = rows.first().map(|row| (called(&row.name, &row.id), quoted(&row.fields[column])))?;
            let ids = exact_list(rows.iter().map(|row| &row.id));
            Some(
                self.error(
                    &rows[0].lines,
                    column,
                    format!("does {who} need a special seat? {note} is only a note so far"),
                )
                .asking([
                    Answer::new(format!("{name} holds needs"), Key::Needs.add(name.as_str())),
                    Answer::stating("Any seat will do", format!("{name} is only a note for {ids}")),
                ]),
            )
        };
        self.roles.notes.iter().filter(|column| !self.roles.needs.contains(column)).filter_map(question).collect()
    }
}
