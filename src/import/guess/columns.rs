//! A table's columns as a guess sees them, and those of them that hold needs or notes.

use rustc_hash::FxHashSet;

use crate::formats::roster::{is_adjusted_length, parts, says_none};
use crate::formats::table::{Listing, Row};
use crate::formats::time::{Holds, Mention};
use crate::formats::words::{Phrase, Phrases, WORDS, is_like_a_name};

pub struct Columns<'a> {
    pub listing: &'a Listing<'a>,
    pub headers: Vec<Phrase>,
    /// The rows that are taken to be people.
    pub rows: Vec<Row<'a>>,
}

/// The columns that say what somebody needs, by name.
#[derive(Clone, Default)]
pub struct Arranged {
    pub needs: Vec<String>,
    /// Yes-or-no columns, each after its tag.
    pub flags: Vec<(String, String)>,
    pub notes: Vec<String>,
}

impl Arranged {
    pub fn is_empty(&self) -> bool {
        self.needs.is_empty() && self.flags.is_empty() && self.notes.is_empty()
    }

    pub fn add(&mut self, more: &Self) {
        add_new(&mut self.needs, &more.needs);
        add_new(&mut self.flags, &more.flags);
        add_new(&mut self.notes, &more.notes);
    }
}

pub(super) fn add_new<T: Clone + PartialEq>(known: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !known.contains(item) {
            known.push(item.clone());
        }
    }
}

impl<'a> Columns<'a> {
    /// So many rows show what a column's values are like.
    pub const SAMPLE: usize = 1000;

    pub fn of(listing: &'a Listing<'a>) -> Self {
        Self {
            headers: listing.columns.iter().map(|name| Phrase::of_header(name)).collect(),
            rows: listing.rows().collect(),
            listing,
        }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.headers.len()
    }

    pub fn name(&self, column: usize) -> String {
        self.listing.columns[column].clone()
    }

    /// The values that are there.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |&row| self.listing.get(row, column)).filter(|value| !value.is_empty())
    }

    /// Whether more than half of the rows have a value that passes.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.sample(column).filter(|value| test(value)).count() > self.rows.len().min(Self::SAMPLE)
    }

    pub fn called(&self, header: &Phrase) -> Option<usize> {
        self.headers.iter().position(|known| known == header)
    }

    /// The first of the values that are there.
    pub fn sample(&self, column: usize) -> impl Iterator<Item = &'a str> {
        let rows = self.rows.iter().take(Self::SAMPLE);
        rows.map(move |&row| self.listing.get(row, column)).filter(|value| !value.is_empty())
    }

    /// The place among the words of a column's header, if it is one of them.
    pub fn place_in(&self, words: &Phrases, column: usize) -> Option<usize> {
        words.place(&self.headers[column]).or_else(|| words.place(&self.headers[column].unnumbered()))
    }

    /// The same if it has one of them among others that leave it about the person, as a form's question does: "What
    /// is your student number?", but not "Team name".
    pub fn place_asked(&self, words: &Phrases, column: usize) -> Option<usize> {
        let header = &self.headers[column];
        words.place(header).or_else(|| {
            words.place_within(header).filter(|_| !WORDS.headers.other.is_within(&words.removed_from(header)))
        })
    }

    /// The columns whose header is one of the words, in the words' order.
    pub fn named(&self, words: &Phrases) -> Vec<usize> {
        self.ordered(|column| self.place_in(words, column))
    }

    pub fn asking(&self, words: &Phrases) -> Vec<usize> {
        self.ordered(|column| self.place_asked(words, column))
    }

    fn ordered(&self, place: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
        let mut found: Vec<(usize, usize)> = self.all().filter_map(|column| Some((place(column)?, column))).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, column)| column).filter(|&column| self.is_unique(column)).collect()
    }

    /// Of two columns of one name, neither can be named in the settings.
    pub fn is_unique(&self, column: usize) -> bool {
        self.listing.columns.iter().filter(|name| **name == self.listing.columns[column]).count() == 1
    }

    pub fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.name(column)).collect()
    }

    /// Whether the row that was taken for the header has no word of one, and is like the rows under it.
    pub fn lacks_header(&self) -> bool {
        let shape = |text: &str| [text.contains(char::is_numeric), text.contains('@'), is_like_a_name(text)];
        let fits = |column: usize| {
            let (first, header) = (&self.listing.columns[column], &self.headers[column]);
            let values: FxHashSet<&str> = self.sample(column).collect();
            let (alike, all) =
                (self.sample(column).filter(|value| shape(value) == shape(first)).count(), self.sample(column).count());
            let is_among_them = values.contains(first.as_str());
            let is_a_word = WORDS.headers.likeness(header) > 0 || WORDS.headers.other.is_within(header);
            is_among_them || (!is_a_word && 3 * alike >= all && (all == 0 || 3 * values.len() > all))
        };
        let is_label = |column: usize| WORDS.headers.likeness(&self.headers[column]) == 2;
        let has_code = || {
            self.all().any(|column| {
                self.holds_codes(column)
                    && self.listing.columns[column].matches(char::is_numeric).count() > 2
                    && fits(column)
            })
        };
        self.all().all(fits) || (!self.all().any(is_label) && self.all().take(2).all(fits) && has_code())
    }

    /// Whether its values only count the rows, so that they change when the list does. It may have been sorted since,
    /// or have lost some rows.
    pub fn is_counter(&self, column: usize) -> bool {
        let is_count = |value: &str| {
            let digits = value.trim_end_matches('.');
            digits.parse().is_ok_and(|count: usize| count <= 2 * self.rows.len() && digits == count.to_string())
        };
        self.values(column).nth(1).is_some() && self.values(column).all(is_count)
    }

    /// The columns that give somebody extra time, or its amount.
    pub fn extra_time(&self) -> Vec<String> {
        let mentions = |column: usize, cell: &str, holds: Holds| -> Vec<Mention> {
            parts(cell).flat_map(|part| Mention::read(part, &self.listing.columns[column], holds)).collect()
        };
        let sample = |column: usize| {
            let mut seen = FxHashSet::default();
            self.values(column).filter(move |cell| seen.insert(*cell)).take(500)
        };
        let has_extra = |&column: &usize| {
            let header = &self.listing.columns[column];
            let is_about_needs = Mention::is_header(header) || WORDS.is_about_needs(&self.headers[column]);
            let holds = if is_about_needs { Holds::Needs } else { Holds::Notes };
            is_adjusted_length(header) || sample(column).any(|cell| !mentions(column, cell, holds).is_empty())
        };
        let (found, rest): (Vec<usize>, Vec<usize>) = self.all().partition(has_extra);
        let lacks_amount = |row: Row| {
            found
                .iter()
                .any(|&column| mentions(column, self.listing.get(row, column), Holds::Notes) == [Mention::NoAmount])
        };
        // A column of amounts that stand only beside "extra time".
        let has_amounts = |&column: &usize| {
            let mut filled = self.rows.iter().filter(|&&row| !self.listing.get(row, column).is_empty()).peekable();
            filled.peek().is_some()
                && sample(column).all(|cell| matches!(mentions(column, cell, Holds::Needs)[..], [Mention::Writing(_)]))
                && filled.all(|&row| lacks_amount(row))
        };
        found.iter().copied().chain(rest.into_iter().filter(has_amounts)).map(|column| self.name(column)).collect()
    }

    pub fn arranged(&self) -> Arranged {
        let mut arranged = Arranged::default();
        for (column, header) in self.headers.iter().enumerate() {
            let is_yes_or_no = || self.values(column).all(|value| WORDS.answer(value).is_some() || says_none(value));
            let name = self.name(column);
            match WORDS.tag_within(header) {
                _ if WORDS.is_negated(header) && is_yes_or_no() => {}
                Some(tag) if is_yes_or_no() => arranged.flags.push((tag.to_owned(), name)),
                _ if WORDS.headers.notes.has(header)
                    || (WORDS.headers.care.is_within(header) && !WORDS.is_about_needs(header)) =>
                {
                    arranged.notes.push(name);
                }
                _ if WORDS.is_about_needs(header) || WORDS.mentions_need(header) => arranged.needs.push(name),
                _ if WORDS.asks_about_a_need(header) && is_yes_or_no() => arranged.needs.push(name),
                _ if !WORDS.headers.other.is_within(header) && WORDS.share_of_needs(self.values(column)) >= 0.5 => {
                    arranged.needs.push(name);
                }
                _ => {}
            }
        }
        arranged.needs.dedup();
        arranged
    }
}
