//! Tables from CSV, TSV and workbook files. Rooms, rosters and plans are all read through these.

mod cells;
mod delimited;
mod listing;
mod workbook;
mod writer;

pub use cells::{MAX_PEOPLE, Purpose, Row, Table};
pub use delimited::parse;
pub use listing::Listing;
use workbook::Workbook;
pub use writer::{Csv, unguard};

use super::encoding::Charset;
use super::source::{Source, has_ending, is_workbook};
use crate::error::Error;

pub fn read(source: &Source, sheet: Option<&str>, charset: Charset, purpose: Purpose) -> Result<Table, Error> {
    if is_workbook(&source.path) {
        Workbook::open(source)?.table(sheet, purpose)
    } else {
        parse(&text(source, sheet, charset)?, source.origin(), purpose)
    }
}

/// The sheets of a workbook that are shown and hold something; none for any other file.
pub fn sheet_names(source: &Source) -> Result<Vec<String>, Error> {
    Ok(if is_workbook(&source.path) { Workbook::open(source)?.used_sheets() } else { Vec::new() })
}

/// The text of a file that is not a workbook.
pub fn text(source: &Source, sheet: Option<&str>, charset: Charset) -> Result<String, Error> {
    let origin = source.origin();
    if has_ending(&source.path, &["xls", "ods", "xlsb", "numbers"]) {
        let advice = "open it in your spreadsheet program, and choose File, Save As, Excel Workbook (.xlsx)";
        return Err(origin.error(format!("this kind of workbook cannot be read: {advice}")));
    }
    if let Some(sheet) = sheet {
        return Err(origin.error(format!("the sheet {sheet:?} is asked for, but only an .xlsx workbook has sheets")));
    }
    if source.bytes.starts_with(b"PK\x03\x04") {
        return Err(origin.error("this looks like a workbook, not text: give it the ending .xlsx"));
    }
    source.text(charset)
}
