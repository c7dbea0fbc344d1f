//! CSV in which users' text stays text, even in a spreadsheet.

use std::borrow::Cow;

/// Whether a spreadsheet would take the field for a formula, now or once its leading quotes are dropped.
fn looks_like_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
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

    pub fn row<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>) {
        let guard = |field: &'a str| {
            if looks_like_formula(field) {
                Cow::Owned(format!("'{field}").into_bytes())
            } else {
                Cow::Borrowed(field.as_bytes())
            }
        };
        let fields: Vec<_> = fields.into_iter().map(guard).collect();
        let has = |marks: &[u8]| fields.iter().any(|field| field.iter().any(|mark| marks.contains(mark)));
        // Setting a writer up costs far more than a row that needs no quotes.
        if fields.len() > 1 && !has(b",;\t\"\r\n") {
            self.0.extend(fields.join(&b','));
            return self.0.push(b'\n');
        }
        // Unquoted, the other separators could outnumber the commas when the file is read again.
        let style = if has(b";\t") { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().buffer_capacity(256).quote_style(style).from_writer(&mut self.0);
        writer.write_record(fields).expect("the row goes to memory");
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
}
