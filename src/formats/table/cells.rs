//! A table's cells, whatever kind of file they came from.

use std::ops::Range;

use crate::error::{Error, Origin};
use crate::formats::source::MAX_FILE;
use crate::room::MAX_CELLS;
use crate::text::number;

/// The most people that an event may have.
pub const MAX_PEOPLE: usize = 1_000_000;

/// What a table is for, which sets its limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Room,
    People,
}

/// Only the cells that hold text are kept, so a table costs no more than its file.
pub struct Table {
    pub origin: Origin,
    pub height: usize,
    pub width: usize,
    /// The lines and columns of each merged range.
    pub merged: Vec<(Range<usize>, Range<usize>)>,
    purpose: Purpose,
    text: String,
    /// Each cell's column, and where its text ends.
    cells: Vec<(u32, u32)>,
    rows: Vec<RowStart>,
}

struct RowStart {
    y: usize,
    line: usize,
    first_cell: usize,
}

/// A row that has text.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

impl Table {
    pub(super) fn new(origin: Origin, purpose: Purpose) -> Self {
        let (merged, cells, rows) = Default::default();
        Self { origin, height: 0, width: 0, merged, purpose, text: String::new(), cells, rows }
    }

    /// Makes the table reach at least this far, which is asked for on `line` of the file.
    pub fn stretch(&mut self, height: usize, width: usize, line: usize) -> Result<(), Error> {
        /// Rows that a list of people may have beyond its people, for titles and headers.
        const HEADINGS: usize = 1000;
        (self.height, self.width) = (self.height.max(height), self.width.max(width));
        let message = match self.purpose {
            Purpose::Room if self.height.saturating_mul(self.width) > MAX_CELLS => {
                let (lines, columns, limit) = (number(self.height), number(self.width), number(MAX_CELLS));
                format!(
                    "{lines} lines of {columns} columns are past the limit of {limit} cells; clear any stray far-off cell"
                )
            }
            Purpose::People if self.rows.len() > MAX_PEOPLE + HEADINGS => {
                format!("the rows are past the limit of {} people", number(MAX_PEOPLE))
            }
            // A workbook's cells can share one long text.
            _ if self.text.len() as u64 > 3 * MAX_FILE => {
                format!("the text is past the limit of {} MB", MAX_FILE >> 20)
            }
            _ => return Ok(()),
        };
        Err(self.origin.error_at(line, width.max(1), message))
    }

    /// Adds a cell, which must come after all others in reading order.
    pub(super) fn push(&mut self, y: usize, x: usize, line: usize, text: &str) -> Result<(), Error> {
        let text = text.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}'));
        if text.is_empty() {
            return Ok(());
        }
        let last = self.rows.last().zip(self.cells.last()).map(|(row, cell)| (row.y, cell.0 as usize));
        if last.is_some_and(|last| last >= (y, x)) {
            return Err(self.origin.error_at(
                line,
                x + 1,
                "the cells are out of order: open the file and save it again",
            ));
        }
        if last.is_none_or(|last| last.0 != y) {
            self.rows.push(RowStart { y, line, first_cell: self.cells.len() });
        }
        // Control characters would garble a terminal, and are not allowed in SVG or workbooks.
        let harmless = |mark: char| {
            if mark.is_control() && mark != '\n' || matches!(mark, '\u{fffe}' | '\u{ffff}') { ' ' } else { mark }
        };
        self.text.extend(text.chars().map(harmless));
        self.cells.push((x as u32, self.text.len() as u32));
        self.stretch(y + 1, x + 1, line)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }
}

impl<'a> Row<'a> {
    /// The row's place in the table, from 0.
    pub fn y(self) -> usize {
        self.table.rows[self.index].y
    }

    /// The line of the file on which the row starts, from 1. A quoted cell can span several.
    pub fn line(self) -> usize {
        self.table.rows[self.index].line
    }

    fn range(self) -> Range<usize> {
        let end = self.table.rows.get(self.index + 1).map_or(self.table.cells.len(), |next| next.first_cell);
        self.table.rows[self.index].first_cell..end
    }

    fn text(self, cell: usize) -> &'a str {
        let start = cell.checked_sub(1).map_or(0, |before| self.table.cells[before].1);
        &self.table.text[start as usize..self.table.cells[cell].1 as usize]
    }

    /// The cells that have text, each with its column from 0.
    pub fn cells(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.range().map(move |cell| (self.table.cells[cell].0 as usize, self.text(cell)))
    }

    pub fn get(self, column: usize) -> &'a str {
        let range = self.range();
        let found = self.table.cells[range.clone()].binary_search_by_key(&column, |cell| cell.0 as usize);
        found.map_or("", |offset| self.text(range.start + offset))
    }

    pub fn error(self, column: usize, message: impl std::fmt::Display) -> Error {
        self.table.origin.error_at(self.line(), column + 1, message)
    }
}
