//! Signs that a sheet does not mean what it was read to say.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::entry::Entry;
use crate::error::{Code, Cure, Error};
use crate::formats::table::Table;
use crate::room::{Front, Room, Seat, Sketch};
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

pub(super) fn mark_advice(table: &Table) -> Option<String> {
    let (word, cells) = commonest_word(table)?;
    let option = if word.chars().all(char::is_alphanumeric) { word.to_owned() } else { quoted(word) };
    Some(format!(
        "{} fills {}: if it marks the seats, use --seat-mark {option} (seat_mark in event.toml)",
        quoted(word),
        count(cells, "cell")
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
        Some(advice) => table.origin.error(format!("{found}; {advice}")).with_cure(mark_cure(table)),
        None if table.origin.sheet.is_some() => table.origin.error(found).with_code(Code::NotARoom),
        None => table.origin.error(format!("{found}; a map of one character a cell must be a .txt file without tabs")),
    })
}

/// Warnings about a room that was read from a sheet.
pub fn doubts(table: &Table, room: &Room, seat_mark: Option<&str>) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_slip = |tag: &&String| strsim::damerau_levenshtein(tag, "broken") <= 1;
    if let Some((seat, tag)) =
        room.seats().iter().find_map(|seat| Some((seat, seat.drawn_tags().iter().find(is_slip)?)))
    {
        warnings.push(format!("{} has the tag {}, and is in use; did you mean \"broken\"?", seat.label(), quoted(tag)));
    }
    if let Some(mark) = seat_mark {
        let lookalikes = room.notes.iter().filter(|note| note.text.to_lowercase() == mark.to_lowercase()).count();
        if lookalikes > 0 {
            warnings.push(format!(
                "the mark {mark:?} in another letter case is not a seat, and stands in {}",
                count(lookalikes, "cell")
            ));
        }
        return warnings;
    }
    if rises_towards_front(room) {
        let other = if room.front == Front::Top { "bottom" } else { "top" };
        warnings.push(format!(
            "the labels rise towards the front; if the front is at the {other}, use --front {other} (front = \"{other}\" in event.toml)"
        ));
    }
    let rows: Vec<&[Seat]> = room.seats().chunk_by(|a, b| a.y() == b.y()).collect();
    let alone = [rows.first(), rows.last()]
        .into_iter()
        .flatten()
        .filter(|row| row.len() == 1 && room.seats().len() >= 3 * rows.len());
    for label in alone.map(|row| quoted(row[0].label())) {
        warnings
            .push(format!("{label} stands alone on its line and counts as a seat; if it is a title, add a word to it"));
    }
    let numbers: Vec<&str> = room.seats().iter().filter(|seat| is_number(seat)).map(Seat::label).collect();
    if !numbers.is_empty() && 2 * numbers.len() < room.seats().len() {
        warnings.push(format!(
            "bare numbers count as seats ({}); if they only number rows or columns, clear those cells",
            list(numbers, 5)
        ));
    }
    warnings.extend(mark_advice(table).filter(|_| room.notes.len() > room.seats().len()));
    warnings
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
