//! Tables from text files and workbooks. Rooms, rosters and plans are all read through these.

mod cells;
mod delimited;
mod flaw;
mod header;
mod kind;
mod listing;
mod separator;
mod side_by_side;
mod teams;
mod unread;
mod workbook;
mod writer;

pub use cells::{MAX_PEOPLE, Purpose, Row, Table, TableOptions, colours_advice};
pub use delimited::parse;
pub use flaw::{flaw, id_flaw};
pub use kind::{Kind, is_json};
pub use listing::Listing;
pub use separator::choose as separator_of;
pub use teams::{TsvTeam, is_tsv, tsv_teams};
pub use unread::hidden_answers;
pub use writer::{Csv, unguard};

use super::source::Source;
use crate::error::Error;

pub fn read(source: &Source, options: &TableOptions, purpose: Purpose) -> Result<Table, Error> {
    let kind = Kind::of(source)?;
    if kind.is_workbook() {
        return workbook::table(source, kind, options, purpose);
    }
    let (text, table) = (text(source, options)?, Table::new(source.origin(), purpose, options));
    match purpose {
        Purpose::People if kind == Kind::Json || is_json(&text) => teams::from_json(&text, table),
        Purpose::People if teams::is_tsv(&text) => teams::from_tsv(&text, table),
        Purpose::People | Purpose::Room => parse(&text, table, options.separator),
    }
}

/// The sheets of a workbook that are shown and hold something; none for any other file.
pub fn sheet_names(source: &Source) -> Result<Vec<String>, Error> {
    let kind = Kind::of(source)?;
    if kind.is_workbook() { workbook::used_sheets(source, kind) } else { Ok(Vec::new()) }
}

/// The text of a file that is not a workbook.
pub fn text(source: &Source, options: &TableOptions) -> Result<String, Error> {
    if let Some(sheet) = &options.sheet {
        return Err(source.origin().error(format!("the sheet {sheet:?} is asked for, but only a workbook has sheets")));
    }
    let text = source.text(options.charset)?;
    kind::refuse_markup(source, &text)?;
    Ok(text)
}
