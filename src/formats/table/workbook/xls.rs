//! `.xls` workbooks. `calamine` gives the values; their formats and the hidden rows are read from the BIFF records.

use std::io::{self, Cursor, Read};

use calamine::Reader;
use rustc_hash::FxHashMap;

use super::book::{Book, Hiding, add_merged, damaged, shown_sheets};
use super::formatting::Format;
use crate::error::Error;
use crate::formats::source::{MAX_FILE, Source};
use crate::formats::table::cells::Table;

/// The kinds of record, as [MS-XLS] names them.
mod record {
    pub const BOF: usize = 0x0809;
    pub const EOF: usize = 0x000A;
    pub const BOUND_SHEET: usize = 0x0085;
    pub const FORMAT: usize = 0x041E;
    pub const XF: usize = 0x00E0;
    pub const ROW: usize = 0x0208;
    pub const COL_INFO: usize = 0x007D;
    pub const NUMBER: usize = 0x0203;
    pub const RK: usize = 0x027E;
    pub const MUL_RK: usize = 0x00BD;
    pub const FORMULA: usize = 0x0006;
    pub const LABEL_SST: usize = 0x00FD;
}

pub struct Xls<'a> {
    book: calamine::Xls<Cursor<&'a [u8]>>,
    stream: Vec<u8>,
}

/// The 16-bit number at an offset; 0 past the end.
fn word(data: &[u8], at: usize) -> usize {
    data.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into())
}

/// Each record's kind and data, up to the end of the substream that starts here. A chart's is nested in its sheet's.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let (kind, (data, rest)) = (word(stream, 0), stream.get(4..)?.split_at_checked(word(stream, 2))?);
        depth += i32::from(kind == record::BOF) - i32::from(kind == record::EOF);
        stream = rest;
        (depth > 0).then_some((depth, kind, data))
    })
    .filter_map(|(depth, kind, data)| (depth == 1).then_some((kind, data)))
}

/// A format's code, which from Excel 97 on has a flag for two bytes a character.
fn format_code(data: &[u8], is_excel_97: bool) -> String {
    let (is_wide, text) = if is_excel_97 { (word(data, 4) & 1 == 1, data.get(5..)) } else { (false, data.get(3..)) };
    let units = text.unwrap_or_default().chunks_exact(1 + usize::from(is_wide));
    String::from_utf16_lossy(
        &units.map(|unit| u16::from_le_bytes([unit[0], *unit.get(1).unwrap_or(&0)])).collect::<Vec<_>>(),
    )
}

impl<'a> Xls<'a> {
    pub fn open(source: &'a Source) -> Result<Self, Error> {
        let read_stream = || -> io::Result<Vec<u8>> {
            let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(&source.bytes))?, Vec::new());
            let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
            file.open_stream(name)?.take(MAX_FILE).read_to_end(&mut stream)?;
            Ok(stream)
        };
        let stream = read_stream().map_err(|cause| damaged(&source.origin(), cause))?;
        let book =
            calamine::Xls::new(Cursor::new(&source.bytes[..])).map_err(|cause| damaged(&source.origin(), cause))?;
        Ok(Self { book, stream })
    }

    /// The number format of each of the workbook's styles.
    fn formats(&self) -> Vec<Format> {
        let of_kind = |wanted| records(&self.stream).filter(move |&(kind, _)| kind == wanted).map(|(_, data)| data);
        let is_excel_97 = of_kind(record::BOF).any(|data| word(data, 0) >= 0x0600);
        let codes: FxHashMap<usize, String> =
            of_kind(record::FORMAT).map(|data| (word(data, 0), format_code(data, is_excel_97))).collect();
        let format = |id: usize| {
            let code = codes.get(&id).map(String::as_str).or(ssfmt::format_code_from_id(id as u32));
            Format::new(Some(id as u32), code.unwrap_or_default(), self.book.has_1904_epoch())
        };
        of_kind(record::XF).map(|data| format(word(data, 2))).collect()
    }

    /// Each cell's style, and what is hidden.
    fn layout(&self, sheet: &str) -> (FxHashMap<(usize, usize), usize>, Hiding) {
        let (mut styles, mut hiding) = (FxHashMap::default(), Hiding::default());
        let starts = records(&self.stream).filter(|&(kind, _)| kind == record::BOUND_SHEET);
        let start = starts
            .zip(self.sheets())
            .find(|(_, name)| name == sheet)
            .map(|((_, data), _)| word(data, 0) | word(data, 2) << 16);
        for (kind, data) in records(start.and_then(|start| self.stream.get(start..)).unwrap_or_default()) {
            let (first, second) = (word(data, 0), word(data, 2));
            match kind {
                record::NUMBER | record::RK | record::FORMULA | record::LABEL_SST => {
                    styles.extend([((first, second), word(data, 4))]);
                }
                record::MUL_RK => {
                    let cells = data.get(4..).unwrap_or_default().chunks_exact(6).zip(second..);
                    styles.extend(cells.map(|(cell, x)| ((first, x), word(cell, 0))));
                }
                record::ROW if word(data, 12) & 0x20 != 0 => hiding.rows.extend([first]),
                record::COL_INFO if word(data, 8) & 1 != 0 => hiding.columns.push(first..second + 1),
                _ => {}
            }
        }
        (styles, hiding)
    }
}

impl Book for Xls<'_> {
    fn sheets(&self) -> Vec<String> {
        self.book.sheet_names()
    }

    fn used_sheets(&mut self) -> Vec<String> {
        let mut names = shown_sheets(self.book.sheets_metadata());
        names.retain(|name| self.book.worksheet_range(name).map_or(true, |cells| cells.used_cells().next().is_some()));
        names
    }

    fn fill(&mut self, sheet: &str, table: &mut Table) -> Result<(), Error> {
        let (formats, (styles, hiding), plain) = (self.formats(), self.layout(sheet), Format::default());
        let cells = self.book.worksheet_range(sheet).map_err(|cause| damaged(&table.origin, cause))?;
        let (top, left) = cells.start().unwrap_or_default();
        for (down, across, value) in cells.used_cells() {
            let (y, x) = (top as usize + down, left as usize + across);
            let format = styles.get(&(y, x)).and_then(|&style| formats.get(style)).unwrap_or(&plain);
            table.push_shown(y, x, y + 1, &format.show(value), hiding.at(y, x))?;
        }
        let merged = self.book.merge_cells_by_sheet_name(sheet).map_err(|cause| damaged(&table.origin, cause))?;
        add_merged(table, &merged);
        Ok(())
    }
}
