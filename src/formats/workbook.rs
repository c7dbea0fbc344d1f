//! Writes a workbook whose sheets have one header, and in which users' text stays text.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use rust_xlsxwriter::{Format, Worksheet, XlsxError};
use rustc_hash::FxHashSet;

use super::panics::caught;
use crate::text::key;

/// The most characters that a cell can hold.
const CELL: usize = 32_767;
/// A longer sheet waits in a temporary file. Not all can, since a program may have only a few hundred files open.
const MOST_ROWS_IN_MEMORY: usize = 10_000;

pub struct Workbook<'a, T, F> {
    pub header: &'a [String],
    /// Each with the name that it should have.
    pub sheets: Vec<(&'a str, &'a [T])>,
    /// Gives a row's cells.
    pub cells: F,
    pub footer: &'a str,
}

impl<'a, T, F: Fn(&'a T) -> I, I: Iterator<Item = &'a str>> Workbook<'a, T, F> {
    /// Long sheets wait in nameless files in the folder `scratch`, if there is one.
    pub fn write(&self, scratch: Option<&Path>, file: impl Write + Send) -> io::Result<()> {
        let waits = |rows: &[T]| scratch.is_some() && rows.len() > MOST_ROWS_IN_MEMORY;
        let build = || {
            let (mut book, mut names) = (rust_xlsxwriter::Workbook::new(), FxHashSet::default());
            if let Some(scratch) = scratch.filter(|_| self.sheets.iter().any(|(_, rows)| waits(rows))) {
                book.set_tempdir(scratch)?;
            }
            for &(name, rows) in &self.sheets {
                let sheet = if waits(rows) { book.add_worksheet_with_constant_memory()? } else { book.add_worksheet() };
                self.fill(sheet, &sheet_name(name, &mut names), rows)?;
            }
            book.save_to_writer(file)
        };
        let failure = |cause: &dyn Display| io::Error::other(format!("the workbook cannot be made: {cause}"));
        // The library panics if it cannot write to such a file.
        let outcome = caught(build).ok_or_else(|| failure(&"the disk may be full"))?;
        outcome.map_err(|error| failure(&error))
    }

    fn fill(&self, sheet: &mut Worksheet, name: &str, rows: &'a [T]) -> Result<(), XlsxError> {
        let (text, bold) =
            (Format::new().set_num_format("@"), Format::new().set_bold().set_background_color("#E8E7E2"));
        for ((column, title), width) in (0..=u16::MAX).zip(self.header).zip(self.widths(rows)) {
            sheet
                .set_column_width(column, width.min(48) as f64 + 2.0)?
                .set_column_format(column, &text)?
                .write_string_with_format(0, column, title, &bold)?;
        }
        for (line, row) in (1..).zip(rows) {
            for (column, value) in (0..=u16::MAX).zip((self.cells)(row)).filter(|(_, value)| !value.is_empty()) {
                sheet.write_string(line, column, &value[..value.floor_char_boundary(CELL)])?;
            }
        }
        sheet.set_name(name)?.set_freeze_panes(1, 0)?;
        sheet.autofilter(0, 0, rows.len() as u32, self.header.len() as u16 - 1)?;
        sheet.set_repeat_rows(0, 0)?.set_footer(format!("&L&A&R{}", self.footer));
        Ok(())
    }

    /// Of each column, in characters. A title has the filter's button beside it.
    fn widths(&self, rows: &'a [T]) -> Vec<usize> {
        let mut widths: Vec<usize> = self.header.iter().map(|title| title.chars().count() + 2).collect();
        for row in rows {
            for (width, value) in widths.iter_mut().zip((self.cells)(row)) {
                *width = value.chars().count().max(*width);
            }
        }
        widths
    }
}

/// A name that Excel allows and that no other sheet has.
fn sheet_name(wanted: &str, taken: &mut FxHashSet<String>) -> String {
    let allowed = wanted.replace(['[', ']', ':', '*', '?', '/', '\\'], " ");
    // Excel keeps this one for itself.
    taken.insert("history".to_owned());
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!(" ({copy})") };
        let mut room = 31 - suffix.len();
        let start: String = allowed
            .chars()
            .take_while(|mark| room.checked_sub(mark.len_utf16()).map(|left| room = left).is_some())
            .collect();
        let name = Some(start.trim_matches(['\'', ' '])).filter(|name| !name.is_empty()).unwrap_or("Sheet").to_owned()
            + &suffix;
        if taken.insert(key(&name)) {
            return name;
        }
        copy += 1;
    }
}
