//! The kinds of value in `event.toml`, as people type them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, Visitor};

use crate::event::{EventKind, Fill, Level, Lookup, Public};
use crate::formats::encoding::{self, Charset};
use crate::formats::room::{Benches, Layout, RoundTables};
use crate::room::{Front, Near, Scale};
use crate::text::{as_cell, list, tag};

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

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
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
    path(String::deserialize(deserializer)?)
}

pub fn files<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Texts::deserialize(deserializer)?.0.into_iter().map(path).collect()
}

fn path<E: de::Error>(file: String) -> Result<String, E> {
    if file.contains(char::is_control) {
        return Err(de::Error::custom("found a \\ that was read as a special character: write paths with /, not \\"));
    }
    Ok(file)
}

pub fn some_file<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    file(deserializer).map(Some)
}

/// TOML has dates of its own, which people type without quotes.
pub fn days<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let text = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(days) => days.into_iter().map(text).collect(),
        day => vec![text(day)],
    })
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

/// Any value that is no `T`, or that `convert` refuses, is told with what was `expected`.
fn expecting<'de, D: Deserializer<'de>, T: DeserializeOwned, U>(
    deserializer: D,
    convert: impl FnOnce(T) -> Option<U>,
    expected: &str,
) -> Result<U, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    value
        .clone()
        .try_into()
        .ok()
        .and_then(convert)
        .ok_or_else(|| de::Error::custom(format!("found {value}, expected {expected}")))
}

pub fn people<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let expected =
        "a whole number of people from 0 up, without quotes, such as max = 40; for no limit, remove the line";
    expecting(deserializer, Some, expected).map(Some)
}

pub fn rounds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let expected = "a whole number of rounds from 1 up to the limit of 100, without quotes, such as rounds = 4";
    expecting(deserializer, |rounds| Some(rounds).filter(|rounds| (1..=100).contains(rounds)), expected).map(Some)
}

pub fn from_one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let expected = "a whole number from 1 up to the limit of 10,000, without quotes";
    expecting(deserializer, |own| Some(own).filter(|own| (1..=10_000).contains(own)), expected).map(Some)
}

/// A whole number from 0 up.
#[derive(Clone, Copy)]
pub struct Count(pub usize);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        expecting(deserializer, Some, "a whole number from 0 up, without quotes").map(Self)
    }
}

pub fn spare<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, usize>, D::Error> {
    const MAX_SPARE: usize = 10_000;
    let is_valid = |spare: &BTreeMap<String, usize>| {
        spare.values().copied().fold(0, usize::saturating_add) <= MAX_SPARE && tags(spare.keys()).len() == spare.len()
    };
    let expected =
        "whole numbers of latecomers as in { left = 2, any = 10 }, each key once, up to the limit of 10,000 in all";
    expecting(deserializer, |spare| Some(spare).filter(is_valid), expected)
}

pub fn papers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    const MAX_PAPERS: usize = 26;
    let papers: Vec<String> = Texts::deserialize(deserializer)?.0.iter().map(|paper| as_cell(paper)).collect();
    let distinct: BTreeSet<String> =
        papers.iter().filter(|paper| !paper.is_empty()).map(|paper| Lookup::loose_form(paper)).collect();
    if distinct.len() < papers.len() || papers.len() == 1 || papers.len() > MAX_PAPERS {
        let expected = format!(r#"a list of 2 to {MAX_PAPERS} different versions, such as ["A", "B", "C"]"#);
        return Err(de::Error::custom(format!("found {papers:?}, expected {expected}")));
    }
    Ok(papers)
}

/// A pattern or a distance.
#[derive(Clone, Copy)]
pub struct Within(pub Near);

/// The same, or "none".
#[derive(Clone, Copy, Default)]
pub struct Spacing(pub Option<Near>);

/// Text in which a bare number is read too, so that the lack of a unit can be named.
fn length_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(values) => values.iter().map(text).collect::<Vec<_>>().join(", "),
        value => text(&value),
    })
}

impl<'de> Deserialize<'de> for Within {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        length_text(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Spacing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = length_text(deserializer)?;
        let near = (tag(&text) != "none").then(|| Near::parse(&text, "\"none\", ")).transpose();
        near.map(Self).map_err(de::Error::custom)
    }
}

pub fn scale<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Scale>, D::Error> {
    length_text(deserializer)?.parse().map(Some).map_err(de::Error::custom)
}

pub fn tables<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<RoundTables>>, D::Error> {
    let kinds = |value: toml::Value| if value.is_array() { value } else { vec![value].into() }.try_into().ok();
    expecting(deserializer, kinds, "whole numbers as in { count = 12, seats = 8 }, or a list of such").map(Some)
}

pub fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[u32; 2]>, D::Error> {
    let pair = |size: Vec<u32>| size.try_into().ok();
    expecting(deserializer, pair, "the rows and the seats of each, such as [10, 12]").map(Some)
}

pub fn benches<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Benches>, D::Error> {
    expecting(deserializer, Some, "whole numbers as in { rows = 4, across = 6, seats = 3 }").map(Some)
}

pub fn folders<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    let is_plain = |name: &String| {
        !name.is_empty() && name.bytes().all(|mark| mark.is_ascii_alphanumeric() || b"-_".contains(&mark))
    };
    let plain = |folders: BTreeMap<String, String>| Some(folders).filter(|folders| folders.values().all(is_plain));
    expecting(
        deserializer,
        plain,
        r#"each sitting with the name of a folder under sittings, as in "Mon 10:00" = "mon-09-00""#,
    )
}

pub fn seats<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    expecting(deserializer, Some, "a whole number without quotes, such as seats = 120").map(Some)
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

impl Words for Layout {
    fn words() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|layout| (layout.name(), layout)).into()
    }
}

impl Words for EventKind {
    fn words() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|kind| (kind.name(), kind)).into()
    }
}

impl Words for Front {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("top", Self::Top), ("bottom", Self::Bottom)]
    }
}

impl Words for Fill {
    fn words() -> Vec<(&'static str, Self)> {
        vec![
            ("near", Self::Near),
            ("spread", Self::Spread),
            ("in-order", Self::InOrder),
            ("fewest-rooms", Self::FewestRooms),
            ("even", Self::Even { least_tables: 0 }),
        ]
    }
}

impl Words for Level {
    fn words() -> Vec<(&'static str, Self)> {
        [Self::Table, Self::Room].map(|level| (level.noun(), level)).into()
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
