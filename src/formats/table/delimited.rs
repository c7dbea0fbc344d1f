//! Tables as text with commas, semicolons or tabs.

use std::io::Read;

use csv::StringRecord;

use super::cells::{Purpose, Table};
use crate::error::{Error, Origin};
use crate::formats::encoding::line_ends;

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

pub fn parse(text: &str, origin: Origin, purpose: Purpose) -> Result<Table, Error> {
    let mut table = Table::new(origin, purpose);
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
            return table.stretch(y, 0, line).map(|()| table);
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
