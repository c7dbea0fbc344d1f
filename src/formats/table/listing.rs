//! Tables with a header and a row for each person, as they are exported: perhaps under a title, or with gaps.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cells::{Row, Table};
use super::header::{HEADER_WITHIN, Header, heads_people};
use crate::error::Error;
use crate::formats::words::{Export, Phrase, is_like_a_name};
use crate::message::Message;
use crate::text::key;

pub struct Listing<'a> {
    pub table: &'a Table,
    /// With no header, the first row.
    pub header: Row<'a>,
    header_rows: Vec<Row<'a>>,
    /// The header, or above it a shorter form of it, as where one list was pasted under another.
    pub(super) start: Row<'a>,
    /// The names of the columns that have one, and where each is in the table.
    pub columns: Vec<String>,
    pub(super) places: Vec<usize>,
    pub export: Option<&'static Export>,
    /// The columns whose values start with a # that is not part of them.
    marked: Vec<usize>,
    /// By place, the lines of each cell that is merged down, in order, with the row that has its value.
    merged: FxHashMap<usize, Vec<(Range<usize>, Row<'a>)>>,
}

impl<'a> Listing<'a> {
    /// `names` are columns that its header should have.
    pub fn new(table: &'a Table, names: &[&str]) -> Result<Self, Error> {
        Self::under(table, Header::find(table, names))
    }

    pub fn under_first_row(table: &'a Table) -> Result<Self, Error> {
        Self::under(table, table.rows().next().map(Header::of))
    }

    pub fn under_row(table: &'a Table, header: Row<'a>) -> Result<Self, Error> {
        Self::under(table, Some(Header::of(header)))
    }

    pub fn without_header(table: &'a Table) -> Result<Self, Error> {
        Self::under(table, Some(Header::lacking(table)))
    }

    fn under(table: &'a Table, header: Option<Header<'a>>) -> Result<Self, Error> {
        let empty = || table.origin.error("the file is empty, expected a header and a row for each person");
        let (Header { rows: header_rows, columns }, first) = header.zip(table.rows().next()).ok_or_else(empty)?;
        let (header, (places, columns)): (_, (_, Vec<String>)) =
            (header_rows.first().copied().unwrap_or(first), columns.into_iter().unzip());
        table.require_room_for(table.rows().count(), columns.len())?;
        let phrases: Vec<Phrase> = columns.iter().map(|name| Phrase::of(name)).collect();
        let export = Export::with_header(&phrases);
        let marked = (0..columns.len())
            .filter(|&column| export.is_some_and(|export| export.marked.has(&phrases[column])))
            .collect();
        let start = table.rows().find(|&row| repeats(row, header)).unwrap_or(header);
        let mut merged: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (lines, across) in table.merged.iter().filter(|(lines, _)| lines.len() > 1) {
            let is_value = |&row: &Row| !header_rows.iter().any(|&header| row.y() <= start.y() || repeats(row, header));
            let row = table.row_at(lines.start).filter(is_value);
            merged.entry(across.start).or_default().extend(row.map(|row| (lines.clone(), row)));
        }
        for cells in merged.values_mut() {
            cells.sort_by_key(|(lines, _)| lines.start);
        }
        Ok(Self { table, header, header_rows, start, columns, places, export, marked, merged })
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
        let (header, start) = (self.header_rows.clone(), self.start);
        self.table.rows().filter(move |&row| row.y() >= start.y() && !header.iter().any(|&own| repeats(row, own)))
    }

    /// Reads a column's empty cells as if they were merged with the value above, which is how a text file saves those.
    pub fn fill_down(&mut self, column: usize) {
        let place = self.places[column];
        let filled: Vec<Row> = self.rows().filter(|row| !row.get(place).is_empty()).collect();
        let ends = filled.iter().skip(1).map(|row| row.y()).chain([self.table.height]);
        self.merged.insert(place, filled.iter().zip(ends).map(|(&row, end)| (row.y()..end, row)).collect());
    }

    /// The row that has a cell's value: its own, or the first of those over which the cell is merged.
    pub fn holder(&self, row: Row<'a>, column: usize) -> Row<'a> {
        let Some(cells) = self.merged.get(&self.places[column]) else { return row };
        let above = cells[..cells.partition_point(|(lines, _)| lines.start <= row.y())].last();
        above.filter(|(lines, _)| lines.contains(&row.y())).map_or(row, |&(_, first)| first)
    }

    pub fn get(&self, row: Row<'a>, column: usize) -> &'a str {
        let text = self.holder(row, column).get(self.places[column]);
        if self.marked.contains(&column) { text.strip_prefix('#').unwrap_or(text) } else { text }
    }

    /// The cell's other reading, if it has one: with no format, or with its #.
    pub fn plain(&self, row: Row<'a>, column: usize) -> Option<&'a str> {
        let row = self.holder(row, column);
        let with_mark = || Some(row.get(self.places[column])).filter(|text| text.starts_with('#'));
        row.plain(self.places[column]).or_else(|| self.marked.contains(&column).then(with_mark)?)
    }

    pub fn misread(&self, row: Row<'a>, column: usize) -> Option<&'a str> {
        self.holder(row, column).misread(self.places[column])
    }

    pub fn error(&self, row: Row, column: usize, message: impl Into<Message>) -> Error {
        row.error(self.places[column], message)
    }

    /// Where a column is in the file, from 1.
    pub fn place(&self, column: usize) -> usize {
        self.places[column] + 1
    }

    /// Whether its header has a name or an id, or most of its rows have something like a person's name.
    pub fn may_hold_people(&self) -> bool {
        let rows = || self.table.rows().take(HEADER_WITHIN);
        let named =
            rows().filter(|row| row.cells().nth(1).is_some() && row.cells().any(|(_, text)| is_like_a_name(text)));
        (heads_people(self.header) && self.rows().next().is_some()) || 2 * named.count() > rows().count()
    }
}

/// Whether a row is the header again, perhaps with more or fewer columns.
fn repeats(row: Row, header: Row) -> bool {
    let mut pairs = row.cells().zip(header.cells());
    pairs.all(|(own, other)| own == other) && (row.cells().nth(1).is_some() == header.cells().nth(1).is_some())
}
