//! Several lists that stand beside each other on one sheet.

use super::cells::{Purpose, Table, TableOptions};
use super::listing::Listing;
use crate::error::Error;
use crate::formats::words::{Phrase, WORDS};

/// The columns of lists that have one column each: its values, and its header.
const OF_ONE_COLUMN: [&str; 2] = ["Person", "List"];

impl Listing<'_> {
    /// All but those whose header says that they count the rows.
    pub fn uncounted(&self) -> Vec<usize> {
        let is_count = |name: &str| WORDS.headers.counter.has(&Phrase::of_header(name));
        (0..self.columns.len()).filter(|&column| !is_count(&self.columns[column])).collect()
    }

    /// One list under the other, with the first one's header. Each has `width` columns.
    pub fn stacked(&self, width: usize) -> Result<Table, Error> {
        let (columns, origin) = (self.uncounted(), &self.table.origin);
        if width == 0 || !columns.len().is_multiple_of(width) {
            let message = format!("its {} columns are not lists of {width} side by side", columns.len());
            return Err(origin.error_on(self.header.line(), message));
        }
        let mut table = Table::new(origin.clone(), Purpose::People, &TableOptions::default());
        (table.hidden_lines, table.skips_hidden) = (self.table.hidden_lines.clone(), self.table.skips_hidden);
        let mut add = |y: usize, line: usize, cells: &[&str]| {
            cells.iter().enumerate().try_for_each(|(x, text)| table.push(y, x, line, text))
        };
        let header: Vec<&str> = columns.iter().take(width).map(|&column| self.columns[column].as_str()).collect();
        add(0, self.header.line(), if width == 1 { &OF_ONE_COLUMN } else { &header })?;
        for ((list, row), y) in columns.chunks(width).flat_map(|list| self.rows().map(move |row| (list, row))).zip(1..)
        {
            let mut cells: Vec<&str> = list.iter().map(|&column| self.get(row, column)).collect();
            cells.extend((width == 1 && !cells[0].is_empty()).then(|| self.columns[list[0]].as_str()));
            add(y, row.line(), &cells)?;
        }
        Ok(table)
    }
}
