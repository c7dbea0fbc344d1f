//! The keys of a `[[roster.join]]`: the pair of columns by which a file and the roster have the most people in common.

use rustc_hash::FxHashMap;

use super::columns::{Arranged, Columns};
use super::roster::tables;
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::encoding::Charset;
use crate::formats::roster::{NameColumns, Roster};
use crate::formats::source::Source;
use crate::formats::table::{Listing, Row};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, Origin, message};
use crate::text::{count, key, list, number, quoted};

#[derive(Default)]
pub struct JoinGuess {
    pub sheet: Option<String>,
    pub id: String,
    /// The roster's column that it matches, unless that is the id.
    pub matches: Option<String>,
    pub skips_unmatched: bool,
    pub arranged: Arranged,
    /// The columns that give extra time.
    pub extra: Vec<String>,
    pub doubts: Vec<Message>,
    /// The rows that match somebody.
    matched: usize,
}

/// A way to know somebody on the roster.
struct Identifier {
    /// `None` for the id.
    column: Option<usize>,
    /// Each value with its row.
    values: FxHashMap<String, usize>,
}

/// Of a workbook, it takes the `chosen` sheet, or else the one with needs that matches the most people.
pub fn join(source: &Source, charset: Charset, chosen: Option<&str>, roster: &Roster) -> Result<JoinGuess, Error> {
    let (keys, mut guesses) = (keys(roster), Vec::new());
    let mut tables = tables(source, charset)?;
    let is_roster = |origin: &Origin| roster.sources.first().is_some_and(|(own, _)| own == origin);
    if tables.len() > 1 {
        tables.retain(|(sheet, table)| {
            chosen.map_or(!is_roster(&table.origin), |chosen| {
                sheet.as_deref().is_some_and(|sheet| key(sheet) == key(chosen))
            })
        });
    }
    for (sheet, table) in tables {
        guesses.push(JoinGuess { sheet, ..of_columns(&Columns::of(&Listing::new(&table, &[])?), &keys, roster) });
    }
    let merit = |guess: &JoinGuess| {
        (guess.matched > 0, guess.arranged.needs.len() + guess.arranged.flags.len() > 0, guess.matched)
    };
    let others = guesses.iter().filter(|guess| guess.matched > 0).count().saturating_sub(1);
    let mut best = guesses.into_iter().rev().max_by_key(merit).unwrap_or_default();
    if let Some(sheet) = best.sheet.as_ref().filter(|_| others > 0) {
        let (sheet, others) = (quoted(sheet), count(others, "other sheet"));
        best.doubts.push(message!(
            "only {sheet} is joined, not the {others} with people of the roster; add each under {}",
            Key::Join
        ));
    }
    Ok(best)
}

/// The id first, then each column of numbers, logins or addresses, and the name.
fn keys(roster: &Roster) -> Vec<Identifier> {
    let loose = |values: &mut dyn Iterator<Item = (&str, usize)>| {
        values.filter(|(value, _)| !value.is_empty()).map(|(value, row)| (Lookup::loose_form(value), row)).collect()
    };
    let mut ids = roster.rows.iter().enumerate().flat_map(|(index, row)| roster.ids_of(row).map(move |id| (id, index)));
    let mut keys = vec![Identifier { column: None, values: loose(&mut ids) }];
    for (column, name) in roster.columns.iter().enumerate() {
        let (header, values) = (Phrase::of(name), || roster.rows.iter().map(|row| row.fields[column].as_str()));
        let is_id = WORDS.headers.names_id(&header) || WORDS.headers.id.is_within(&header);
        if is_id || roster.roles.name == [column] || values().any(|value| value.contains('@')) {
            keys.push(Identifier { column: Some(column), values: loose(&mut values().zip(0..)) });
        }
    }
    keys
}

fn of_columns(columns: &Columns, keys: &[Identifier], roster: &Roster) -> JoinGuess {
    let (likely, names) = (columns.id_candidates(&[]), NameColumns::of(columns.listing));
    // Small numbers match by chance, so a row with another name is no match, and a header counts for more than matches.
    let matched = |column: usize, key: &Identifier| {
        let matches = |&&row: &&Row| {
            let person = key.values.get(&Lookup::loose_form(columns.listing.get(row, column)));
            person.is_some_and(|&person| !names.has_other_than(&roster.rows[person].name, row))
        };
        columns.rows.iter().filter(matches).count()
    };
    let is_id = |column: usize| likely.contains(&column) || WORDS.headers.names_id(&columns.headers[column]);
    let is_name = |column: usize| WORDS.headers.names_person(&columns.headers[column]);
    let is_sure = |column: usize| {
        (is_id(column) && !columns.is_counter(column)) || columns.values(column).any(|value| value.contains('@'))
    };
    let may_be_key = |&column: &usize| !columns.is_barred(column) && (is_id(column) || !columns.is_counter(column));
    let pairs = columns.all().filter(may_be_key).flat_map(|column| keys.iter().map(move |key| (column, key)));
    let best = pairs.map(|(column, key)| (column, key, matched(column, key))).filter(|&(.., matched)| matched > 0);
    let best = best.rev().max_by_key(|&(column, key, matched)| {
        (is_sure(column), is_id(column) || is_name(column), matched, key.column.is_none())
    });
    let mut guess = JoinGuess { arranged: columns.arranged(), extra: columns.extra_time(), ..JoinGuess::default() };
    let Some((column, key, matched)) = best else {
        guess.id = columns.name(likely.first().copied().unwrap_or(0));
        guess.doubts.push("no column of the joined file matches the roster's ids or e-mail addresses".into());
        return guess;
    };
    (guess.id, guess.matches, guess.matched) =
        (columns.name(column), key.column.map(|column| roster.columns[column].clone()), matched);
    if key.column.is_some_and(|own| roster.roles.name == [own]) {
        guess.doubts.push("the joined file is matched by name, so a namesake's row would count too".into());
    }
    if guess.arranged.is_empty() && guess.extra.is_empty() {
        let others = list(columns.all().filter(|&other| other != column).map(|other| quoted(&columns.name(other))), 10);
        guess.doubts.push(message!("no column of the joined file looks like needs, so none counts until {}, {} or a rule names it; it has {others}", Key::Needs, Key::Notes));
    }
    guess.skips_unmatched = 2 * matched < columns.rows.len();
    if guess.skips_unmatched {
        let rows = count(columns.rows.len(), "row");
        guess.doubts.push(message!(
            "{} of the joined file's {rows} match the roster, so the others are skipped",
            number(matched)
        ));
    }
    guess
}
