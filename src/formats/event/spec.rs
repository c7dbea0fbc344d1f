//! `event.toml`, key by key.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::error::{Error, Origin};
use crate::event::{Fill, Public};
use crate::formats::encoding::Position;
use crate::room::{Front, Pattern};
use crate::text::{list, suggestion, tag};

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct Spec {
    pub title: Option<Text>,
    pub encoding: Option<Text>,
    pub roster: Option<RosterSpec>,
    pub rooms: Vec<RoomSpec>,
    pub rules: RulesSpec,
    pub print: PrintSpec,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RosterSpec {
    pub file: String,
    pub sheet: Option<Text>,
    pub id: Option<Text>,
    #[serde(default)]
    pub name: Texts,
    #[serde(default)]
    pub needs: Texts,
    #[serde(default)]
    pub flags: BTreeMap<String, Text>,
    pub room: Option<Text>,
    pub seat: Option<Text>,
    #[serde(default, rename = "where")]
    pub only: BTreeMap<String, Texts>,
    #[serde(default)]
    pub ignore: Texts,
    #[serde(default)]
    pub join: Vec<JoinSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JoinSpec {
    pub file: String,
    pub sheet: Option<Text>,
    pub id: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomSpec {
    pub file: String,
    pub sheet: Option<Text>,
    pub seat_mark: Option<Text>,
    pub front: Option<Word<Front>>,
    pub pitch: Option<Texts>,
    pub name: Option<Text>,
    #[serde(default)]
    pub tags: Texts,
    #[serde(default)]
    pub seat_tags: BTreeMap<String, Texts>,
    #[serde(default)]
    pub block: Texts,
    pub spacing: Option<Word<Option<Pattern>>>,
    pub max: Option<usize>,
    #[serde(default)]
    pub private: bool,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct RulesSpec {
    pub spacing: Word<Option<Pattern>>,
    pub apart: BTreeMap<String, Word<Pattern>>,
    pub rivals: BTreeMap<String, Word<Pattern>>,
    pub together: Option<Text>,
    pub needs: Texts,
    pub reserve: Texts,
    pub prefer_apart: BTreeMap<String, Word<Pattern>>,
    pub fill: Word<Fill>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct PrintSpec {
    pub public: Word<Public>,
}

impl Spec {
    pub fn parse(text: &str, origin: &Origin) -> Result<Self, Error> {
        toml::from_str(text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
            let line = text[text.floor_char_boundary(before.len())..].lines().next().unwrap_or_default();
            Position::START.after(before).error(origin, reworded(error.message(), line))
        })
    }
}

/// The parser's message, with the closest key for an unknown one, and a cure for what word processors do.
fn reworded(message: &str, rest_of_line: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    match message.starts_with("unknown field").then(|| names.next()).flatten() {
        Some(unknown) => format!("found the unknown key {unknown:?}; {}", suggestion(unknown, names)),
        None if rest_of_line.contains(['“', '”', '‘', '’']) => {
            format!("{message}; use straight quotes (\"), not curly ones")
        }
        None if rest_of_line.contains('\u{a0}') => {
            format!("{message}; the line has a non-breaking space: type a plain one")
        }
        None if message.contains("escape") || message.contains("unicode") => {
            format!("{message}; write paths with /, not \\")
        }
        None => message.replace("missing field", "expected the key").replace('\n', "; "),
    }
}

/// Text, or a number typed without quotes.
#[derive(Clone)]
pub struct Text(pub String);

/// One text or a list of them.
#[derive(Clone, Default)]
pub struct Texts(pub Vec<String>);

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Vec<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.trim().to_owned()])
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element::<Text>().transpose()).map(|item| Ok(item?.0)).collect()
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor).map(Self)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <[String; 1]>::try_from(Texts::deserialize(deserializer)?.0) {
            Ok([text]) => Ok(Self(text)),
            Err(_) => Err(de::Error::custom("found a list, expected one text in quotes")),
        }
    }
}

impl Text {
    pub fn of(text: Option<&Self>) -> Option<&str> {
        text.map(|text| text.0.as_str())
    }
}

/// One of a few words, in any letter case.
#[derive(Clone, Copy, Default)]
pub struct Word<T>(pub T);

pub trait Words: Sized {
    fn words() -> Vec<(&'static str, Self)>;
}

impl<'de, T: Words> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Text(text) = Text::deserialize(deserializer)?;
        let expected = || list(T::words().iter().map(|(word, _)| format!("{word:?}")), 9).replace(" and ", " or ");
        let found = T::words().into_iter().find(|(word, _)| *word == tag(&text));
        found
            .map(|(_, value)| Self(value))
            .ok_or_else(|| de::Error::custom(format!("found {text:?}, expected {}", expected())))
    }
}

impl Words for Pattern {
    fn words() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|pattern| (pattern.name(), pattern)).into()
    }
}

impl Words for Option<Pattern> {
    fn words() -> Vec<(&'static str, Self)> {
        Pattern::words().into_iter().map(|(word, pattern)| (word, Some(pattern))).chain([("none", None)]).collect()
    }
}

impl Words for Front {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("top", Self::Top), ("bottom", Self::Bottom)]
    }
}

impl Words for Fill {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("near", Self::Near), ("spread", Self::Spread), ("in-order", Self::InOrder)]
    }
}

impl Words for Public {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("name", Self::Name), ("id", Self::Id), ("both", Self::Both)]
    }
}
