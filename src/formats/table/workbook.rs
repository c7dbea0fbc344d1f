//! Tables from `.xlsx` workbooks.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::cells::{Purpose, Table};
use crate::error::{Error, Origin};
use crate::formats::source::{MAX_FILE, Source};
use crate::text::{key, list, quoted, suggestion};

pub(super) struct Workbook<'a> {
    book: Xlsx<Cursor<&'a [u8]>>,
    origin: Origin,
}

fn damaged(origin: &Origin, error: impl std::fmt::Display) -> Error {
    let causes = "it may be cut off, protected by a password or of another kind";
    origin.error(format!("cannot be read as a workbook ({error}); {causes}: open it and save it again as .xlsx"))
}

/// Whether the parts unpack to no more than the limit. The sizes that they state need not be true.
fn within_limit(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        if part.size() > MAX_FILE - unpacked {
            return Ok(false);
        }
        unpacked += io::copy(&mut part.take(MAX_FILE + 1 - unpacked), &mut io::sink())?;
        if unpacked > MAX_FILE {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<'a> Workbook<'a> {
    pub fn open(source: &'a Source) -> Result<Self, Error> {
        let (bytes, origin) = (&source.bytes[..], source.origin());
        if !within_limit(bytes).map_err(|error| damaged(&origin, error))? {
            return Err(origin.error(format!("unpacked, the workbook is past the limit of {} MB", MAX_FILE >> 20)));
        }
        Ok(Self { book: Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(&origin, error))?, origin })
    }

    pub fn used_sheets(&mut self) -> Vec<String> {
        let sheets = self.book.sheets_metadata().iter();
        let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
        let mut names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
        // A sheet that cannot be read is kept, so that reading it reports why.
        names.retain(|name| {
            let Ok(mut cells) = self.book.worksheet_cells_reader(name) else { return true };
            std::iter::from_fn(|| cells.next_cell().transpose())
                .any(|cell| !cell.is_ok_and(|cell| *cell.get_value() == DataRef::Empty))
        });
        names
    }

    fn choose(&mut self, wanted: Option<&str>) -> Result<String, Error> {
        if let Some(wanted) = wanted {
            let names = self.book.sheet_names();
            let unknown =
                || format!("has no sheet {wanted:?}; {}", suggestion(wanted, names.iter().map(String::as_str)));
            let found =
                names.iter().find(|name| *name == wanted).or(names.iter().find(|name| key(name) == key(wanted)));
            return found.cloned().ok_or_else(|| self.origin.error(unknown()));
        }
        match &self.used_sheets()[..] {
            [] => Err(self.origin.error("every sheet of the workbook is empty")),
            [only] => Ok(only.clone()),
            several => Err(self.origin.error(format!(
                "has the sheets {}: choose one with --sheet, or with sheet = \"…\" in event.toml",
                list(several.iter().map(|name| quoted(name)), 30)
            ))),
        }
    }

    pub fn table(mut self, sheet: Option<&str>, purpose: Purpose) -> Result<Table, Error> {
        let name = self.choose(sheet)?;
        let origin = Origin { sheet: Some(name.clone()), ..self.origin };
        let mut table = Table::new(origin.clone(), purpose);
        // Cells are streamed, since the library's ranges are dense: two far-apart cells would fill the memory.
        let mut cells = self.book.worksheet_cells_reader(&name).map_err(|error| damaged(&origin, error))?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|error| damaged(&origin, error))? {
            let (y, x) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            table.push(y, x, y + 1, &shown(cell.get_value(), cells.styles().get(style)))?;
        }
        drop(cells);
        for range in self.book.merge_cells_by_sheet_name(&name).map_err(|error| damaged(&origin, error))? {
            let span = |first: u32, last: u32| first.min(last) as usize..first.max(last) as usize + 1;
            table.merged.push((span(range.start.0, range.end.0), span(range.start.1, range.end.1)));
        }
        Ok(table)
    }
}

/// A cell as its spreadsheet shows it. An id such as 007 is often the number 7 in the format `000`.
fn shown(value: &DataRef, style: Option<&Style>) -> String {
    if let DataRef::DateTime(time) = value {
        return match time.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
        };
    }
    let text = Data::from(value.clone()).to_string();
    let format = style.and_then(|style| style.number_format.as_ref()).map_or("", |format| &format.format_code);
    let is_whole =
        matches!(value, DataRef::Int(_) | DataRef::Float(_)) && text.bytes().all(|digit| digit.is_ascii_digit());
    if is_whole && format.bytes().all(|mark| mark == b'0') {
        format!("{text:0>0$}", format.len().min(32))
    } else {
        text
    }
}
