//! Signs that a sheet does not mean what it was read to say.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::entry::Entry;
use crate::error::{Answer, Code, Cure, Error};
use crate::formats::table::{Row, Table, colours_advice, hidden_answers};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::room::{Front, Note, Room, Seat, Sketch, letters, row_and_number};
use crate::text::{count, exact_list, list, quoted};

/// The word that fills the most cells, if as the seats' mark it would give a likely room.
fn commonest_word(table: &Table) -> Option<(&str, usize)> {
    let mut counts = BTreeMap::new();
    for (_, text) in table.rows().flat_map(Row::cells) {
        if !matches!(Entry::read(text, None), Entry::Fixture(_)) {
            *counts.entry(text.split(':').next().unwrap_or(text).trim()).or_insert(0) += 1;
        }
    }
    let (word, cells) = counts.into_iter().max_by_key(|&(_, cells)| cells)?;
    // In a list, a value repeats down one column, or among many others.
    let marks = |row: Row| row.cells().filter(|(_, text)| text.split(':').next().map(str::trim) == Some(word)).count();
    let fills_rows = table.rows().filter(|&row| marks(row) > 1 || (marks(row) == 1 && row.cells().count() == 1));
    let others: usize = table
        .rows()
        .filter(|&row| marks(row) > 0)
        .map(|row| {
            row.cells()
                .filter(|(_, text)| !matches!(Entry::read(text, None), Entry::Fixture(_)))
                .count()
                .saturating_sub(marks(row))
        })
        .sum();
    let is_likely = 2 * fills_rows.map(marks).sum::<usize>() > cells && others <= cells;
    (cells >= 3 && !word.contains(char::is_whitespace) && is_likely).then_some((word, cells))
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

/// Of a sheet as it reads as a grid. `has_lines_as_rows` unless it has another layout.
pub fn questions(table: &Table, room: &Room, seat_mark: Option<&str>, has_lines_as_rows: bool) -> Vec<Error> {
    let notes = room.as_grid().map_or(&[][..], |grid| &grid.notes);
    let mut questions: Vec<Error> = about_hidden(table).into_iter().chain(about_broken(room)).collect();
    if let Some(mark) = seat_mark {
        questions.extend(about_lookalikes(notes, mark));
    } else if let Some(question) = about_lists(room, notes) {
        questions.push(question);
    } else {
        questions
            .extend([about_dates(room), about_numbers(room), about_marks(table, room, notes)].into_iter().flatten());
        if has_lines_as_rows {
            questions.extend(about_front(room).into_iter().chain(about_titles(room)));
        }
    }
    questions
}

pub fn about_hidden(table: &Table) -> Option<Error> {
    let rows = table.hidden_lines.iter().map(|line| format!("row {line}"));
    let places =
        list(rows.chain(table.hidden_columns.iter().map(|column| format!("column {}", letters(column - 1)))), 10);
    (!places.is_empty() && !table.skips_hidden)
        .then(|| Error::new(format!("do the hidden cells count? They are in {places}")).asking(hidden_answers()))
}

fn about_broken(room: &Room) -> impl Iterator<Item = Error> {
    let is_slip = |tag: &&String| strsim::damerau_levenshtein(tag, "broken") <= 1;
    let slips =
        room.seats().iter().filter_map(move |seat| Some((seat.label(), seat.drawn_tags().iter().find(is_slip)?)));
    slips.take(100).map(|(label, tag)| {
        Error::new(format!("is {label} broken? It has the tag {}", quoted(tag))).asking([
            Answer::new("It is", Key::Block.add(label)),
            Answer::stating("It can be used", format!("can use {label}")),
        ])
    })
}

fn about_lookalikes(notes: &[Note], mark: &str) -> Option<Error> {
    let cells = notes.iter().filter(|note| note.text.to_lowercase() == mark.to_lowercase()).count();
    let question = format!(
        "is the mark {mark:?} in another letter case a seat too? It stands so in {}. If it is, write them alike",
        count(cells, "cell")
    );
    (cells > 0).then(|| Error::unless(question, "It is no seat", format!("has seats only at {mark}")))
}

fn about_marks(table: &Table, room: &Room, notes: &[Note]) -> Option<Error> {
    let (word, cells) = (notes.len() > room.seats().len()).then(|| commonest_word(table))??;
    Some(Error::new(format!("does {} mark the seats? It fills {}", quoted(word), count(cells, "cell"))).asking([
        Answer::new("It does", Key::SeatMark.set(word)),
        Answer::stating("Only the labels are seats", format!("has no seat at {word}")),
    ]))
}

fn about_front(room: &Room) -> Option<Error> {
    let [own, other] = if room.front == Front::Top { ["top", "bottom"] } else { ["bottom", "top"] };
    let question = Error::new(format!("where is the front? The labels start at the {other}"));
    let answers = [other, own].map(|side| Answer::new(format!("At the {side}"), Key::Front.set(side)));
    rises_towards_front(room).then(|| question.asking(answers))
}

fn about_titles(room: &Room) -> Vec<Error> {
    let rows: Vec<&[Seat]> = room.seats().chunk_by(|a, b| a.y() == b.y()).collect();
    let is_alone = |row: &&&[Seat]| row.len() == 1 && room.seats().len() >= 3 * rows.len();
    // The last of a hall's seats may well be alone in its row.
    let follows_others = |label: &str| {
        let shape = |text: &str| text.replace(char::is_alphabetic, "a").replace(char::is_numeric, "0");
        let is_first = row_and_number(label).is_some_and(|(_, number)| number <= room.seats().len() as u32);
        is_first && room.seats().iter().any(|seat| seat.label() != label && shape(seat.label()) == shape(label))
    };
    let labels = [rows.first(), rows.last()].into_iter().flatten().filter(is_alone).map(|row| row[0].label());
    let question = |label: &str| {
        Error::new(format!("is {} a seat? It stands alone on its line, as a title does", quoted(label))).asking([
            Answer::new("It is a title", Key::Block.add(label)),
            Answer::stating("It is a seat", format!("has the seat {label}")),
        ])
    };
    labels.filter(|label| !follows_others(label)).map(question).collect()
}

fn about_numbers(room: &Room) -> Option<Error> {
    let numbers: Vec<&str> = room.seats().iter().filter(|seat| is_number(seat)).map(Seat::label).collect();
    (!numbers.is_empty() && 2 * numbers.len() < room.seats().len()).then(|| {
        Error::new(format!(
            "are the bare numbers seats, or do they number rows or columns? They are {}",
            list(&numbers, 5)
        ))
        .asking([
            Answer::new("They are no seats", Key::Block.add(numbers.clone())),
            Answer::stating("They are seats", format!("has the seats {}", exact_list(&numbers))),
        ])
    })
}

/// The numbers in a list of rooms or of people pass for labels.
fn about_lists(room: &Room, notes: &[Note]) -> Option<Error> {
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
    let has = |is_it: &dyn Fn(&Phrase) -> bool| headers.iter().any(|(_, phrase)| is_it(phrase));
    let what = if has(&|own| WORDS.headers.names_person(own)) && has(&|own| WORDS.headers.names_id(own)) && !has_header
    {
        "a list of people"
    } else if (has_header && rows.iter().all(|row| row.len() <= 4)) || (rows.iter().all(is_named) && !counts_up()) {
        "a list of rooms and their capacities"
    } else {
        return None;
    };
    let question = format!(
        "is this the drawing of one room of {seats}? It looks like {what}. If it is that, take this room out, and add the file as what it is"
    );
    Some(Error::unless(question, "It is a drawing", "is a drawing"))
}

/// A spreadsheet makes a date of a label such as 1-2.
fn about_dates(room: &Room) -> Option<Error> {
    let is_date = |label: &&str| {
        let parts = label.split_once('-').filter(|(first, second)| first.len().max(second.len()) >= 3);
        parts.is_some_and(|(first, second)| {
            [(first, second), (second, first)]
                .iter()
                .any(|(day, month)| day.parse::<u8>().is_ok() && WORDS.month(&Phrase::of(month)).is_some())
        })
    };
    let labels = list(room.seats().iter().map(Seat::label).filter(is_date), 3);
    let cure = "If a spreadsheet made them of labels such as 1-2, format the cells as text and type them again";
    let question = format!("are the labels right that look like dates ({labels})? {cure}");
    (!labels.is_empty()).then(|| Error::unless(question, "They are right", "has labels like dates"))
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
