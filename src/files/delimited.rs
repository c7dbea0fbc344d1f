//! Tables as text with commas, semicolons or tabs.

use std::borrow::Cow;
use std::io::Read;

use csv::StringRecord;

use super::Fault;
use super::table::Table;
use super::text::line_ends;

/// A last line that no text can hold. If it does not come back as a row, an open quote swallowed it.
const END: &str = "\n\0";

fn reader(text: &str, separator: u8) -> csv::Reader<impl Read> {
    let source = text.as_bytes().chain(END.as_bytes());
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// Whichever separator splits the text into the most cells.
fn separator(text: &str) -> u8 {
    let present: Vec<u8> = b",;\t".iter().copied().filter(|mark| text.as_bytes().contains(mark)).collect();
    let cells = |&separator: &u8| {
        let (mut reader, mut record, mut cells) = (reader(text, separator), StringRecord::new(), 0);
        while let Ok(true) = reader.read_record(&mut record) {
            cells += record.len();
        }
        cells
    };
    if let [only] = present[..] { only } else { present.into_iter().max_by_key(cells).unwrap_or(b',') }
}

pub(super) fn fill(table: &mut Table, text: &str) -> Result<(), Fault> {
    let mut reader = reader(text, separator(text));
    let mut record = StringRecord::new();
    // The reader skips empty lines and miscounts the others, so lines are worked out from its byte positions.
    let (mut start, mut line, mut quoted_lines) = (0, 1, 0);
    loop {
        let from = (reader.position().byte() as usize).min(text.len());
        let more = reader.read_record(&mut record).map_err(|error| table.origin.fault_on(line, error))?;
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
                    return Err(table.origin.fault_at(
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
pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    /// For a file. The byte-order mark tells Excel that it is UTF-8.
    pub fn for_file() -> Self {
        Self(csv::Writer::from_writer("\u{feff}".into()))
    }

    pub fn for_output() -> Self {
        Self(csv::Writer::from_writer(Vec::new()))
    }

    pub fn row<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>) {
        let guard = |field: &'a str| {
            if looks_like_formula(field) {
                Cow::Owned(format!("'{field}").into_bytes())
            } else {
                Cow::Borrowed(field.as_bytes())
            }
        };
        self.0.write_record(fields.into_iter().map(guard)).expect("rows are of one length, and go to memory");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("rows go to memory")
    }
}
