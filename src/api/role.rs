//! Whose link a request came by.

use crate::workspace::door::DeskRow;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Door,
    Organiser,
}

impl Role {
    /// Takes out of the rows what this role may not see.
    pub fn redact<'a>(self, rows: impl IntoIterator<Item = &'a mut DeskRow>) {
        rows.into_iter().filter(|_| self == Self::Door).for_each(|row| row.notes = None);
    }
}
