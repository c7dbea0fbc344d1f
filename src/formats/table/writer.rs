//! CSV in which users' text stays text, even in a spreadsheet.

use std::borrow::Cow;

/// Whether a spreadsheet would take the field for a formula, now or once its leading quotes are dropped.
fn looks_like_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn guard(field: &str) -> Cow<'_, [u8]> {
    if looks_like_formula(field) { format!("'{field}").into_bytes().into() } else { field.as_bytes().into() }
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
    fn formulas_are_guarded_and_only_a_row_with_another_separator_is_all_quoted() {
        let mut csv = Csv::for_file();
        csv.row(["a", "b,c", "=1", "'-2"]);
        csv.row(["a", "b;c"]);
        csv.row(["a", ""]);
        assert_eq!(csv.into_bytes(), "\u{feff}a,\"b,c\",'=1,''-2\n\"a\",\"b;c\"\na,\n".as_bytes());
    }
}
