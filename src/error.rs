//! What is wrong, where, and of what kind.

use std::io;

use serde::{Deserialize, Serialize};

use crate::message::{Key, Location, Message, Origin, Owner, Setting, message};

/// One thing that is wrong.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    #[serde(flatten)]
    pub at: Location,
    pub message: Message,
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
    /// Choose one of a question's answers.
    Answer { answers: Vec<Answer> },
}

/// A setting that settles a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    pub says: String,
    pub setting: Setting,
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
    /// The files leave something open that bears on the seats.
    Question,
    /// Somebody has another exam at that time.
    Conflict,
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
    pub fn error(&self, message: impl Into<Message>) -> Error {
        self.diagnostic(None, None, message.into())
    }

    pub fn error_on(&self, line: usize, message: impl Into<Message>) -> Error {
        self.diagnostic(Some(line), None, message.into())
    }

    pub fn error_at(&self, line: usize, column: usize, message: impl Into<Message>) -> Error {
        self.diagnostic(Some(line), Some(column), message.into())
    }

    pub fn unreadable(&self, cause: &io::Error) -> Error {
        self.error(format!("cannot be read: {cause}"))
    }

    fn diagnostic(&self, line: Option<usize>, column: Option<usize>, message: Message) -> Error {
        Diagnostic { at: Location { origin: self.clone(), line, column }, message, cure: None }.into()
    }
}

impl Error {
    /// Bad input that belongs to no file.
    pub fn new(message: impl Into<Message>) -> Self {
        Origin::default().error(message)
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub fn with_cure(mut self, cure: impl Into<Option<Cure>>) -> Self {
        self.diagnostics[0].cure = cure.into();
        self
    }

    /// A question whose one answer is that all is right as it is read. See [`Answer::stating`].
    pub fn unless(question: impl Into<Message>, says: &str, statement: impl Into<String>) -> Self {
        Self::new(question).asking([Answer::stating(says, statement)])
    }

    /// As a question, which may have no answer but to change a file.
    pub fn asking(self, answers: impl IntoIterator<Item = Answer>) -> Self {
        let answers = Vec::from_iter(answers);
        self.with_cure((!answers.is_empty()).then_some(Cure::Answer { answers })).with_code(Code::Question)
    }

    /// See [`Message::of`].
    pub fn of(mut self, owner: &Owner) -> Self {
        self.diagnostics.iter_mut().for_each(|own| own.assign(owner));
        self
    }

    /// `Ok` if there are no errors, or else all of them as one.
    pub fn gather(errors: Vec<Self>) -> Result<(), Self> {
        let diagnostics: Vec<Diagnostic> = errors.into_iter().flat_map(|error| error.diagnostics).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { code: Code::BadInput, diagnostics }) }
    }
}

impl Diagnostic {
    /// None unless it is a question.
    pub fn answers(&self) -> &[Answer] {
        if let Some(Cure::Answer { answers }) = &self.cure { answers } else { &[] }
    }

    /// See [`Message::of`].
    pub fn assign(&mut self, owner: &Owner) {
        self.message = std::mem::take(&mut self.message).of(owner);
        if let Some(Cure::Answer { answers }) = &mut self.cure {
            for answer in answers {
                answer.setting.assign(owner);
            }
        }
    }

    /// Its place and its message, without any answers.
    pub fn in_brief(&self) -> Message {
        message!("{}{}", self.at.clone(), &self.message)
    }
}

impl Answer {
    pub fn new(says: impl Into<String>, setting: Setting) -> Self {
        Self { says: says.into(), setting }
    }

    /// An answer that no other key can hold. The statement goes under `[answers]`, and is looked up there as it is
    /// worded: so it names all that the question is about, and once released its words never change.
    pub fn stating(says: impl Into<String>, statement: impl Into<String>) -> Self {
        Self::new(says, Key::Answers.set(true).of(Owner::Entry(statement.into().replace('"', "'"))))
    }
}

impl From<&Answer> for Message {
    fn from(Answer { says, setting }: &Answer) -> Self {
        message!("  {says}: {}", setting.clone())
    }
}

impl Code {
    /// An error of this kind that belongs to no file.
    pub fn error(self, message: impl Into<Message>) -> Error {
        Error::new(message).with_code(self)
    }
}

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

impl From<&Diagnostic> for Message {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self::lines([diagnostic.in_brief()].into_iter().chain(diagnostic.answers().iter().map(Self::from)))
    }
}

impl From<&Error> for Message {
    fn from(Error { diagnostics, .. }: &Error) -> Self {
        const SHOWN: usize = 20;
        let more = (diagnostics.len() > SHOWN).then(|| message!("and {} more", diagnostics.len() - SHOWN));
        Self::lines(diagnostics.iter().take(SHOWN).map(Self::from).chain(more))
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        (&error).into()
    }
}
