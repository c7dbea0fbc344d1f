//! What is wrong, where, and of what kind.

use std::path::Path;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::room::letters;

/// The file, and in a workbook the sheet, that something was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Origin {
    pub file: String,
    pub sheet: Option<String>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    #[serde(flatten)]
    pub origin: Origin,
    /// Lines and columns count from 1.
    pub line: Option<usize>,
    column: Option<usize>,
    pub message: String,
    pub cure: Option<Cure>,
}

/// What the message advises, for a page to offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Cure {
    /// Read the sheet again with this word as its seat mark.
    SeatMark { mark: String },
    /// Name the file's encoding.
    Encoding,
    /// Add this id or name to `ignore`.
    Ignore { who: String },
    /// Say under `[needs]` which of the tags this need means, or that it is a note.
    Need { need: String, tags: Vec<String> },
    /// Take this column, which no file has, out of the settings.
    ForgetColumn { column: String },
    /// Drop this line of the plan, or the whole plan.
    DropPlanRow { line: Option<usize> },
}

/// Why something cannot be done.
#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    pub diagnostics: Vec<Diagnostic>,
}

/// The kind of an error. Programs rely on these names, so none is ever changed or given another meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    BadInput,
    TooLarge,
    /// A sheet shows no sign of being a room.
    NotARoom,
    /// The event has no settings, no roster or no room yet.
    Incomplete,
    /// One of the event's files cannot be read as it is now.
    Unreadable,
    /// Somebody needs what no seat is tagged with.
    UnknownNeed,
    NoPlan,
    /// The event has sittings, and none of them was named.
    NeedsSitting,
    /// A desk meant this for another event.
    OtherEvent,
    /// Something was changed elsewhere since it was looked at.
    Stale,
    BreaksRules,
    /// No seat keeps every rule.
    NoSeat,
    UnknownId,
    IdTaken,
    /// The settings leave this person out.
    Ignored,
    NotFound,
    /// A file or the check-in log cannot be written.
    Storage,
    /// Whoever read the output has gone, so there is nobody to tell.
    ClosedPipe,
    NeedsToken,
    Forbidden,
    Internal,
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

    pub fn unreadable(&self, cause: &io::Error) -> Error {
        self.error(format!("cannot be read: {cause}"))
    }

    fn diagnostic(&self, line: Option<usize>, column: Option<usize>, message: &dyn fmt::Display) -> Error {
        Diagnostic { origin: self.clone(), line, column, message: message.to_string(), cure: None }.into()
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
    /// Bad input that belongs to no file.
    pub fn new(message: impl fmt::Display) -> Self {
        Origin::default().error(message)
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub fn with_cure(mut self, cure: impl Into<Option<Cure>>) -> Self {
        self.diagnostics[0].cure = cure.into();
        self
    }

    /// Lengthens the messages that have this cure.
    pub fn with_advice(mut self, cure: &Cure, advice: impl fmt::Display) -> Self {
        for diagnostic in self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.cure.as_ref() == Some(cure)) {
            diagnostic.message += &advice.to_string();
        }
        self
    }

    /// `Ok` if there are no errors, or else all of them as one.
    pub fn gather(errors: Vec<Self>) -> Result<(), Self> {
        let diagnostics: Vec<Diagnostic> = errors.into_iter().flat_map(|error| error.diagnostics).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { code: Code::BadInput, diagnostics }) }
    }
}

impl Code {
    /// An error of this kind that belongs to no file.
    pub fn error(self, message: impl fmt::Display) -> Error {
        Error::new(message).with_code(self)
    }
}

impl std::error::Error for Error {}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { code: Code::BadInput, diagnostics: vec![diagnostic] }
    }
}

/// Errors in reading get their file's name where they happen, so one that comes this way is about output.
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let code = if cause.kind() == io::ErrorKind::BrokenPipe { Code::ClosedPipe } else { Code::Storage };
        code.error(format!("cannot write the output: {cause}"))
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
        let Self { origin, line, column, message, .. } = self;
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
