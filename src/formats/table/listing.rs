//! Tables with a header and a row for each person, as they are exported: perhaps under a title, or with gaps.

use super::cells::{Row, Table};
use crate::error::Error;
use crate::text::{key, tidy};

/// A title and its notes take fewer rows than this.
const HEADER_WITHIN: usize = 50;

pub struct Listing<'a> {
    pub table: &'a Table,
    pub header: Row<'a>,
    /// The names of the columns that have one, and where each is in the table.
    pub columns: Vec<String>,
    places: Vec<usize>,
}

impl<'a> Listing<'a> {
    /// The header is the row that has the most of the names which `is_name` knows, or failing that the first full one.
    pub fn new(table: &'a Table, is_name: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let merit = |row: &Row| {
            let known = row.cells().filter(|(_, text)| is_name(&key(text))).count();
            (known, row.cells().count().min(if known > 0 { usize::MAX } else { 2 }), std::cmp::Reverse(row.y()))
        };
        let header = table.rows().take(HEADER_WITHIN).max_by_key(merit);
        let header = header
            .ok_or_else(|| table.origin.error("the file is empty, expected a header and a row for each person"))?;
        let (places, columns) = header.cells().map(|(place, name)| (place, tidy(name))).unzip();
        Ok(Self { table, header, columns, places })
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
        let header = self.header;
        self.table.rows().filter(move |row| row.y() > header.y() && !row.cells().eq(header.cells()))
    }

    pub fn get(&self, row: Row<'a>, column: usize) -> &'a str {
        row.get(self.places[column])
    }

    /// Where a column is in the file, from 1.
    pub fn place(&self, column: usize) -> usize {
        self.places[column] + 1
    }

    /// Warnings about text that is not read as it looks.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let merged = self.table.merged.iter().find(|(lines, _)| lines.start > self.header.y() && lines.len() > 1);
        let message = "a cell merged down several rows counts only for the first: unmerge it, and fill each row";
        let merged =
            merged.map(|(lines, columns)| self.table.origin.error_at(lines.start + 1, columns.start + 1, message));
        self.overrun().into_iter().chain(merged.map(|error| error.to_string()))
    }

    /// Rows run on past the header when a comma inside a value is not quoted.
    fn overrun(&self) -> Option<String> {
        let last = *self.places.last()?;
        let (row, (place, text)) =
            self.rows().find_map(|row| Some((row, row.cells().last().filter(|&(place, _)| place > last)?)))?;
        let advice = "if a value holds the separator, put it in quotes";
        Some(
            row.error(
                place,
                format!("{} has no column in the header, and is not read; {advice}", crate::text::quoted(text)),
            )
            .to_string(),
        )
    }
}
