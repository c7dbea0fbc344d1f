//! A table's cells, whatever kind of file they came from.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::formats::source::{IS_IN_BROWSER, MAX_FILE};
use crate::message::{Key, Message, Origin, message};
use crate::room::MAX_CELLS;
use crate::text::{is_unprintable, number, trimmed};

/// The most people that an event may have.
pub const MAX_PEOPLE: usize = if IS_IN_BROWSER { 50_000 } else { 1_000_000 };

/// What a table is for, which sets its limit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    Room,
    #[default]
    People,
}

pub fn colours_advice() -> Message {
    let advice = "colours and borders are not read, so type a label such as A1 in each seat's cell";
    message!("{advice}, or type V in each and {}", Key::SeatMark.set("V"))
}

/// How to read one file.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub sheet: Option<String>,
    pub charset: Charset,
    /// By default, it is told from the text.
    pub separator: Option<u8>,
    pub skip_hidden: bool,
}

/// A cell's text as a spreadsheet shows it, and its plain value if that differs.
#[derive(Clone)]
pub struct Shown {
    text: String,
    plain: Option<String>,
    /// A date or a time as format 2 read it, if that differs.
    misread: Option<String>,
}

impl Shown {
    /// A format that shows nothing does not lose the value.
    pub fn new(text: String, plain: String) -> Self {
        match (text.trim(), plain.trim()) {
            ("", _) => Self { text: plain, plain: None, misread: None },
            (shown, value) => {
                Self { plain: (!value.is_empty() && shown != value).then(|| value.to_owned()), text, misread: None }
            }
        }
    }

    pub fn text(text: &str) -> Self {
        Self { text: text.to_owned(), plain: None, misread: None }
    }

    pub fn misread_as(self, misread: Option<String>) -> Self {
        Self { misread: misread.filter(|misread| misread.trim() != self.text.trim()), ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Hidden {
    pub row: bool,
    pub column: bool,
}

/// Only the cells that hold text are kept, so a table costs no more than its file.
#[derive(Default)]
pub struct Table {
    pub origin: Origin,
    pub height: usize,
    pub width: usize,
    /// The lines and columns of each merged range.
    pub merged: Vec<(Range<usize>, Range<usize>)>,
    /// The lines of the file, and for a room the columns, that are hidden and hold text. Both count from 1.
    pub hidden_lines: BTreeSet<usize>,
    pub hidden_columns: BTreeSet<usize>,
    pub skips_hidden: bool,
    pub(super) purpose: Purpose,
    text: String,
    /// Each cell's column, and where its text ends.
    cells: Vec<(u32, u32)>,
    rows: Vec<RowStart>,
    /// The plain values, each after its cell's place in `cells`.
    plain: Vec<(usize, String)>,
    /// The same for the dates and times that format 2 read otherwise.
    misread: Vec<(usize, String)>,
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
    pub fn new(origin: Origin, purpose: Purpose, options: &TableOptions) -> Self {
        Self { origin, purpose, skips_hidden: options.skip_hidden, ..Self::default() }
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
    pub fn push(&mut self, y: usize, x: usize, line: usize, text: &str) -> Result<(), Error> {
        let text = trimmed(text);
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
        let harmless = |mark: char| if is_unprintable(mark) && mark != '\n' { ' ' } else { mark };
        if text.bytes().all(|mark| (b' '..=b'~').contains(&mark)) {
            self.text.push_str(text);
        } else {
            self.text.extend(text.chars().map(harmless));
        }
        self.cells.push((x as u32, self.text.len() as u32));
        self.stretch(y + 1, x + 1, line)
    }

    /// As [`Self::push`], for a cell that may have a format or be hidden. A list's hidden columns are read as any other.
    pub(super) fn push_shown(
        &mut self,
        y: usize,
        x: usize,
        line: usize,
        shown: &Shown,
        hidden: Hidden,
    ) -> Result<(), Error> {
        if shown.text.trim().is_empty() {
            return Ok(());
        }
        let in_hidden_column = hidden.column && self.purpose == Purpose::Room;
        self.hidden_lines.extend(hidden.row.then_some(line));
        self.hidden_columns.extend(in_hidden_column.then_some(x + 1));
        if self.skips_hidden && (hidden.row || in_hidden_column) {
            return Ok(());
        }
        let cell = self.cells.len();
        self.push(y, x, line, &shown.text)?;
        self.misread.extend(shown.misread.clone().filter(|_| self.cells.len() > cell).map(|misread| (cell, misread)));
        self.plain.extend(shown.plain.clone().filter(|_| self.cells.len() > cell).map(|plain| (cell, plain)));
        Ok(())
    }

    /// Each row of a list takes memory for every column, whether it has a value there or not.
    pub fn require_room_for(&self, rows: usize, columns: usize) -> Result<(), Error> {
        const MOST_VALUES: usize = 50_000_000;
        if rows.saturating_mul(columns) <= MOST_VALUES {
            return Ok(());
        }
        let [rows, columns, limit] = [rows, columns, MOST_VALUES].map(number);
        let size = format!("{rows} rows of {columns} columns are past the limit of {limit} cells");
        Err(self.origin.error(format!("{size}: delete the columns that are not needed")))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }

    pub fn row_at(&self, y: usize) -> Option<Row<'_>> {
        self.rows.binary_search_by_key(&y, |row| row.y).ok().map(|index| Row { table: self, index })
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

    fn cell(self, column: usize) -> Option<usize> {
        let range = self.range();
        let found = self.table.cells[range.clone()].binary_search_by_key(&column, |cell| cell.0 as usize);
        found.ok().map(|offset| range.start + offset)
    }

    pub fn get(self, column: usize) -> &'a str {
        self.cell(column).map_or("", |cell| self.text(cell))
    }

    /// A cell's value with no format, if that is not what it shows. What was stored under it still matches.
    pub fn plain(self, column: usize) -> Option<&'a str> {
        self.among(&self.table.plain, column)
    }

    /// A date or a time as format 2 read it, if that differs.
    pub fn misread(self, column: usize) -> Option<&'a str> {
        self.among(&self.table.misread, column).map(str::trim)
    }

    fn among(self, readings: &'a [(usize, String)], column: usize) -> Option<&'a str> {
        readings.first()?;
        Some(&readings[readings.binary_search_by_key(&self.cell(column)?, |&(cell, _)| cell).ok()?].1)
    }

    pub fn error(self, column: usize, message: impl Into<Message>) -> Error {
        self.table.origin.error_at(self.line(), column + 1, message)
    }
}
