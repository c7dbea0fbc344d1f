//! The roster's rows while they are gathered, each with where it was read.

use super::roles::Roles;
use crate::error::{Error, Origin};

pub(super) struct Roster {
    pub columns: Vec<String>,
    pub roles: Roles,
    pub rows: Vec<Draft>,
    /// Each file that rows or values came from, with the place in it of each of the roster's columns.
    pub sources: Vec<(Origin, Vec<Option<usize>>)>,
}

/// A person's values, and where they were read.
pub(super) struct Draft {
    pub id: String,
    pub name: String,
    pub fields: Vec<String>,
    /// The source and line of the row itself, then of each joined row.
    pub lines: Vec<(usize, usize)>,
}

impl Roster {
    /// An error in one of a person's values, in the last of their files that has the column.
    pub fn error(&self, lines: &[(usize, usize)], column: usize, message: String) -> Error {
        let place =
            |&(source, line): &(usize, usize)| Some((source, line, self.sources[source].1.get(column).copied()??));
        match lines.iter().rev().find_map(place) {
            Some((source, line, column)) => self.sources[source].0.error_at(line, column, message),
            None => self.sources[lines[0].0].0.error_on(lines[0].1, message),
        }
    }
}
