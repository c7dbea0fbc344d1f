//! Tables as text with commas, semicolons or tabs.

use std::borrow::Cow;
use std::io::Read;

use csv::StringRecord;

use super::encoding::line_ends;
use super::table::Table;
use crate::error::Error;

/// A last line that no text can hold. If it does not come back as a row, an open quote swallowed it.
const END: &str = "\n\0";

/// Whichever separator splits the text into the most cells. Those in a quoted cell split nothing.
fn separator(text: &str) -> u8 {
    const SEPARATORS: [u8; 3] = *b",;\t";
    let (mut counts, mut quoted, mut before) = ([0_usize; 256], false, b'\n');
    for mark in text.bytes() {
        let starts_cell = || SEPARATORS.contains(&before) || b"\r\n\"".contains(&before);
        quoted ^= mark == b'"' && (quoted || starts_cell());
        counts[usize::from(mark)] += usize::from(!quoted);
        before = mark;
    }
    SEPARATORS.into_iter().rev().max_by_key(|&mark| counts[usize::from(mark)]).unwrap_or(b',')
}

pub(super) fn fill(table: &mut Table, text: &str) -> Result<(), Error> {
    let source = text.as_bytes().chain(END.as_bytes());
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator(text)).has_headers(false).flexible(true).from_reader(source);
    let mut record = StringRecord::new();
    // The reader skips empty lines and miscounts the others, so lines are worked out from its byte positions.
    let (mut start, mut line, mut quoted_lines) = (0, 1, 0);
    loop {
        let from = (reader.position().byte() as usize).min(text.len());
        let more = reader.read_record(&mut record).map_err(|error| table.origin.error_on(line, error))?;
        let raw = text[from..(reader.position().byte() as usize).min(text.len())].trim_start_matches(['\r', '\n']);
        let next_start = (reader.position().byte() as usize).min(text.len()) - raw.len();
        line += line_ends(&text.as_bytes()[start..next_start]);
        start = next_start;
        let y = line - 1 - quoted_lines;
        if !more || record.as_slice() == "\0" {
            return table.stretch(y, 0, line);
        }
        table.stretch(y + 1, record.len(), line)?;
        for (x, cell) in record.iter().enumerate() {
            if cell.contains(['\n', '\r']) {
                // The opening quote of a later cell can pass for the missing one, and hide the rows between.
                if !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\""))) {
                    return Err(table.origin.error_at(
                        line,
                        x + 1,
                        "found a quote (\") that never closes: close or remove it",
                    ));
                }
                quoted_lines += line_ends(cell.as_bytes());
            }
            table.push(y, x, line, cell)?;
        }
    }
}

/// Whether a spreadsheet would take the field for a formula, now or once its leading quotes are dropped.
fn looks_like_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// A field of a file that hallplan wrote, as it was before it was guarded.
pub fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(field)
}

/// Rows of CSV in which users' text stays text.
pub struct Csv(Vec<u8>);

impl Csv {
    /// For a file. The byte-order mark tells Excel that it is UTF-8.
    pub fn for_file() -> Self {
        Self("\u{feff}".into())
    }

    pub fn for_output() -> Self {
        Self(Vec::new())
    }

    pub fn row<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>) {
        let guard = |field: &'a str| {
            if looks_like_formula(field) {
                Cow::Owned(format!("'{field}").into_bytes())
            } else {
                Cow::Borrowed(field.as_bytes())
            }
        };
        let fields: Vec<_> = fields.into_iter().map(guard).collect();
        // Unquoted, the other separators could outnumber the commas when the file is read again.
        let has_others = fields.iter().any(|field| field.contains(&b';') || field.contains(&b'\t'));
        let style = if has_others { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).quote_style(style).from_writer(&mut self.0);
        writer.write_record(fields).expect("the row goes to memory");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}
