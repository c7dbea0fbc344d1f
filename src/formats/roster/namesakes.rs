//! Whether a row of a joined file has somebody's name, as a check on the id that it is matched by.

use crate::formats::table::{Listing, Row};
use crate::formats::words::{Phrase, WORDS};

/// A joined file's columns of names.
pub struct NameColumns<'a> {
    listing: &'a Listing<'a>,
    columns: Vec<usize>,
}

impl<'a> NameColumns<'a> {
    pub fn of(listing: &'a Listing<'a>) -> Self {
        let is_name = |&column: &usize| WORDS.headers.names_person(&Phrase::of(&listing.columns[column]));
        Self { listing, columns: (0..listing.columns.len()).filter(is_name).collect() }
    }

    /// The row's name, if it has no word of the person's.
    pub fn other_than(&self, name: &str, row: Row<'a>) -> Option<String> {
        let is_name =
            |text: &&str| !text.is_empty() && !text.contains(|mark: char| mark.is_ascii_digit() || mark == '@');
        let written = self
            .columns
            .iter()
            .map(|&column| self.listing.get(row, column))
            .filter(is_name)
            .collect::<Vec<_>>()
            .join(" ");
        if written.is_empty() || name.is_empty() || written == name {
            return None;
        }
        let known = words_of(name);
        words_of(&written).iter().all(|word| !known.contains(word)).then_some(written)
    }
}

/// What could be a name in a row: each cell, and each two that are next to each other.
pub(super) fn names_in(row: Row<'_>) -> impl Iterator<Item = String> {
    let texts = move || row.cells().map(|(_, text)| text);
    texts().map(str::to_owned).chain(texts().zip(texts().skip(1)).map(|(first, second)| format!("{first} {second}")))
}

/// A name's words in any order, so that "Lee, Ann" is "Ann Lee".
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Phrase::of(name).words().map(str::to_owned).collect();
    words.sort_unstable();
    words
}
