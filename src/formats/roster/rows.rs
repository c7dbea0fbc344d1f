//! The roster's rows while they are gathered, each with where it was read.

use std::sync::Arc;

use super::roles::Roles;
use super::sitting_name::SittingName;
use super::when::course_column;
use crate::error::Error;
use crate::event::{Field, Stay};
use crate::formats::table::Listing;
use crate::formats::words::Phrase;
use crate::message::{Message, Origin};
use crate::text::key;

#[derive(Clone, Default)]
pub struct Roster {
    pub columns: Vec<String>,
    pub roles: Roles,
    pub rows: Vec<Draft>,
    pub sittings: Vec<SittingName>,
    /// The entries under `ignore` that leave out no row of any file.
    pub idle_ignores: Vec<String>,
    /// Each table that rows or values came from, with the place in it of each of the roster's columns.
    pub sources: Vec<(Origin, Vec<Option<usize>>)>,
    /// So many of the first sources are the roster's own sheets.
    pub(super) sheets: usize,
}

/// A person's values, and where they were read.
#[derive(Clone, Default)]
pub struct Draft {
    pub id: Field,
    pub name: Field,
    pub fields: Box<[Field]>,
    /// The plain values of the fields that have a format, each after its column.
    pub plain: Vec<(usize, String)>,
    /// The source and line of the row itself, then of each joined row.
    pub lines: Vec<(usize, usize)>,
    pub is_late: bool,
    /// Whether it is in the settings, and in no file.
    pub is_typed: bool,
    /// Whether its id is a merged cell that starts on an earlier row.
    pub continues: bool,
    pub sitting: Option<usize>,
    pub stay: Option<Arc<Stay>>,
}

impl Draft {
    /// A field as it is shown, and then with no format if that differs.
    pub fn readings(&self, column: usize) -> impl Iterator<Item = &str> {
        let plain = self.plain.iter().filter(move |(of, _)| *of == column).map(|(_, plain)| plain.as_str());
        [self.fields[column].as_str()].into_iter().chain(plain)
    }

    /// A workbook's own date or hour is certain, whatever its format shows.
    pub fn time_in(&self, column: usize) -> &str {
        self.readings(column).nth(1).filter(|plain| plain.contains(['-', ':'])).unwrap_or(&self.fields[column])
    }

    /// Adds another row's values in these columns to its own.
    pub fn add(&mut self, other: &Self, columns: impl Iterator<Item = usize>) {
        for column in columns.filter(|&column| !other.fields[column].is_empty()) {
            let (own, more) = (&mut self.fields[column], &other.fields[column]);
            *own = if own.is_empty() || own == more { more.clone() } else { format!("{own}; {more}").into() };
        }
    }
}

impl Roster {
    /// Notes a table as a source, and returns the roster's column for each of those that are `wanted`. A column goes
    /// to one of the same name that an earlier table brought, and is otherwise added.
    pub(super) fn add_source(&mut self, listing: &Listing, wanted: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let (earlier, mut targets, mut places) = (self.columns.len(), Vec::<(usize, usize)>::new(), Vec::new());
        for (column, name) in listing.columns.iter().enumerate().filter(|&(column, _)| wanted(column)) {
            let is_it = |&target: &usize| {
                key(&self.columns[target]) == key(name) && targets.iter().all(|&(_, used)| used != target)
            };
            let target = (0..earlier).find(is_it).unwrap_or(self.columns.len());
            self.columns.extend((target == self.columns.len()).then(|| name.clone()));
            places.resize(places.len().max(target + 1), None);
            places[target] = Some(listing.place(column));
            targets.push((column, target));
        }
        self.sources.push((listing.table.origin.clone(), places));
        targets
    }

    /// An error in one of a person's values, in the last of their files that has the column.
    pub fn error(&self, lines: &[(usize, usize)], column: usize, message: impl Into<Message>) -> Error {
        let place =
            |&(source, line): &(usize, usize)| Some((source, line, self.sources[source].1.get(column).copied()??));
        match lines.iter().rev().find_map(place) {
            Some((source, line, column)) => self.sources[source].0.error_at(line, column, message),
            None => self.sources[lines[0].0].0.error_on(lines[0].1, message),
        }
    }

    /// Whether its first sheet has the column, as against a joined file.
    pub fn is_own(&self, column: usize) -> bool {
        self.has_column(0, column)
    }

    pub(super) fn has_column(&self, source: usize, column: usize) -> bool {
        self.sources.get(source).is_some_and(|(_, places)| places.get(column).is_some_and(Option::is_some))
    }

    /// Whether a row's cell can say anything: it cannot if only other sheets than its own have the column.
    pub(super) fn has_cell(&self, row: &Draft, column: usize) -> bool {
        let is_elsewhere = || (0..self.sheets).any(|sheet| self.has_column(sheet, column));
        !row.is_late && !row.is_typed && (self.has_column(row.lines[0].0, column) || !is_elsewhere())
    }

    /// An error in the cell that says who a row is.
    pub(super) fn error_at_id(&self, row: &Draft, message: impl Into<Message>) -> Error {
        self.error(&row.lines[..1], self.roles.id_column(&row.fields), message)
    }

    /// The column that seems to name each row's exam.
    pub fn likely_course(&self) -> Option<usize> {
        let rows = self.rows.iter().map(|row| (row.id.as_str(), move |column: usize| row.fields[column].as_str()));
        course_column(&self.columns.iter().map(|name| Phrase::of(name)).collect::<Vec<_>>(), &rows.collect::<Vec<_>>())
    }

    /// Each person's id and name.
    pub fn people(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.rows.iter().map(|row| (row.id.as_str(), row.name.as_str()))
    }
}
