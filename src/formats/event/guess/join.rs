//! The keys of a `[[roster.join]]`: the pair of columns by which a file and the roster have the most people in common.

use rustc_hash::FxHashSet;

use super::columns::{Arranged, Columns};
use super::roster::tables;
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::encoding::Charset;
use crate::formats::event::rows::Roster;
use crate::formats::source::Source;
use crate::formats::table::Listing;
use crate::formats::words::{Phrase, WORDS};
use crate::text::{count, number, quoted};

#[derive(Default)]
pub struct JoinGuess {
    pub sheet: Option<String>,
    pub id: String,
    /// The roster's column that it matches, unless that is the id.
    pub matches: Option<String>,
    pub skips_unmatched: bool,
    pub arranged: Arranged,
    pub doubts: Vec<String>,
    /// The rows that match somebody.
    matched: usize,
}

/// A way to know somebody on the roster.
struct Key {
    /// `None` for the id.
    column: Option<usize>,
    values: FxHashSet<String>,
}

/// Of a workbook, it takes the sheet with needs that matches the most people.
pub fn join(source: &Source, charset: Charset, roster: &Roster) -> Result<JoinGuess, Error> {
    let (keys, mut guesses) = (keys(roster), Vec::new());
    for (sheet, table) in tables(source, charset)? {
        guesses.push(JoinGuess { sheet, ..of_columns(&Columns::of(&Listing::new(&table, &[])?), &keys, roster) });
    }
    let merit = |guess: &JoinGuess| {
        (guess.matched > 0, guess.arranged.needs.len() + guess.arranged.flags.len() > 0, guess.matched)
    };
    let others = guesses.iter().filter(|guess| guess.matched > 0).count().saturating_sub(1);
    let mut best = guesses.into_iter().rev().max_by_key(merit).unwrap_or_default();
    if let Some(sheet) = best.sheet.as_ref().filter(|_| others > 0) {
        let (sheet, others) = (quoted(sheet), count(others, "other sheet"));
        best.doubts.push(format!("only {sheet} is joined, not the {others} with people of the roster; each needs a [[roster.join]] of its own"));
    }
    Ok(best)
}

/// The id first, then each column of numbers, logins or addresses.
fn keys(roster: &Roster) -> Vec<Key> {
    let loose = |values: &mut dyn Iterator<Item = &str>| {
        values.filter(|value| !value.is_empty()).map(Lookup::loose_form).collect()
    };
    let mut keys =
        vec![Key { column: None, values: loose(&mut roster.rows.iter().flat_map(|row| roster.ids_of(row))) }];
    for (column, name) in roster.columns.iter().enumerate() {
        let values = || roster.rows.iter().map(|row| row.fields[column].as_str());
        if WORDS.headers.names_id(&Phrase::of(name))
            || WORDS.headers.id.is_within(&Phrase::of(name))
            || values().any(|value| value.contains('@'))
        {
            keys.push(Key { column: Some(column), values: loose(&mut values()) });
        }
    }
    keys
}

fn of_columns(columns: &Columns, keys: &[Key], roster: &Roster) -> JoinGuess {
    let likely = columns.id_candidates(&[]);
    let matched = |column: usize, key: &Key| {
        columns.values(column).filter(|value| key.values.contains(&Lookup::loose_form(value))).count()
    };
    // Small numbers match by chance, so a column's header counts for more than how many of its values match.
    let is_key = |column: usize| {
        let header = &columns.headers[column];
        let is_called_one =
            likely.contains(&column) || WORDS.headers.names_id(header) || WORDS.headers.names_person(header);
        (is_called_one && !columns.is_counter(column)) || columns.values(column).any(|value| value.contains('@'))
    };
    let pairs = columns.all().flat_map(|column| keys.iter().map(move |key| (column, key)));
    let best = pairs.map(|(column, key)| (column, key, matched(column, key))).filter(|&(.., matched)| matched > 0);
    let best = best.rev().max_by_key(|&(column, key, matched)| {
        (
            is_key(column),
            WORDS.headers.names_id(&columns.headers[column]) || is_key(column),
            matched,
            key.column.is_none(),
        )
    });
    let mut guess = JoinGuess { arranged: columns.arranged(), ..JoinGuess::default() };
    let Some((column, key, matched)) = best else {
        guess.id = columns.name(likely.first().copied().unwrap_or(0));
        guess.doubts.push("no column of the joined file matches the roster's ids or e-mail addresses".to_owned());
        return guess;
    };
    (guess.id, guess.matches, guess.matched) =
        (columns.name(column), key.column.map(|column| roster.columns[column].clone()), matched);
    guess.skips_unmatched = 2 * matched < columns.rows.len();
    if guess.skips_unmatched {
        let rows = count(columns.rows.len(), "row");
        guess.doubts.push(format!(
            "{} of the joined file's {rows} match the roster, so the others are skipped",
            number(matched)
        ));
    }
    guess
}
