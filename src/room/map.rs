//! Maps: rooms as text, one character a cell.

use std::fmt;

use super::{Cell, Condition, Grid, MAX_CELLS, Seat, Sketch};

/// Fills out a line that is shorter than the longest. It is floor, and is never printed.
const PADDING: u8 = 0;

/// Why a map cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A character that means nothing in a map.
    #[error("line {line}, column {column}: found {found:?}, expected one of # L A B . * @ X, a space or a to z")]
    #[non_exhaustive]
    UnknownCharacter {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// The character.
        found: char,
    },
    /// More cells than the limit, counting short lines as padded.
    #[error("line {lines}: {lines} lines of {columns} columns are past the limit of {limit} cells")]
    #[non_exhaustive]
    TooLarge {
        /// The lines read when the limit was passed.
        lines: usize,
        /// The length of the longest of them.
        columns: usize,
        /// The most cells allowed.
        limit: usize,
    },
    /// A room without a seat.
    #[error("found no seat, expected a map with at least one # (or L, A, or a to z)")]
    NoSeats,
}

/// A checked map, as lines of equal length that each end in a line feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub text: Vec<u8>,
    pub lines: usize,
    pub columns: usize,
}

impl Map {
    pub fn parse(text: &str, limit: usize) -> Result<Self, MapError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (mut lines, mut columns) = (0, 0);
        for line in lines_of(text) {
            lines += 1;
            check_characters(line, lines)?;
            columns = line.len().max(columns);
            if lines.saturating_mul(columns.max(1)) > limit {
                return Err(MapError::TooLarge { lines, columns, limit });
            }
        }
        if columns == 0 {
            return Err(MapError::NoSeats);
        }
        let mut padded = vec![PADDING; lines * (columns + 1)];
        for (row, line) in padded.chunks_exact_mut(columns + 1).zip(lines_of(text)) {
            row[..line.len()].copy_from_slice(line.as_bytes());
            row[columns] = b'\n';
        }
        Ok(Self { text: padded, lines, columns })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.text.chunks_exact(self.columns + 1).map(|row| &row[..self.columns])
    }

    pub fn transposed(&self) -> Self {
        let mut text = vec![b'\n'; self.columns * (self.lines + 1)];
        for (line, row) in self.rows().enumerate() {
            for (column, &mark) in row.iter().enumerate() {
                text[column * (self.lines + 1) + line] = mark;
            }
        }
        Self { text, lines: self.columns, columns: self.lines }
    }

    pub fn grid(&self) -> Grid {
        let cell = |mark: &u8| match mark {
            b'*' => Cell::Outlet,
            b'@' => Cell::Door,
            b'X' => Cell::Wall,
            b'.' | b' ' | &PADDING => Cell::Floor,
            _ => Cell::Chair,
        };
        Grid { lines: self.lines, columns: self.columns, cells: self.rows().flatten().map(cell).collect() }
    }

    /// The text in pieces that leave out the padding.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        let ends = memchr::memchr_iter(PADDING, &self.text).chain([self.text.len()]);
        ends.map(move |end| &self.text[std::mem::replace(&mut start, end + 1)..end]).filter(|piece| !piece.is_empty())
    }
}

impl fmt::Display for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().try_for_each(|piece| formatter.write_str(&String::from_utf8_lossy(piece)))
    }
}

fn check_characters(line: &str, number: usize) -> Result<(), MapError> {
    let known = |mark: u8| matches!(mark, b'#' | b'L' | b'A' | b'B' | b'.' | b' ' | b'*' | b'@' | b'X' | b'a'..=b'z');
    // A fold has no early exit, so it is vectorised.
    if line.bytes().fold(true, |all, mark| all & known(mark)) {
        return Ok(());
    }
    let unknown = line.chars().zip(1..).find(|&(found, _)| !u8::try_from(found).is_ok_and(known));
    unknown.map_or(Ok(()), |(found, column)| Err(MapError::UnknownCharacter { line: number, column, found }))
}

/// The lines of a text, which end in LF, CRLF or CR.
fn lines_of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

impl Sketch {
    pub fn from_map(text: &str) -> Result<Self, MapError> {
        let map = Map::parse(text, MAX_CELLS)?;
        let grid = map.grid();
        let seat = |cell| {
            let (y, x) = grid.place(cell);
            let (tag, condition) = match map.text[cell + y] {
                b'L' => (Some("left"), Condition::Free),
                b'A' => (Some("accessible"), Condition::Free),
                b'B' => (None, Condition::Broken),
                b'#' => (None, Condition::Free),
                _ => (None, Condition::Taken),
            };
            Seat::new(y, x, "", tag.into_iter().map(String::from).collect(), condition)
        };
        let seats: Vec<Seat> = grid.all(Cell::Chair).map(seat).collect();
        if seats.is_empty() {
            return Err(MapError::NoSeats);
        }
        Ok(Self { grid, seats, notes: Vec::new() })
    }
}
