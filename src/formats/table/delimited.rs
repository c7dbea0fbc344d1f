//! Tables as text with commas, semicolons or tabs.

use std::io::Read;

use csv::StringRecord;

use super::cells::{Hidden, Shown, Table};
use super::separator;
use crate::error::Error;
use crate::formats::encoding::line_ends;

/// A last line that no text can hold. If it does not come back as a row, an open quote swallowed it.
const END: &str = "\n\0";

/// Fills an empty table.
pub fn parse(text: &str, mut table: Table, separator: Option<u8>) -> Result<Table, Error> {
    let (declared, text) = separator::declared(text).map_or((None, text), |(mark, rest)| (Some(mark), rest));
    let separator = separator.or(declared).unwrap_or_else(|| separator::choose(text, table.purpose));
    let source = text.as_bytes().chain(END.as_bytes());
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source);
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
            // Exports write ="007" so that a spreadsheet keeps the zeros.
            match cell
                .trim()
                .strip_prefix("=\"")
                .and_then(|rest| rest.strip_suffix('"'))
                .filter(|text| !text.contains('"'))
            {
                Some("") => {}
                Some(text) => {
                    table.push_shown(y, x, line, &Shown::new(text.to_owned(), cell.to_owned()), Hidden::default())?;
                }
                None => table.push(y, x, line, cell)?,
            }
        }
    }
}
