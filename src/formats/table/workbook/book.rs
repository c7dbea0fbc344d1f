//! What the three kinds of workbook have in common.

use std::ops::Range;

use calamine::{Dimensions, Sheet, SheetType, SheetVisible};
use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::formats::table::cells::{Hidden, Table};
use crate::message::Origin;

pub trait Book {
    fn sheets(&self) -> Vec<String>;

    /// Those that are shown and hold something. One that cannot be read is kept, so that reading it reports why.
    fn used_sheets(&mut self) -> Vec<String>;

    fn fill(&mut self, sheet: &str, table: &mut Table) -> Result<(), Error>;
}

/// A sheet's hidden rows and columns, from 0.
#[derive(Default)]
pub struct Hiding {
    pub rows: FxHashSet<usize>,
    pub columns: Vec<Range<usize>>,
}

impl Hiding {
    pub fn at(&self, y: usize, x: usize) -> Hidden {
        Hidden { row: self.rows.contains(&y), column: self.columns.iter().any(|columns| columns.contains(&x)) }
    }
}

pub fn damaged(origin: &Origin, cause: impl std::fmt::Display) -> Error {
    let causes = "it may be cut off, protected by a password or of another kind";
    origin.error(format!("cannot be read as a workbook ({cause}); {causes}: open it and save it again as .xlsx"))
}

pub fn shown_sheets(sheets: &[Sheet]) -> Vec<String> {
    let shown =
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    shown.map(|sheet| sheet.name.clone()).collect()
}

pub fn add_merged(table: &mut Table, ranges: &[Dimensions]) {
    let span = |first: u32, last: u32| first.min(last) as usize..first.max(last) as usize + 1;
    table
        .merged
        .extend(ranges.iter().map(|range| (span(range.start.0, range.end.0), span(range.start.1, range.end.1))));
}
