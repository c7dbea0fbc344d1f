//! Lines of a seat list that sum up others. Their sums would pass for a seat's number and position.

use crate::error::{Answer, Error};
use crate::formats::table::Row;
use crate::formats::words::{Phrase, WORDS, could_be_word};
use crate::message::{Message, Origin, message};
use crate::text::quoted;

/// The lines that are seats or marks, and a note for each of the others.
pub(super) fn leave_out<'a>(lines: impl Iterator<Item = Row<'a>>, origin: &Origin) -> (Vec<Row<'a>>, Vec<Message>) {
    let lines: Vec<Row> = lines.collect();
    let (mut kept, mut notes) = (Vec::new(), Vec::new());
    for (index, &line) in lines.iter().enumerate() {
        let (above, below) = (lines[..index].last().copied(), lines.get(index + 1).copied());
        match total(line, above, below) {
            Some((_, text)) => {
                let place = origin.place(line.line(), None);
                notes.push(message!(
                    "{} looks like a total, so {place} is left out: if it is a seat, rename it",
                    quoted(text)
                ));
            }
            None => kept.push(line),
        }
    }
    (kept, notes)
}

/// The cell that says so. A run of lines that start alike, as "Stand 1" and "Stand 2" do, are seats.
fn total<'a>(line: Row<'a>, above: Option<Row>, below: Option<Row>) -> Option<(usize, &'a str)> {
    let footer = &WORDS.values.footer;
    let (column, text) = line.cells().next().filter(|(_, text)| could_be_word(text))?;
    let phrase = Phrase::of(text);
    let starts_alike = |other: Row| {
        let other = Phrase::of(other.get(column));
        // The last row's total may stand above that of all.
        other.words().next() == phrase.words().next() && (other == phrase || !WORDS.values.total.starts(&phrase))
    };
    let is_total =
        footer.has(&phrase) || WORDS.values.total.starts(&phrase) || (below.is_none() && footer.starts(&phrase));
    (is_total && !above.into_iter().chain(below).any(starts_alike)).then_some((column, text))
}

/// Where most lines start so, it is the name of a row or table.
pub(super) fn question(seats: &[Row]) -> Option<Error> {
    let is_alike = |text: &str| could_be_word(text) && WORDS.values.footer.starts(&Phrase::of(text));
    let mut alike =
        seats.iter().filter_map(|line| Some((line, line.cells().next().filter(|(_, text)| is_alike(text))?)));
    let (line, (column, text)) = alike.next()?;
    let message = format!("is {} a seat? It looks like a total. If it is none, delete such lines", quoted(text));
    let answer = Answer::stating("It is a seat", format!("has seats in {text}"));
    (2 * (1 + alike.count()) <= seats.len()).then(|| line.error(column, message).asking([answer]))
}
