//! `event.toml`, key by key.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::rules::RulesSpec;
use super::value::{Text, Texts, Word};
use crate::error::{Error, Origin};
use crate::event::Public;
use crate::formats::encoding::Position;
use crate::room::{Front, Pattern};
use crate::text::suggestion;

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
