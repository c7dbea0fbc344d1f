//! The kinds of value in `event.toml`, as people type them.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::event::{Fill, Public};
use crate::formats::encoding::{self, Charset};
use crate::room::{Front, Pattern};
use crate::text::{list, tag};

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

/// In double quotes, the `\r` of `".\room.txt"` is a control character.
pub fn file<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let file = String::deserialize(deserializer)?;
    if file.contains(char::is_control) {
        return Err(de::Error::custom("found a \\ that was read as a special character: write paths with /, not \\"));
    }
    Ok(file)
}

pub fn encoding<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Charset, D::Error> {
    encoding::charset(&Text::deserialize(deserializer)?.0).map(Some).map_err(de::Error::custom)
}

pub fn separator<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    match String::deserialize(deserializer)?.as_str() {
        "tab" | "\\t" => Ok(Some(b'\t')),
        mark if mark.len() == 1 && !mark.contains(['"', '\r', '\n', '\0']) => Ok(mark.bytes().next()),
        other => Err(de::Error::custom(format!("found {other:?}, expected one character such as \";\", or \"tab\""))),
    }
}

pub fn people<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let people = value.as_integer().and_then(|people| usize::try_from(people).ok());
    let expected =
        "a whole number of people from 0 up, without quotes, such as max = 40; for no limit, remove the line";
    people.map(Some).ok_or_else(|| de::Error::custom(format!("found {value}, expected {expected}")))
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

/// What becomes of a joined row that matches nobody.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Unmatched {
    #[default]
    Error,
    Skip,
}

impl Words for Unmatched {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("skip", Self::Skip), ("error", Self::Error)]
    }
}

impl Words for Public {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("name", Self::Name), ("id", Self::Id), ("both", Self::Both)]
    }
}

/// The tags in some texts, which may each hold several: sorted, and each once.
pub fn tags(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut tags = Vec::new();
    for text in texts {
        tags.extend(
            text.as_ref()
                .split([',', ';', '\n'])
                .filter(|part| !part.is_empty())
                .map(tag)
                .filter(|tag| !tag.is_empty()),
        );
    }
    tags.sort();
    tags.dedup();
    tags
}
