//! Whether a row of a joined file has somebody's name, as a check on the id that it is matched by.

use rustc_hash::FxHashMap;

use crate::formats::roster::rows::{Draft, Roster};
use crate::formats::table::{Listing, Row};
use crate::formats::words::{Phrase, WORDS};
use crate::text::names::{could_be_one_person, words};

/// A joined file's columns of names.
pub struct NameColumns<'a> {
    listing: &'a Listing<'a>,
    columns: Vec<usize>,
}

impl<'a> NameColumns<'a> {
    pub fn of(listing: &'a Listing<'a>) -> Self {
        let is_name = |&column: &usize| WORDS.headers.names_person(&Phrase::of_header(&listing.columns[column]));
        Self { listing, columns: (0..listing.columns.len()).filter(is_name).collect() }
    }

    /// Empty if the row has none.
    pub(super) fn written(&self, row: Row<'a>) -> String {
        let is_name =
            |text: &&str| !text.is_empty() && !text.contains(|mark: char| mark.is_ascii_digit() || mark == '@');
        self.columns.iter().map(|&column| self.listing.get(row, column)).filter(is_name).collect::<Vec<_>>().join(" ")
    }

    /// Whether the row has a name with no word of this one.
    pub fn has_other_than(&self, name: &str, row: Row<'a>) -> bool {
        let written = self.written(row);
        let [own, known] = [&*written, name].map(|name| std::cell::LazyCell::new(|| Phrase::of(name)));
        !written.is_empty()
            && !name.is_empty()
            && written != name
            && own.words().all(|word| known.words().all(|other| other != word))
    }
}

/// Whether each of two names has a word that the other lacks, even in a shorter form, as "Ben" is of "Benjamin".
pub(super) fn differ(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(Phrase::of);
    let has_own = |own: &Phrase, other: &Phrase| {
        own.words().any(|word| other.words().all(|known| !known.starts_with(word) && !word.starts_with(known)))
    };
    has_own(&a, &b) && has_own(&b, &a)
}

/// Some of the roster's rows, by any two words of their names, so that a middle name or an initial hides nobody.
pub(super) struct ByName<'a>(FxHashMap<String, Vec<(&'a Draft, String)>>);

fn word_pairs(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 6;
    match &words(name)[..] {
        [only] => vec![only.clone()],
        all if all.len() > MOST_WORDS => Vec::new(),
        all => {
            (0..all.len()).flat_map(|at| all[at + 1..].iter().map(move |next| format!("{} {next}", all[at]))).collect()
        }
    }
}

impl<'a> ByName<'a> {
    pub fn of(roster: &Roster, rows: impl Iterator<Item = &'a Draft>) -> Self {
        let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for row in rows {
            let name = roster.roles.name(&row.fields);
            for pair in word_pairs(&name) {
                index.entry(pair).or_default().push((row, name.to_string()));
            }
        }
        Self(index)
    }

    pub fn find(&self, name: &str) -> Option<&'a Draft> {
        let mut alike = word_pairs(name).into_iter().filter_map(|pair| self.0.get(&pair)).flatten();
        alike.find(|(_, own)| could_be_one_person(own, name)).map(|&(row, _)| row)
    }
}

/// What could be a name in a row: each cell, and each two that are next to each other.
pub(super) fn names_in(row: Row<'_>) -> impl Iterator<Item = String> {
    let texts = move || row.cells().map(|(_, text)| text);
    texts().map(str::to_owned).chain(texts().zip(texts().skip(1)).map(|(first, second)| format!("{first} {second}")))
}
