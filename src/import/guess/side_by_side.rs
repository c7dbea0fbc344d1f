//! Whether a table is several lists that stand beside each other.

use rustc_hash::FxHashSet;

use super::columns::Columns;
use crate::formats::words::{WORDS, is_like_a_name};

impl Columns<'_> {
    /// The columns of each list, if there are several.
    pub fn list_width(&self) -> Option<usize> {
        let columns = self.listing.uncounted();
        let header = |place: usize| &self.headers[columns[place]];
        // A second name with a way to reach them is more likely a parent's than another list's.
        let is_contact = |text: &str| text.contains('@') || text.matches(char::is_numeric).count() > 8;
        let has_contacts =
            || WORDS.headers.names_person(header(0)) && columns.iter().any(|&column| self.mostly(column, is_contact));
        let repeats = |&width: &usize| {
            columns.len().is_multiple_of(width)
                && (width..columns.len()).step_by(width).all(|start| header(start) == header(0))
                && (WORDS.headers.likeness(header(0)) > 0 || WORDS.room_list.name.is_within(header(0)))
                && !has_contacts()
        };
        let has_one_each = || columns.len() > 1 && (self.have_like_codes(&columns) || self.have_other_names(&columns));
        (2..=columns.len() / 2).find(repeats).or_else(|| has_one_each().then_some(1))
    }

    /// As under "CSE" and "ECE". They are longer than the labels of seats, and their headers are none of them.
    fn have_like_codes(&self, columns: &[usize]) -> bool {
        let shape = |text: &str| text.replace(char::is_alphabetic, "").len();
        let first = self.values(columns[0]).nth(1).map_or(0, shape);
        let is_code = |text: &str| text.len() > 5 && shape(text) == first && first > 2 && !text.contains([' ', '@']);
        let has_codes = |&column: &usize| {
            !is_code(&self.listing.columns[column])
                && !WORDS.headers.not_id.is_within(&self.headers[column])
                && self.values(column).nth(1).is_some()
                && 5 * self.sample(column).filter(|text| !is_code(text)).count() < self.sample(column).count()
        };
        let ids: FxHashSet<_> = columns.iter().map(|&column| self.place_asked(&WORDS.headers.id, column)).collect();
        self.rows.len() > columns.len() && ids.len() == 1 && columns.iter().all(has_codes)
    }

    /// As under "Bride's guests" and "Groom's guests", but not "Name" and "Father's name".
    fn have_other_names(&self, columns: &[usize]) -> bool {
        let words = &WORDS.headers;
        let has_names = |&column: &usize| {
            let header = &self.headers[column];
            !words.names_person(header)
                && !words.other.is_within(header)
                && self.values(column).nth(1).is_some()
                && self.sample(column).all(is_like_a_name)
        };
        let is_in_all = |word: &str| columns.iter().all(|&column| self.headers[column].words().any(|own| own == word));
        self.headers[columns[0]].words().any(is_in_all) && columns.iter().all(has_names)
    }
}
