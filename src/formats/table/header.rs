//! Which rows of a list are its header, and what they call the columns.

use std::cmp::Reverse;

use super::cells::{Row, Table};
use crate::formats::words::{Phrase, WORDS};
use crate::room::letters;
use crate::text::{key, tidy};

/// A title and its notes take fewer rows than this.
pub(super) const HEADER_WITHIN: usize = 50;

pub(super) struct Header<'a> {
    /// One; two where the second parts the first's columns; or none.
    pub rows: Vec<Row<'a>>,
    /// Each column that has a name, after its place in the table.
    pub columns: Vec<(usize, String)>,
}

fn likeness(text: &str) -> usize {
    WORDS.headers.likeness(&Phrase::of_header(text))
}

/// Whether a row is the header of a list of people, and not a title such as "Name: Midterm".
pub(super) fn heads_people(row: Row) -> bool {
    let each = || row.cells().map(|(_, text)| likeness(text));
    each().sum::<usize>() > 2 || each().eq([2])
}

impl<'a> Header<'a> {
    /// The row that has the most of the `names`, then the most words that headers have. Failing both, it is the
    /// first full row.
    pub fn find(table: &'a Table, names: &[&str]) -> Option<Self> {
        let (names, rows): (Vec<String>, Vec<Row>) =
            (names.iter().map(|name| key(name)).collect(), table.rows().take(HEADER_WITHIN).collect());
        let matches = |row: Row| row.cells().filter(|(_, text)| names.contains(&key(text))).count();
        let most_named = rows.iter().copied().map(matches).max()?;
        let mut candidates: Vec<usize> = (0..rows.len()).filter(|&at| matches(rows[at]) == most_named).collect();
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|&at| {
                let known: usize = rows[at].cells().map(|(_, text)| likeness(text)).sum();
                let width = rows[at].cells().count();
                // A lone word such as "Total" or "Class" is no sign of a header.
                let known = if known > 1 { known } else { 0 };
                Reverse((known, if most_named + known > 0 { width } else { width.min(2) }))
            });
        }
        let best = candidates[0];
        let has_names =
            |both: &Self| both.columns.iter().filter(|(_, name)| names.contains(&key(name))).count() >= most_named;
        let pairs = rows[best.saturating_sub(1)..rows.len().min(best + 2)].array_windows();
        let of_two = pairs.filter_map(|&[upper, lower]| Self::of_two(table, upper, lower)).find(has_names);
        Some(of_two.unwrap_or_else(|| Self::of(rows[best])))
    }

    pub fn of(row: Row<'a>) -> Self {
        Self { rows: vec![row], columns: row.cells().map(|(place, name)| (place, tidy(name))).collect() }
    }

    /// The columns are called as a spreadsheet calls them.
    pub fn lacking(table: &Table) -> Self {
        Self { rows: Vec::new(), columns: (0..table.width).map(|place| (place, letters(place))).collect() }
    }

    /// As where "Name" stands over "First" and "Last", beside an "Id" that has nothing under it.
    fn of_two(table: &Table, upper: Row<'a>, lower: Row<'a>) -> Option<Self> {
        let is_known = |text: &str| likeness(text) > 0 || WORDS.asks_about_a_need(&Phrase::of_header(text));
        let is_merged = |place: usize| {
            table.merged.iter().any(|(lines, columns)| lines.start == upper.y() && columns.contains(&place))
        };
        let parted: Vec<usize> = lower.cells().map(|(place, _)| place).filter(|&at| upper.get(at).is_empty()).collect();
        let spans = |&place: &usize| place > 0 && !lower.get(place - 1).is_empty();
        let has_own_word = |place: usize| is_merged(place) || is_known(lower.get(place));
        // A person's row has a value in the first column, and something under each name and id.
        let is_pair = lower.y() == upper.y() + 1
            && upper.cells().nth(1).is_some()
            && upper.cells().any(|(place, text)| lower.get(place).is_empty() && likeness(text) == 2)
            && lower
                .cells()
                .next()
                .is_some_and(|(place, text)| is_known(text) || upper.cells().any(|(at, _)| at < place))
            && parted.iter().copied().filter(spans).any(has_own_word);
        if !is_pair {
            return None;
        }
        let mut places: Vec<usize> = upper.cells().map(|(place, _)| place).chain(parted).collect();
        places.sort_unstable();
        let mut above = "";
        let name = |place: usize| {
            above = Some(upper.get(place)).filter(|own| !own.is_empty()).unwrap_or(above);
            let own = lower.get(place);
            let stands_alone = is_known(own)
                && !WORDS.headers.other.is_within(&Phrase::of_header(above))
                && lower.cells().chain(upper.cells()).filter(|(_, other)| *other == own).count() == 1;
            (place, if stands_alone { tidy(own) } else { tidy(&format!("{above} {own}")) })
        };
        Some(Self { rows: vec![upper, lower], columns: places.into_iter().map(name).collect() })
    }
}
