//! Tables from workbooks, with each cell as its spreadsheet shows it.

mod archive;
mod book;
mod format_code;
mod formatting;
mod ods;
mod xls;
mod xlsx;

use book::{Book, damaged};

use super::cells::{Purpose, Table, TableOptions};
use super::kind::Kind;
use crate::error::Error;
use crate::formats::panics::caught;
use crate::formats::source::Source;
use crate::message::{Key, Message, Origin, message};
use crate::text::{key, list, quoted, suggestion};

/// Opens a workbook and reads from it. The libraries may panic on one that is damaged.
fn with_book<T>(source: &Source, kind: Kind, read: impl FnOnce(&mut dyn Book) -> Result<T, Error>) -> Result<T, Error> {
    let outcome = caught(|| match kind {
        Kind::Xls => read(&mut xls::Xls::open(source)?),
        Kind::Ods => read(&mut ods::Ods::open(source)?),
        Kind::Xlsx | Kind::Text | Kind::Json => read(&mut xlsx::Xlsx::open(source)?),
    });
    outcome.unwrap_or_else(|| Err(damaged(&source.origin(), "part of it makes no sense")))
}

pub fn used_sheets(source: &Source, kind: Kind) -> Result<Vec<String>, Error> {
    with_book(source, kind, |book| Ok(book.used_sheets()))
}

pub fn table(source: &Source, kind: Kind, options: &TableOptions, purpose: Purpose) -> Result<Table, Error> {
    with_book(source, kind, |book| {
        let name = choose(book, options.sheet.as_deref(), purpose).map_err(|message| source.origin().error(message))?;
        let mut table = Table::new(Origin { sheet: Some(name.clone()), ..source.origin() }, purpose, options);
        book.fill(&name, &mut table).map(|()| table)
    })
}

fn choose(book: &mut dyn Book, wanted: Option<&str>, purpose: Purpose) -> Result<String, Message> {
    if let Some(wanted) = wanted {
        let names = book.sheets();
        let found = names.iter().find(|name| *name == wanted).or(names.iter().find(|name| key(name) == key(wanted)));
        let unknown = || message!("has no sheet {wanted:?}; {}", suggestion(wanted, names.iter().map(String::as_str)));
        return found.cloned().ok_or_else(unknown);
    }
    match (&book.used_sheets()[..], purpose) {
        ([], Purpose::People) => Err("every sheet of the workbook is empty".into()),
        ([], Purpose::Room) => Err(message!("no cell of the workbook holds text; {}", super::cells::colours_advice())),
        ([only], _) => Ok(only.clone()),
        (several, _) => Err(message!(
            "has the sheets {}: save the one that you mean as a file of its own{}",
            list(several.iter().map(|name| quoted(name)), 30),
            Key::Sheet.or_name(&several[0])
        )),
    }
}
