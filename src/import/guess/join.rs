//! The keys of a `[[roster.join]]`: the pair of columns by which a file and the roster have the most people in common.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Arranged, Columns};
use crate::event::Lookup;
use crate::formats::roster::{NameColumns, Roster};
use crate::formats::table::{Listing, Row};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, Origin, message};
use crate::text::names::words;
use crate::text::{count, list, number, quoted};

#[derive(Default)]
pub struct JoinGuess {
    pub sheet: Option<String>,
    pub id: Vec<String>,
    /// The roster's columns that it matches; none for the id.
    pub matches: Vec<String>,
    pub skips_unmatched: bool,
    /// What is true of everybody in it, if only its name says so.
    pub marks: Option<String>,
    /// The columns of names, if the roster has none.
    pub name: Vec<String>,
    pub arranged: Arranged,
    /// The columns that give extra time.
    pub extra: Vec<String>,
    pub doubts: Vec<Message>,
    /// The rows that match somebody.
    pub matched: usize,
}

/// A way to know somebody on the roster.
struct Identifier {
    /// `None` for the id.
    column: Option<usize>,
    /// Each value with its row.
    values: FxHashMap<String, usize>,
}

/// Columns of the joined file and of the roster, with the rows that match by them.
struct Match {
    own: Vec<usize>,
    of_roster: Vec<usize>,
    rows: usize,
}

/// The id first, and then each of the roster's own columns of numbers, logins or addresses.
fn identifiers(roster: &Roster) -> Vec<Identifier> {
    let loose = |values: &mut dyn Iterator<Item = (&str, usize)>| {
        values.filter(|(value, _)| !value.is_empty()).map(|(value, row)| (Lookup::loose_form(value), row)).collect()
    };
    let mut ids = roster.rows.iter().enumerate().flat_map(|(index, row)| roster.ids_of(row).map(move |id| (id, index)));
    let mut all =
        Vec::from_iter((!roster.roles.id.is_empty()).then(|| Identifier { column: None, values: loose(&mut ids) }));
    for (column, name) in roster.columns.iter().enumerate().filter(|&(column, _)| roster.is_own(column)) {
        let (header, values) = (Phrase::of_header(name), || roster.rows.iter().map(|row| row.fields[column].as_str()));
        if WORDS.headers.names_id(&header)
            || WORDS.headers.id.is_within(&header)
            || values().any(|value| value.contains('@'))
        {
            all.push(Identifier { column: Some(column), values: loose(&mut values().zip(0..)) });
        }
    }
    all
}

fn by_id(columns: &Columns, likely: &[usize], roster: &Roster) -> Option<Match> {
    let (identifiers, names) = (identifiers(roster), NameColumns::of(columns.listing));
    // Small numbers match by chance, so a row with another name is no match, and a header counts for more than matches.
    let matched = |column: usize, known: &Identifier| {
        let matches = |&&row: &&Row| {
            let person = known.values.get(&Lookup::loose_form(columns.listing.get(row, column)));
            person.is_some_and(|&person| !names.has_other_than(&roster.rows[person].name, row))
        };
        columns.rows.iter().filter(matches).count()
    };
    let is_id = |column: usize| likely.contains(&column) || WORDS.headers.names_id(&columns.headers[column]);
    let is_sure = |column: usize| {
        (is_id(column) && !columns.is_counter(column)) || columns.values(column).any(|value| value.contains('@'))
    };
    let may_be_key = |&column: &usize| !columns.is_barred(column) && (is_id(column) || !columns.is_counter(column));
    let pairs =
        columns.all().filter(may_be_key).flat_map(|column| identifiers.iter().map(move |known| (column, known)));
    let best = pairs.map(|(column, known)| (column, known, matched(column, known))).filter(|&(.., rows)| rows > 0);
    let (column, known, rows) = best
        .rev()
        .max_by_key(|&(column, known, rows)| (is_sure(column), is_id(column), rows, known.column.is_none()))?;
    Some(Match { own: vec![column], of_roster: Vec::from_iter(known.column), rows })
}

fn by_name(columns: &Columns, name: &[usize], roster: &Roster) -> Option<Match> {
    let known: FxHashSet<Vec<String>> =
        roster.rows.iter().map(|row| words(&row.name)).filter(|own| !own.is_empty()).collect();
    let written = |row: Row| name.iter().map(|&column| columns.listing.get(row, column)).collect::<Vec<_>>().join(" ");
    let rows = columns.rows.iter().filter(|&&row| known.contains(&words(&written(row)))).count();
    let of_roster = if roster.roles.id.is_empty() { Vec::new() } else { roster.roles.name.clone() };
    (rows > 0).then(|| Match { own: name.to_vec(), of_roster, rows })
}

/// The sheet's name if that is of a need or of people who may not come, and else the file's without its ending.
pub fn title(origin: &Origin) -> String {
    let is_telling = |name: &String| {
        let name = Phrase::of_header(name);
        WORDS.mentions_need(&name) || WORDS.values.absent.is_within(&name)
    };
    origin.sheet.clone().filter(is_telling).unwrap_or_else(|| origin.file_stem().to_owned())
}

pub fn join(listing: &Listing, roster: &Roster) -> JoinGuess {
    let columns = Columns::of(listing);
    let name = Some(columns.name_columns())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| Vec::from_iter(columns.unheaded_name()));
    let likely = columns.id_candidates(&name);
    let mut guess = JoinGuess { arranged: columns.arranged(), extra: columns.extra_time(), ..JoinGuess::default() };
    let Some(found) = by_id(&columns, &likely, roster).or_else(|| by_name(&columns, &name, roster)) else {
        guess.id = columns.names(&[likely.first().or(name.first()).copied().unwrap_or(0)]);
        guess.doubts.push("no column of the joined file matches the roster's ids, names or e-mail addresses".into());
        return guess;
    };
    (guess.id, guess.matched) = (columns.names(&found.own), found.rows);
    guess.matches = found.of_roster.iter().map(|&column| roster.columns[column].clone()).collect();
    guess.name = if roster.roles.name.is_empty() { columns.names(&name) } else { Vec::new() };
    let title = title(&listing.table.origin);
    let names_need =
        WORDS.mentions_need(&Phrase::of_header(&title)) && guess.arranged.needs.len() + guess.arranged.flags.len() == 0;
    let names_absence = WORDS.values.absent.is_within(&Phrase::of_header(&title));
    guess.arranged.needs.extend(names_need.then(|| title.clone()));
    guess.marks = (names_need || names_absence).then_some(title);
    let has_needs = guess.arranged.needs.len() + guess.arranged.flags.len() + guess.extra.len() > 0;
    if !names_absence && guess.arranged.is_empty() && guess.extra.is_empty() && guess.name.is_empty() {
        let others = list(
            columns.all().filter(|other| !found.own.contains(other)).map(|other| quoted(&columns.name(other))),
            10,
        );
        guess.doubts.push(message!("no column of the joined file looks like needs, so none counts until {}, {} or a rule names it; it has {others}", Key::Needs, Key::Notes));
    }
    // A list of names is often of a whole college.
    let is_directory = !guess.name.is_empty() && !has_needs && found.rows < columns.rows.len();
    guess.skips_unmatched =
        is_directory || (names_absence && found.rows < columns.rows.len()) || 2 * found.rows < columns.rows.len();
    if guess.skips_unmatched {
        let (matched, rows) = (number(found.rows), count(columns.rows.len(), "row"));
        guess
            .doubts
            .push(message!("{matched} of the joined file's {rows} match the roster, so the others are skipped"));
    }
    guess
}

impl JoinGuess {
    /// What the file brings.
    pub fn in_words(&self) -> String {
        let Arranged { needs, flags, notes } = &self.arranged;
        let brings = [
            (self.name.len(), "names"),
            (needs.len() + flags.len() + self.extra.len(), "needs"),
            (notes.len(), "notes"),
        ];
        let brings = list(brings.into_iter().filter(|&(columns, _)| columns > 0).map(|(_, what)| what), 3);
        format!(
            "{}, matched by {}",
            if !brings.is_empty() {
                &brings
            } else if self.marks.is_some() {
                "people who may not be coming"
            } else {
                "more columns"
            },
            list(&self.id, 3)
        )
    }
}
