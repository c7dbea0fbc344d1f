//! CSV in which users' text stays text, even in a spreadsheet.

use std::borrow::Cow;

/// Whether a spreadsheet would take the field for a formula, now or once its leading quotes are dropped.
fn looks_like_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Whether the field needs neither quotes nor a guard.
fn is_plain(field: &str) -> bool {
    !field.bytes().any(|mark| matches!(mark, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) && !looks_like_formula(field)
}

/// A field of a file that hallplan wrote, as it was before it was guarded.
pub fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(field)
}

pub struct Csv(Vec<u8>);

impl Csv {
    /// For a file. The byte-order mark tells Excel that it is UTF-8.
    pub fn for_file() -> Self {
        Self("\u{feff}".into())
    }

    pub fn for_output() -> Self {
        Self(Vec::new())
    }

    pub fn row<'a>(&mut self, fields: impl IntoIterator<Item = &'a str, IntoIter: Clone>) {
        let fields = fields.into_iter();
        // Setting a writer up costs far more than a row that needs no quotes.
        if fields.clone().nth(1).is_none() || !fields.clone().all(is_plain) {
            return self.quoted_row(fields);
        }
        for field in fields {
            self.0.extend_from_slice(field.as_bytes());
            self.0.push(b',');
        }
        self.0.pop();
        self.0.push(b'\n');
    }

    fn quoted_row<'a>(&mut self, fields: impl Iterator<Item = &'a str> + Clone) {
        let guard = |field: &'a str| {
            if looks_like_formula(field) {
                Cow::Owned(format!("'{field}").into_bytes())
            } else {
                Cow::Borrowed(field.as_bytes())
            }
        };
        // Unquoted, the other separators could outnumber the commas when the file is read again.
        let has_separator = fields.clone().any(|field| field.contains([';', '\t']));
        let style = if has_separator { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).quote_style(style).from_writer(&mut self.0);
        writer.write_record(fields.map(guard)).expect("the row goes to memory");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::Csv;

    #[test]
    fn a_row_is_written_as_the_library_writes_it() {
        let mut rng = fastrand::Rng::with_seed(18);
        for _ in 0..500 {
            let mut field = |_| {
                (0..rng.usize(..3)).map(|_| rng.choice("aé 1#,\"\n".chars().collect::<Vec<_>>()).unwrap()).collect()
            };
            let fields: Vec<String> = (0..3).map(&mut field).collect();
            let fields = &fields[..rng.usize(1..4)];
            let (mut own, mut library) = (Csv::for_output(), csv::Writer::from_writer(Vec::new()));
            own.row(fields.iter().map(String::as_str));
            library.write_record(fields).unwrap();
            assert_eq!(own.into_bytes(), library.into_inner().unwrap());
        }
    }

    #[test]
    fn no_row_that_needs_quotes_or_a_guard_passes_for_plain() {
        let (mut rng, marks) = (fastrand::Rng::with_seed(18), "aé 1#,;\t='\"\r\n".chars().collect::<Vec<_>>());
        for _ in 0..2000 {
            let mut field = |_| (0..rng.usize(..3)).map(|_| rng.choice(&marks).unwrap()).collect();
            let fields: Vec<String> = (0..3).map(&mut field).collect();
            let fields = &fields[..rng.usize(1..4)];
            let (mut own, mut quoted) = (Csv::for_output(), Csv::for_output());
            own.row(fields.iter().map(String::as_str));
            quoted.quoted_row(fields.iter().map(String::as_str));
            assert_eq!(own.into_bytes(), quoted.into_bytes());
        }
    }
}
