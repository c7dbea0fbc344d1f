//! Doubts about the roster's rows and columns.

use rustc_hash::FxHashMap;

use super::needs::says_none;
use super::rows::{Draft, Roster};
use crate::event::Lookup;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::text::{called, count, key, list, quoted};

/// The warnings of one kind that are given, since the first few make the point.
const MOST: usize = 5;

pub fn of_roster(roster: &Roster) -> Vec<Message> {
    let mut warnings = unused_columns(roster);
    warnings.extend(lines_that_are_not_people(roster));
    warnings.extend(nameless(roster));
    warnings.extend(similar_ids(roster));
    warnings.extend(ids_with_two_names(roster));
    warnings.extend(rounded_ids(roster));
    warnings.extend(withdrawn(roster));
    warnings
}

fn unused_columns(roster: &Roster) -> Vec<Message> {
    let is_used =
        |column: usize| roster.roles.of_arrangements().any(|used| used == column) || roster.roles.names_person(column);
    let holds_needs = |column: usize| {
        let (header, mut values) =
            (Phrase::of(&roster.columns[column]), roster.rows.iter().map(|row| row.fields[column].as_str()));
        if WORDS.is_about_needs(&header) || WORDS.mentions_need(&header) {
            values.any(|value| !value.is_empty() && !says_none(value))
        } else if WORDS.asks_about_a_need(&header) {
            values.any(|value| WORDS.answer(value) == Some(true))
        } else {
            !WORDS.headers.other.is_within(&header) && WORDS.share_of_needs(values) > 0.0
        }
    };
    let warning = |column: usize| {
        let name = quoted(&roster.columns[column]);
        message!(
            "the column {name} is not used; if it holds needs, add {name} to {}, or else to {}",
            Key::Needs.in_full(),
            Key::Notes
        )
    };
    (0..roster.columns.len()).filter(|&column| !is_used(column) && holds_needs(column)).map(warning).collect()
}

/// Totals and footers stand at the end of a sheet, and a second header at its start.
fn lines_that_are_not_people(roster: &Roster) -> Vec<Message> {
    const NEAR_THE_END: usize = 6;
    let mut warnings = Vec::new();
    for sheet in roster.rows.chunk_by(|a, b| a.lines[0].0 == b.lines[0].0).filter(|rows| !rows[0].is_late) {
        let (start, end) =
            (&sheet[..sheet.len().min(NEAR_THE_END)], &sheet[sheet.len().saturating_sub(NEAR_THE_END)..]);
        let has_digit = |row: &Draft| row.id.contains(|mark: char| mark.is_ascii_digit()) && !row.id.contains(' ');
        let ids_are_codes = !roster.roles.id.is_empty()
            && sheet.iter().take(NEAR_THE_END).filter(|row| has_digit(row)).count() * 2 >= start.len();
        let headers = start.iter().filter(|row| is_header(row)).map(|row| (row, "a header"));
        let footers = end
            .iter()
            .filter(|row| is_footer(row, ids_are_codes && !has_digit(row)))
            .map(|row| (row, "a total or a footer"));
        for (row, what) in headers.chain(footers) {
            let message = message!(
                "{0} looks like {what}, but is read as a person; to leave it out, add {0} to {1}",
                quoted(&row.id),
                Key::Ignore.in_full()
            );
            warnings.push(roster.error(&row.lines[..1], roster.roles.id_column(&row.fields), message).into());
        }
    }
    warnings
}

fn is_header(row: &Draft) -> bool {
    let (id, name) = (Phrase::of(&row.id), Phrase::of(&row.name));
    let both_are_titles =
        WORDS.headers.likeness(&id) == 2 && (row.name.is_empty() || WORDS.headers.likeness(&name) > 0);
    both_are_titles || WORDS.headers.id.has(&id)
}

fn is_footer(row: &Draft, has_odd_id: bool) -> bool {
    let (id, name, footer) = (Phrase::of(&row.id), Phrase::of(&row.name), &WORDS.values.footer);
    let is_no_name =
        |text: &str| !text.contains(char::is_alphabetic) || text.starts_with(|mark: char| mark.is_ascii_digit());
    // Page and Sum are surnames too, so a name must be just the word, or have a figure or a colon.
    let is_footer_text = |text: &str, phrase| {
        footer.has(phrase)
            || (footer.starts(phrase) && text.contains(|mark: char| mark.is_ascii_digit() || mark == ':'))
    };
    if row.id == row.name {
        return is_footer_text(&row.name, &name);
    }
    let id_is_a_caption = footer.starts(&id) && !row.id.contains('@') && (has_odd_id || is_no_name(&row.name));
    let name_is_a_caption =
        footer.has(&name) || (has_odd_id && is_no_name(&row.id) && is_footer_text(&row.name, &name));
    id_is_a_caption || name_is_a_caption || (has_odd_id && is_no_name(&row.name))
}

fn nameless(roster: &Roster) -> Option<Message> {
    let rows: Vec<&Draft> =
        roster.rows.iter().filter(|row| row.name.is_empty() && !row.is_late && !is_footer(row, false)).collect();
    let (first, &column) = rows.first().zip(roster.roles.name.first())?;
    let (people, ids) = (count(rows.len(), "person"), list(rows.iter().map(|row| &row.id), MOST));
    Some(
        roster
            .error(&first.lines[..1], column, format!("the name is empty for {people}, so lists show the id: {ids}"))
            .into(),
    )
}

fn similar_ids(roster: &Roster) -> Vec<Message> {
    let width = roster.rows.first().map_or(0, |row| row.id.len());
    if roster.rows.iter().all(|row| row.id.len() == width && row.id.bytes().all(|digit| digit.is_ascii_digit())) {
        return Vec::new();
    }
    let mut seen = FxHashMap::default();
    let similar = roster.rows.iter().filter_map(|row| Some((seen.insert(Lookup::loose_form(&row.id), row)?, row)));
    let similar = similar.filter(|(first, row)| first.id != row.id);
    let warning = |(first, row): (&Draft, &Draft)| {
        let message = format!(
            "the ids of {} and {} differ only in letter case or leading zeros, and count as two people",
            called(&first.name, &first.id),
            called(&row.name, &row.id)
        );
        roster.error(&row.lines[..1], roster.roles.id_column(&row.fields), message).into()
    };
    similar.take(MOST).map(warning).collect()
}

fn ids_with_two_names(roster: &Roster) -> Vec<Message> {
    let mut first = FxHashMap::default();
    let rows = roster.rows.iter().filter(|row| row.sitting.is_some() && !row.name.is_empty());
    let differing = rows
        .map(|row| (*first.entry(&row.id).or_insert(row), row))
        .filter(|(first, row)| first.name != row.name && key(&first.name) != key(&row.name));
    let warning = |(first, row): (&Draft, &Draft)| {
        let message = format!(
            "{} has the id of {}, and the timetables take them for one person",
            quoted(&row.name),
            called(&first.name, &first.id)
        );
        roster.error(&row.lines[..1], roster.roles.id_column(&row.fields), message).into()
    };
    differing.take(MOST).map(warning).collect()
}

/// A spreadsheet keeps 15 digits of a number, and makes zeros of the rest.
fn rounded_ids(roster: &Roster) -> Option<Message> {
    let is_long = |row: &&Draft| row.id.len() > 15 && row.id.bytes().all(|digit| digit.is_ascii_digit());
    let mut long = roster.rows.iter().filter(is_long).peekable();
    let first = *long.peek()?;
    let message = "the long ids all end in 0, as when a spreadsheet has rounded them; if so, get the file again with its ids as text";
    long.all(|row| row.id.ends_with('0'))
        .then(|| roster.error(&first.lines[..1], roster.roles.id_column(&first.fields), message).into())
}

fn withdrawn(roster: &Roster) -> Option<Message> {
    let is_status = |&column: &usize| {
        WORDS.headers.status.has(&Phrase::of(&roster.columns[column]))
            && roster.sources[0].1.get(column).is_some_and(Option::is_some)
    };
    let column = (0..roster.columns.len())
        .find(is_status)
        .filter(|&column| roster.roles.only.iter().all(|&(used, _)| used != column))?;
    let rows: Vec<&Draft> =
        roster.rows.iter().filter(|row| WORDS.values.withdrawn.has(&Phrase::of(&row.fields[column]))).collect();
    let (status, value) = (&roster.columns[column], quoted(&rows.first()?.fields[column]));
    let who = list(rows.iter().map(|row| called(&row.name, &row.id)), MOST);
    Some(message!(
        "a seat is kept for {who}, whose {status} is {value} or the like; {} or {} leaves people out",
        Key::Where,
        Key::Ignore.in_full()
    ))
}
