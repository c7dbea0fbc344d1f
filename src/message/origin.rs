//! Where something was read from.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::room::letters;

/// A file, and in a workbook the sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Origin {
    pub file: String,
    pub sheet: Option<String>,
}

/// Lines and columns count from 1. What belongs to no file has an empty origin.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Location {
    #[serde(flatten)]
    pub origin: Origin,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Origin {
    pub fn of(path: &Path) -> Self {
        let file = if path == "-" {
            "standard input".into()
        } else {
            path.strip_prefix(".").unwrap_or(path).to_string_lossy()
        };
        Self { file: file.into_owned(), sheet: None }
    }

    /// Without its folder.
    pub fn file_name(&self) -> &str {
        Path::new(&self.file).file_name().and_then(OsStr::to_str).unwrap_or_default()
    }

    /// The same without its ending.
    pub fn file_stem(&self) -> &str {
        Path::new(&self.file).file_stem().and_then(OsStr::to_str).unwrap_or_default()
    }

    /// A place in the words of the program that the user has the file open in.
    pub fn place(&self, line: usize, column: Option<usize>) -> String {
        match (&self.sheet, column) {
            (Some(_), Some(column)) => format!("cell {}{line}", letters(column - 1)),
            (Some(_), None) => format!("row {line}"),
            (None, Some(column)) => format!("line {line}, column {column}"),
            (None, None) => format!("line {line}"),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        self.sheet.iter().try_for_each(|sheet| write!(formatter, ", sheet {sheet:?}"))
    }
}
