//! What is wrong with an input, and where.

use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use crate::room::letters;

/// The file, and in a workbook the sheet, that something was read from.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Origin {
    pub file: String,
    pub sheet: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    #[serde(flatten)]
    origin: Origin,
    /// Lines and columns count from 1.
    pub line: Option<usize>,
    column: Option<usize>,
    message: String,
}

/// Why a command cannot go on: one problem or several.
#[derive(Clone, Debug)]
pub struct Error {
    pub diagnostics: Vec<Diagnostic>,
    pub kind: Kind,
}

/// The errors that some callers pass over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Other,
    /// Whoever read the output has gone, so there is nobody to tell.
    ClosedPipe,
    /// A sheet shows no sign of being a room.
    NotARoom,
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

    pub fn error(&self, message: impl fmt::Display) -> Error {
        self.diagnostic(None, None, &message)
    }

    pub fn error_on(&self, line: usize, message: impl fmt::Display) -> Error {
        self.diagnostic(Some(line), None, &message)
    }

    pub fn error_at(&self, line: usize, column: usize, message: impl fmt::Display) -> Error {
        self.diagnostic(Some(line), Some(column), &message)
    }

    fn diagnostic(&self, line: Option<usize>, column: Option<usize>, message: &dyn fmt::Display) -> Error {
        let diagnostic = Diagnostic { origin: self.clone(), line, column, message: message.to_string() };
        Error { diagnostics: vec![diagnostic], kind: Kind::Other }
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

impl Error {
    /// An error that belongs to no file.
    pub fn new(message: impl fmt::Display) -> Self {
        Origin::default().error(message)
    }

    /// `Ok` if there are no errors, or else all of them as one.
    pub fn gather(errors: Vec<Self>) -> Result<(), Self> {
        let diagnostics: Vec<Diagnostic> = errors.into_iter().flat_map(|error| error.diagnostics).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { diagnostics, kind: Kind::Other }) }
    }
}

/// Errors in reading get their file's name where they happen, so one that comes this way is about output.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe { Kind::ClosedPipe } else { Kind::Other };
        Self { kind, ..Self::new(format!("cannot write the output: {error}")) }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        self.sheet.iter().try_for_each(|sheet| write!(formatter, ", sheet {sheet:?}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, line, column, message } = self;
        match line {
            Some(line) => write!(formatter, "{origin}, {}: {message}", origin.place(*line, *column)),
            None if origin.file.is_empty() => formatter.write_str(message),
            None => write!(formatter, "{origin}: {message}"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let mut lines: Vec<String> = self.diagnostics.iter().take(SHOWN).map(Diagnostic::to_string).collect();
        if self.diagnostics.len() > SHOWN {
            lines.push(format!("and {} more", self.diagnostics.len() - SHOWN));
        }
        formatter.write_str(&lines.join("\n"))
    }
}
