//! Tables with a header and a row for each person, as they are exported: perhaps under a title, or with gaps.

use std::cmp::Reverse;

use super::cells::{Row, Table};
use crate::error::Error;
use crate::formats::words::{Export, Phrase, WORDS, is_like_a_name};
use crate::message::{Key, Message, message};
use crate::text::{count, key, list, quoted, tidy};

/// A title and its notes take fewer rows than this.
const HEADER_WITHIN: usize = 50;

pub struct Listing<'a> {
    pub table: &'a Table,
    pub header: Row<'a>,
    /// The header, or above it a shorter form of it, as where one list was pasted under another.
    start: Row<'a>,
    /// The names of the columns that have one, and where each is in the table.
    pub columns: Vec<String>,
    places: Vec<usize>,
    pub export: Option<&'static Export>,
    /// The columns whose values start with a # that is not part of them.
    marked: Vec<usize>,
}

impl<'a> Listing<'a> {
    /// The header is the row that has the most of the `names`, then the most words that headers have. Failing both,
    /// it is the first full row.
    pub fn new(table: &'a Table, names: &[&str]) -> Result<Self, Error> {
        let names: Vec<String> = names.iter().map(|name| key(name)).collect();
        let matches = |row: &Row| row.cells().filter(|(_, text)| names.contains(&key(text))).count();
        let most_named = table.rows().take(HEADER_WITHIN).map(|row| matches(&row)).max().unwrap_or(0);
        let mut candidates: Vec<Row> =
            table.rows().take(HEADER_WITHIN).filter(|row| matches(row) == most_named).collect();
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|row| {
                let likeness: usize = row.cells().map(|(_, text)| WORDS.headers.likeness(&Phrase::of(text))).sum();
                let width = row.cells().count();
                // A lone word such as "Total" or "Class" is no sign of a header.
                let likeness = if likeness > 1 { likeness } else { 0 };
                Reverse((likeness, if most_named + likeness > 0 { width } else { width.min(2) }))
            });
        }
        let empty = || table.origin.error("the file is empty, expected a header and a row for each person");
        let header = *candidates.first().ok_or_else(empty)?;
        let (places, columns): (_, Vec<String>) = header.cells().map(|(place, name)| (place, tidy(name))).unzip();
        table.require_room_for(table.rows().count(), columns.len())?;
        let phrases: Vec<Phrase> = columns.iter().map(|name| Phrase::of(name)).collect();
        let export = Export::with_header(&phrases);
        let marked = (0..columns.len())
            .filter(|&column| export.is_some_and(|export| export.marked.has(&phrases[column])))
            .collect();
        let start = table.rows().find(|&row| repeats(row, header)).unwrap_or(header);
        Ok(Self { table, header, start, columns, places, export, marked })
    }

    /// The first column with this name, in any letter case if none has it exactly.
    pub fn find(&self, name: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|column| column == name);
        exact.or_else(|| self.columns.iter().position(|column| key(column) == key(name)))
    }

    pub fn require(&self, name: &str) -> Result<usize, Error> {
        self.find(name).ok_or_else(|| {
            let advice = crate::text::suggestion(name, self.columns.iter().map(String::as_str));
            self.table.origin.error_on(self.header.line(), format!("the header has no column {name:?}; {advice}"))
        })
    }

    /// The rows under the header, without any that repeat it.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let (header, start) = (self.header, self.start);
        self.table.rows().filter(move |&row| row.y() > start.y() && !repeats(row, header))
    }

    pub fn get(&self, row: Row<'a>, column: usize) -> &'a str {
        let text = row.get(self.places[column]);
        if self.marked.contains(&column) { text.strip_prefix('#').unwrap_or(text) } else { text }
    }

    /// The cell's other reading, if it has one: with no format, or with its #.
    pub fn plain(&self, row: Row<'a>, column: usize) -> Option<&'a str> {
        let with_mark = || Some(row.get(self.places[column])).filter(|text| text.starts_with('#'));
        row.plain(self.places[column]).or_else(|| self.marked.contains(&column).then(with_mark)?)
    }

    pub fn misread(&self, row: Row<'a>, column: usize) -> Option<&'a str> {
        row.misread(self.places[column])
    }

    pub fn error(&self, row: Row, column: usize, message: impl Into<Message>) -> Error {
        row.error(self.places[column], message)
    }

    /// Where a column is in the file, from 1.
    pub fn place(&self, column: usize) -> usize {
        self.places[column] + 1
    }

    /// Warnings about text that is not read as it looks.
    pub fn doubts(&self) -> impl Iterator<Item = Message> {
        let merged = self.table.merged.iter().find(|(lines, _)| lines.start > self.start.y() && lines.len() > 1);
        let message = "a cell merged down several rows counts only for the first: unmerge it, and fill each row";
        let merged =
            merged.map(|(lines, columns)| self.table.origin.error_at(lines.start + 1, columns.start + 1, message));
        [self.list_above(), self.overrun(), merged.map(Message::from), self.hidden_rows_read()].into_iter().flatten()
    }

    /// Whether its header has a name or an id, or most of its rows have something like a person's name.
    pub fn may_hold_people(&self) -> bool {
        let rows = || self.table.rows().take(HEADER_WITHIN);
        let named =
            rows().filter(|row| row.cells().nth(1).is_some() && row.cells().any(|(_, text)| is_like_a_name(text)));
        (heads_people(self.header) && self.rows().next().is_some()) || 2 * named.count() > rows().count()
    }

    /// What stands above the header is taken for a title, but may be people under a header of their own.
    fn list_above(&self) -> Option<Message> {
        let above = self.table.rows().take_while(|row| row.y() < self.start.y());
        let mut list = above.skip_while(|&row| !heads_people(row));
        let header = list.next()?;
        let is_filled = |row: &Row| header.cells().take(2).all(|(place, _)| !row.get(place).is_empty());
        let (origin, rows) = (&self.table.origin, list.take_while(is_filled).count());
        let message = format!(
            "this looks like another list, of {}, and is not read, since the header is on {}; if they need seats, move them under it",
            count(rows, "row"),
            origin.place(self.header.line(), None)
        );
        (rows > 0).then(|| origin.error_on(header.line(), message).into())
    }

    fn hidden_lines(&self) -> impl Iterator<Item = usize> {
        self.table.hidden_lines.iter().copied().filter(|&line| line >= self.start.line())
    }

    fn hidden_rows_read(&self) -> Option<Message> {
        let origin = &self.table.origin;
        let mut hidden = self.rows().filter(|row| self.table.hidden_lines.contains(&row.line())).peekable();
        hidden.peek()?;
        let rows = hidden.map(|row| {
            let start: Vec<&str> = row.cells().take(3).map(|(_, text)| text).collect();
            format!("{} ({})", origin.place(row.line(), None), quoted(&start.join(", ")))
        });
        let (rows, cure) = (list(rows, 10), Key::SkipHidden.set(true));
        Some(origin.remark(message!("hidden rows are read like any other: {rows}; to leave them out, {}", cure)))
    }

    /// What `skip_hidden` leaves out, if anything.
    pub fn skipped(&self) -> Option<Message> {
        let (origin, rows) = (&self.table.origin, self.hidden_lines().count());
        let places = list(self.hidden_lines().map(|line| origin.place(line, None)), 10);
        (self.table.skips_hidden && rows > 0)
            .then(|| origin.remark(message!("{} leaves out {}: {places}", Key::SkipHidden, count(rows, "row"))))
    }

    /// Rows run on past the header when a comma inside a value is not quoted.
    fn overrun(&self) -> Option<Message> {
        let last = *self.places.last()?;
        let (row, (place, text)) =
            self.rows().find_map(|row| Some((row, row.cells().last().filter(|&(place, _)| place > last)?)))?;
        let advice =
            "if a value holds the separator, put it in quotes; if another mark parts the columns, name it with";
        let message =
            message!("{} has no column in the header, and is not read; {advice} {}", quoted(text), Key::Separator);
        Some(row.error(place, message).into())
    }
}

/// Whether a row is the header again, perhaps with more or fewer columns.
fn repeats(row: Row, header: Row) -> bool {
    let mut pairs = row.cells().zip(header.cells());
    pairs.all(|(own, other)| own == other) && (row.cells().nth(1).is_some() == header.cells().nth(1).is_some())
}

/// Whether a row is the header of a list of people, and not a title such as "Name: Midterm".
fn heads_people(row: Row) -> bool {
    let likeness = || row.cells().map(|(_, text)| WORDS.headers.likeness(&Phrase::of(text)));
    likeness().sum::<usize>() > 2 || likeness().eq([2])
}
