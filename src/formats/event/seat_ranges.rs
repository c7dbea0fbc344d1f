//! Seats as the settings name them: `A3`, `A3..A6`, `A3-A6` or `row B`.

use crate::event::Lookup;
use crate::room::{Room, Seat, row_and_number};
use crate::text::{key, quoted, suggestion};

/// The seats, or what is wrong in words that read on from the room's name.
pub(super) fn find(text: &str, room: &Room, lookup: &Lookup) -> Result<Vec<usize>, String> {
    let one = |label: &str| {
        let labels = room.seats().iter().map(Seat::label);
        lookup.find(label.trim()).ok_or_else(|| format!("has no seat {}; {}", quoted(label), suggestion(label, labels)))
    };
    if let Some(seat) = lookup.find(text) {
        return Ok(vec![seat]);
    }
    if let Some((first, last)) = text.split_once("..").or(text.split_once('…')) {
        return range(room, one(first)?, one(last.trim_start_matches('.'))?);
    }
    if let Some((first, last)) = ends(text, room, lookup) {
        return range(room, first, last);
    }
    match key(text).split_once(' ') {
        Some((word @ ("row" | "table"), name)) => Some(row(room, name))
            .filter(|seats| !seats.is_empty())
            .ok_or_else(|| format!("has no {word} {}", quoted(text[word.len()..].trim()))),
        _ => one(text).map(|seat| vec![seat]),
    }
}

/// The two seats of `A3-A6`, `A3-6` or `A3 to A6`. A label may have a dash of its own, so each is tried.
fn ends(text: &str, room: &Room, lookup: &Lookup) -> Option<(usize, usize)> {
    ["-", "–", " to "].into_iter().flat_map(|mark| text.match_indices(mark)).find_map(|(at, mark)| {
        let (first, last) = (lookup.find(text[..at].trim())?, text[at + mark.len()..].trim());
        let row = room.seats()[first].label().trim_end_matches(|mark: char| mark.is_ascii_digit());
        let last = if last.parse::<u32>().is_ok() && !last.starts_with(row) {
            format!("{row}{last}")
        } else {
            last.to_owned()
        };
        Some((first, lookup.find(&last)?))
    })
}

fn numbered(room: &Room) -> impl Iterator<Item = (usize, &str, u32)> {
    let parts = room.seats().iter().map(|seat| row_and_number(seat.label())).enumerate();
    parts.filter_map(|(seat, parts)| parts.map(|(row, number)| (seat, row, number)))
}

/// The seats of one row whose numbers lie from one seat's to another's.
fn range(room: &Room, first: usize, last: usize) -> Result<Vec<usize>, String> {
    let [first, last] = [first, last].map(|seat| room.seats()[seat].label());
    match (row_and_number(first), row_and_number(last)) {
        (Some((name, a)), Some((other, b))) if name == other => {
            let within =
                numbered(room).filter(|&(_, row, number)| row == name && (a.min(b)..=a.max(b)).contains(&number));
            Ok(within.map(|(seat, ..)| seat).collect())
        }
        _ => Err(format!(
            "has {first} and {last} in different rows: give a range for each row, or name whole rows, as in \"row B\""
        )),
    }
}

/// The seats that the labels put in a row, or else the file does.
fn row(room: &Room, name: &str) -> Vec<usize> {
    let labelled: Vec<usize> = numbered(room).filter(|&(_, row, _)| key(row) == name).map(|(seat, ..)| seat).collect();
    let given = room.as_placed().into_iter().flat_map(|placed| &placed.rows).filter(|row| key(&row.name) == name);
    if labelled.is_empty() { given.flat_map(|row| row.seats.clone()).collect() } else { labelled }
}
