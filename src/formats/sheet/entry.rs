//! What the text in one cell of a sheet stands for.

use crate::formats::words::{Phrase, WORDS, could_be_word};
use crate::room::Cell;
use crate::text::tag;

#[derive(Debug, PartialEq)]
pub(super) enum Entry<'a> {
    /// The label is empty for a seat mark.
    Seat {
        label: &'a str,
        tags: Vec<String>,
    },
    Fixture(Cell),
    /// With its own number of sockets, if it has one.
    Outlet(Option<usize>),
    SeveralLabels,
    Note,
}

impl<'a> Entry<'a> {
    pub fn read(text: &'a str, seat_mark: Option<&str>) -> Self {
        let mut parts = text.split(':').map(str::trim);
        let head = parts.next().unwrap_or_default();
        let tags: Vec<String> =
            parts.flat_map(|part| part.split([',', ';'])).map(tag).filter(|tag| !tag.is_empty()).collect();
        // A time such as 10:30 is not seat 10 with a tag.
        let is_time = head.ends_with(|mark: char| mark.is_ascii_digit())
            && tags.first().is_some_and(|tag| tag.starts_with(|mark: char| mark.is_ascii_digit()))
            && !head.starts_with(char::is_alphabetic);
        match (seat_mark, text.to_ascii_lowercase().as_str()) {
            (Some(mark), _) if head == mark => Self::Seat { label: "", tags },
            _ if is_door(text) => Self::Fixture(Cell::Door),
            (_, "wall") => Self::Fixture(Cell::Wall),
            _ if let Some(sockets) = outlet(text) => Self::Outlet(sockets),
            (Some(mark), _) if text.split_whitespace().filter(|&word| word == mark).count() > 1 => Self::SeveralLabels,
            (None, _) if holds_several_labels(text) => Self::SeveralLabels,
            (None, _) if is_label(head) && !is_time => Self::Seat { label: head, tags },
            _ => Self::Note,
        }
    }
}

/// `None` if the text is neither `outlet` nor such as `outlet:6`.
#[expect(clippy::option_option)]
pub fn outlet(text: &str) -> Option<Option<usize>> {
    let (word, sockets) = text.split_once(':').map_or((text, None), |(word, sockets)| (word, Some(sockets)));
    let sockets =
        || sockets.map(|sockets| sockets.trim().parse::<u32>().map(|sockets| sockets as usize)).transpose().ok();
    word.trim().eq_ignore_ascii_case("outlet").then(sockets)?
}

fn is_door(text: &str) -> bool {
    could_be_word(text) && !text.contains(':') && WORDS.is_door(&Phrase::of(text))
}

fn is_prefix(word: &str) -> bool {
    (1..=2).contains(&word.len()) && word.bytes().all(|mark| mark.is_ascii_alphabetic())
}

fn is_label(text: &str) -> bool {
    let rest = text.split_once(' ').filter(|(prefix, _)| is_prefix(prefix)).map_or(text, |(_, rest)| rest);
    rest.len() <= 8
        && rest.bytes().all(|mark| mark.is_ascii_alphanumeric() || b"._-".contains(&mark))
        && rest.bytes().any(|mark| mark.is_ascii_digit())
}

/// Whether the text is labels and little else, as against a title that has a number or two.
fn holds_several_labels(text: &str) -> bool {
    let words = text.split(|mark: char| mark.is_whitespace() || mark == ',' || mark == ';');
    let heads = words.map(|word| {
        word.split_once(':').filter(|(_, tag)| tag.starts_with(char::is_alphabetic)).map_or(word, |(head, _)| head)
    });
    let (labels, others): (Vec<&str>, Vec<&str>) =
        heads.filter(|head| !head.is_empty() && !is_prefix(head)).partition(|head| is_label(head));
    labels.len() >= 2 + 2 * others.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_told_apart() {
        for label in ["A12", "00", "AA-3", "B 7", "105a", "1.2"] {
            assert_eq!(Entry::read(label, None), Entry::Seat { label, tags: vec![] });
        }
        for note in
            ["Stage", "Total capacity 325", "Room 101", "10:30", "123456789", "Exam 12 May 2026", "V", "A1 (old)"]
        {
            assert_eq!(Entry::read(note, None), Entry::Note, "{note}");
        }
        for several in ["B1 B2", "B 7  B 8", "A1:left A2", "1, 2, 3", "A1 A2 aisle A3 A4"] {
            assert_eq!(Entry::read(several, None), Entry::SeveralLabels, "{several}");
        }
        for door in ["Main door", "Door 2", "door-B", "DOOR2", "Side entrance (left)", "Tür 1", "Entrée principale"] {
            assert_eq!(Entry::read(door, None), Entry::Fixture(Cell::Door), "{door}");
        }
        for note in ["No entry", "Fire door", "Keep this door closed", "Doors open 9:00", "Outdoor", "Main"] {
            assert_eq!(Entry::read(note, None), Entry::Note, "{note}");
        }
        let tags = vec!["left".to_owned(), "extra-time".to_owned()];
        assert_eq!(Entry::read("V: Left:Extra time", Some("V")), Entry::Seat { label: "", tags });
        assert_eq!(
            [Entry::read("A1", Some("V")), Entry::read("ENTRY", Some("V"))],
            [Entry::Note, Entry::Fixture(Cell::Door)]
        );
    }
}
