//! Signs that a sheet does not mean what it was read to say.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::entry::Entry;
use crate::error::{Code, Cure, Error};
use crate::formats::table::{Table, colours_advice};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::room::{Front, Note, Room, Seat, Sketch, letters};
use crate::text::{count, list, quoted};

/// The word that fills the most cells, if it fills many.
fn commonest_word(table: &Table) -> Option<(&str, usize)> {
    let mut counts = BTreeMap::new();
    for (_, text) in table.rows().flat_map(crate::formats::table::Row::cells) {
        if !matches!(Entry::read(text, None), Entry::Fixture(_)) {
            *counts.entry(text.split(':').next().unwrap_or(text).trim()).or_insert(0) += 1;
        }
    }
    counts
        .into_iter()
        .max_by_key(|&(_, cells)| cells)
        .filter(|&(word, cells)| cells >= 3 && !word.contains(char::is_whitespace))
}

pub(super) fn mark_advice(table: &Table) -> Option<Message> {
    let (word, cells) = commonest_word(table)?;

    Some(message!(
        "{} fills {}: if it marks the seats, {}",
        quoted(word),
        count(cells, "cell"),
        Key::SeatMark.set(word)
    ))
}

pub(super) fn mark_cure(table: &Table) -> Option<Cure> {
    commonest_word(table).map(|(word, _)| Cure::SeatMark { mark: word.to_owned() })
}

fn is_number(seat: &Seat) -> bool {
    seat.label().bytes().all(|mark| mark.is_ascii_digit())
}

/// Refuses a sheet with no seat, or whose only "seats" are the numbers round a field of marks.
pub(super) fn refuse_if_seatless(table: &Table, sketch: &Sketch, seat_mark: Option<&str>) -> Result<(), Error> {
    let only_axes = || {
        let marks_outnumber = || commonest_word(table).is_some_and(|(_, cells)| cells > sketch.seats.len());
        seat_mark.is_none() && sketch.seats.iter().all(is_number) && marks_outnumber()
    };
    let found = match seat_mark {
        Some(mark) if sketch.seats.is_empty() => format!("found no seat: no cell holds the mark {mark:?}"),
        None if sketch.seats.is_empty() => "found no seat, expected cells with labels such as A12".to_owned(),
        _ if only_axes() => "found no seat but for what look like row and column numbers".to_owned(),
        _ => return Ok(()),
    };
    Err(match mark_advice(table) {
        Some(advice) => table.origin.error(message!("{found}; {}", advice)).with_cure(mark_cure(table)),
        None if table.origin.sheet.is_some() => {
            table.origin.error(message!("{found}; {}", colours_advice())).with_code(Code::NotARoom)
        }
        None => table.origin.error(format!("{found}; a map of one character a cell must be a .txt file without tabs")),
    })
}

/// Warnings about a sheet, as it reads as a grid. `has_lines_as_rows` unless it has another layout.
pub fn doubts(table: &Table, room: &Room, seat_mark: Option<&str>, has_lines_as_rows: bool) -> Vec<Message> {
    let notes = room.as_grid().map_or(&[][..], |grid| &grid.notes);
    let mut warnings = Vec::from_iter(hidden(table));
    let is_slip = |tag: &&String| strsim::damerau_levenshtein(tag, "broken") <= 1;
    if let Some((seat, tag)) =
        room.seats().iter().find_map(|seat| Some((seat, seat.drawn_tags().iter().find(is_slip)?)))
    {
        warnings.push(message!(
            "{} has the tag {}, and is in use; did you mean \"broken\"?",
            seat.label(),
            quoted(tag)
        ));
    }
    if let Some(mark) = seat_mark {
        let lookalikes = notes.iter().filter(|note| note.text.to_lowercase() == mark.to_lowercase()).count();
        if lookalikes > 0 {
            warnings.push(message!(
                "the mark {mark:?} in another letter case is not a seat, and stands in {}",
                count(lookalikes, "cell")
            ));
        }
        return warnings;
    }
    if let Some(warning) = is_a_list(room, notes) {
        warnings.push(warning);
        return warnings;
    }
    warnings.extend(dates(room));
    if has_lines_as_rows && rises_towards_front(room) {
        let other = if room.front == Front::Top { "bottom" } else { "top" };
        warnings.push(message!(
            "the labels rise towards the front; if the front is at the {other}, {}",
            Key::Front.set(other)
        ));
    }
    let rows: Vec<&[Seat]> = room.seats().chunk_by(|a, b| a.y() == b.y()).collect();
    let alone = [rows.first(), rows.last()]
        .into_iter()
        .flatten()
        .filter(|row| has_lines_as_rows && row.len() == 1 && room.seats().len() >= 3 * rows.len());
    for label in alone.map(|row| quoted(row[0].label())) {
        warnings.push(message!(
            "{label} stands alone on its line and counts as a seat; if it is a title, add a word to it"
        ));
    }
    let numbers: Vec<&str> = room.seats().iter().filter(|seat| is_number(seat)).map(Seat::label).collect();
    if !numbers.is_empty() && 2 * numbers.len() < room.seats().len() {
        warnings.push(message!(
            "bare numbers count as seats ({}); if they only number rows or columns, clear those cells",
            list(numbers, 5)
        ));
    }
    warnings.extend(mark_advice(table).filter(|_| notes.len() > room.seats().len()));
    warnings
}

pub fn hidden(table: &Table) -> Option<Message> {
    let rows = table.hidden_lines.iter().map(|line| format!("row {line}"));
    let places =
        list(rows.chain(table.hidden_columns.iter().map(|column| format!("column {}", letters(column - 1)))), 10);
    let cure = Key::SkipHidden.set(true);
    (!places.is_empty() && !table.skips_hidden)
        .then(|| message!("hidden cells are read like any other: {places}; to leave them out, {}", cure))
}

/// The numbers in a list of rooms or of people pass for labels.
fn is_a_list(room: &Room, notes: &[Note]) -> Option<Message> {
    let rows: Vec<&[Seat]> = room.seats().chunk_by(|a, b| a.y() == b.y()).collect();
    let top = room.seats().iter().map(Seat::y).min()?;
    let headers: Vec<(&Note, Phrase)> =
        notes.iter().filter(|note| note.line < top).map(|note| (note, Phrase::of(&note.text))).collect();
    let heads_numbers =
        |note: &Note| rows.iter().all(|row| row.iter().any(|seat| seat.x() == note.column && is_number(seat)));
    let has_header =
        headers.iter().any(|(note, phrase)| WORDS.headers.capacity.is_within(phrase) && heads_numbers(note));
    // With no header, it is a name and a number on each line, and the numbers do not count up as labels would.
    let is_named =
        |row: &&[Seat]| row.len() == 1 && is_number(&row[0]) && notes.iter().any(|note| note.line == row[0].y());
    let sizes = || rows.iter().filter_map(|row| row[0].label().parse::<u32>().ok());
    let counts_up = || sizes().zip(sizes().skip(1)).all(|(a, b)| a.abs_diff(b) == 1);
    let seats = count(room.seats().len(), "seat");
    if headers.iter().any(|(_, phrase)| WORDS.headers.names_person(phrase))
        && headers.iter().any(|(_, phrase)| WORDS.headers.names_id(phrase))
        && !has_header
    {
        Some(message!(
            "this looks like a list of people, but is read as a room of {seats}; name the roster first, and the rooms after it"
        ))
    } else if (has_header && rows.iter().all(|row| row.len() <= 4)) || (rows.iter().all(is_named) && !counts_up()) {
        Some(message!(
            "this looks like a list of rooms and their capacities, but is read as one room of {seats}; draw each room, with a cell for each seat"
        ))
    } else {
        None
    }
}

/// A spreadsheet makes a date of a label such as 1-2.
fn dates(room: &Room) -> Option<Message> {
    let is_date = |label: &&str| {
        let parts = label.split_once('-').filter(|(first, second)| first.len().max(second.len()) >= 3);
        parts.is_some_and(|(first, second)| {
            [(first, second), (second, first)]
                .iter()
                .any(|(day, month)| day.parse::<u8>().is_ok() && WORDS.month(&Phrase::of(month)).is_some())
        })
    };
    let labels = list(room.seats().iter().map(Seat::label).filter(is_date), 3);
    let cure = "if a spreadsheet made them of labels such as 1-2, format the cells as text and type them again";
    (!labels.is_empty()).then(|| message!("some labels look like dates ({labels}); {cure}"))
}

fn rises_towards_front(room: &Room) -> bool {
    let rank = |seat: &Seat| {
        let letters =
            seat.label().chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_ascii_uppercase();
        let digits =
            seat.label().split(|mark: char| !mark.is_ascii_digit()).find_map(|digits| digits.parse::<u32>().ok());
        (letters.len(), letters, digits)
    };
    let rows: Vec<_> = room.seats().chunk_by(|a, b| a.y() == b.y()).map(|row| row.iter().map(rank).min()).collect();
    let steps = |order| rows.windows(2).filter(|pair| pair[0].cmp(&pair[1]) == order).count();
    steps(Ordering::Greater) > steps(Ordering::Less)
}
