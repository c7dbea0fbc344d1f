//! A message's parts, and how they are put together.

use std::cell::RefCell;
use std::fmt::{self, Display};

use serde::Serialize;

use super::origin::{Location, Origin};
use super::setting::{Key, Mention, Owner, Setting};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    Words(String),
    /// Between two lines.
    Break,
    /// Of what follows it. `place` reads on from the file's name.
    Location {
        file: String,
        line: Option<usize>,
        place: String,
    },
    Room(String),
    Tag(String),
    Within(String),
    Setting(Setting),
}

/// The room that a message is about.
pub struct RoomName<'a>(pub &'a str);

/// A seat's tag, or a need.
pub struct Tag<'a>(pub &'a str);

/// A pattern of neighbours, or a distance.
pub struct Within<T>(pub T);

/// As `format!`, but an argument after the text stays a value: a [`Key`], a [`Tag`], a [`Within`] or another message.
macro_rules! message {
    ($text:literal $(, $part:expr)* $(,)?) => {{
        let draft = $crate::message::Draft::default();
        let _ = std::fmt::write(&mut &draft, format_args!($text $(, draft.slot($part))*));
        draft.finish()
    }};
}
pub(crate) use message;

/// What [`message!`] writes to.
#[derive(Default)]
pub struct Draft(RefCell<Message>);

impl Draft {
    /// When its turn comes to be written, it adds the part itself.
    pub fn slot(&self, part: impl Into<Message>) -> impl Display {
        let part = part.into();
        fmt::from_fn(move |_| {
            self.0.borrow_mut().push(part.clone());
            Ok(())
        })
    }

    pub fn finish(self) -> Message {
        self.0.into_inner()
    }
}

impl fmt::Write for &Draft {
    fn write_str(&mut self, words: &str) -> fmt::Result {
        self.0.borrow_mut().push(words);
        Ok(())
    }
}

impl Message {
    fn push(&mut self, more: impl Into<Self>) {
        for part in more.into().0 {
            match (self.0.last_mut(), part) {
                (Some(Part::Words(last)), Part::Words(words)) => *last += &words,
                (_, part) => self.0.push(part),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn join(items: impl IntoIterator<Item = Self>, between: impl Into<Self>) -> Self {
        let between = between.into();
        items.into_iter().reduce(|all, item| message!("{}{}{}", all, between.clone(), item)).unwrap_or_default()
    }

    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::join(lines, Self(vec![Part::Break]))
    }

    /// As [`list`](crate::text::list).
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>, most: usize) -> Self {
        let mut items = items.into_iter();
        let mut shown: Vec<Self> = items.by_ref().take(most).map(Into::into).collect();
        let more = Some(items.count()).filter(|&more| more > 0);
        let last = more.map(|more| message!("{} more", crate::text::number(more))).or_else(|| shown.pop());
        Self::join([Self::join(shown, ", ")].into_iter().chain(last).filter(|part| !part.is_empty()), " and ")
    }

    pub fn with_capital(mut self) -> Self {
        if let Some(Part::Words(words)) = self.0.first_mut() {
            words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        self
    }

    /// Says which room or file its settings are those of, unless that has been said.
    pub fn of(mut self, owner: &Owner) -> Self {
        for part in &mut self.0 {
            if let Part::Setting(setting) = part {
                setting.assign(owner);
            }
        }
        self
    }

    /// For comparing two readings, between which the rooms may have changed their numbers.
    pub fn without_owners(&self) -> Self {
        let bare = |part| match part {
            Part::Setting(setting) => Part::Setting(Setting { owner: None, ..setting }),
            other => other,
        };
        Self(self.0.iter().cloned().map(bare).collect())
    }
}

impl Origin {
    /// A message about the file as a whole.
    pub fn remark(&self, message: impl Into<Message>) -> Message {
        message!("{}{}", Location { origin: self.clone(), line: None, column: None }, message)
    }
}

impl<T: Display> From<T> for Message {
    fn from(words: T) -> Self {
        Self(Vec::from_iter(Some(words.to_string()).filter(|words| !words.is_empty()).map(Part::Words)))
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

impl From<Location> for Message {
    fn from(Location { origin, line, column }: Location) -> Self {
        let sheet = Origin { file: String::new(), sheet: origin.sheet.clone() };
        let place = line.map_or_else(|| sheet.to_string(), |line| format!("{sheet}, {}", origin.place(line, column)));
        Self(Vec::from_iter((!origin.file.is_empty()).then_some(Part::Location { file: origin.file, line, place })))
    }
}

impl From<RoomName<'_>> for Message {
    fn from(RoomName(name): RoomName) -> Self {
        Self(vec![Part::Room(name.to_owned())])
    }
}

impl From<Tag<'_>> for Message {
    fn from(Tag(tag): Tag) -> Self {
        Self(vec![Part::Tag(tag.to_owned())])
    }
}

impl<T: Display> From<Within<T>> for Message {
    fn from(Within(within): Within<T>) -> Self {
        Self(vec![Part::Within(within.to_string())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl From<Key> for Message {
    fn from(key: Key) -> Self {
        key.mention(Mention::Name).into()
    }
}
