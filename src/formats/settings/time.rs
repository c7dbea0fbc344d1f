//! `[time]` in `event.toml`.

use jiff::SignedDuration;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::value::{Text, Texts, Word, Words};
use crate::formats::time::{DateOrder, Extra, Holds, Mention, Unit, length};
use crate::text::has_alike;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [time], with its keys under it")]
pub struct TimeSpec {
    /// A column, or else one length for all.
    pub duration: Option<Text>,
    pub end: Option<Text>,
    /// The columns of needs and notes are read too, unless this is an empty list.
    pub extra: Option<Texts>,
    #[serde(deserialize_with = "amount")]
    pub usual_extra: Option<Extra>,
    #[serde(deserialize_with = "changeover")]
    pub changeover: SignedDuration,
    pub dates: Option<Word<DateOrder>>,
    /// Sittings that have no start, whatever their names say.
    pub untimed: Texts,
    pub conflicts: Word<Conflicts>,
}

/// What becomes of somebody who has two exams at once.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Conflicts {
    #[default]
    Refuse,
    BackToBack,
}

impl TimeSpec {
    pub fn is_untimed(&self, sitting: &str) -> bool {
        has_alike(&self.untimed.0, sitting)
    }

    pub fn has_lengths(&self) -> bool {
        self.duration.is_some() || self.end.is_some()
    }

    /// Whether the organiser has said that extra time is to be reckoned with.
    pub fn counts_extra(&self) -> bool {
        self.extra.as_ref().map_or(self.has_lengths(), |columns| !columns.0.is_empty())
    }
}

fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Extra>, D::Error> {
    let Text(text) = Text::deserialize(deserializer)?;
    match Mention::read(&text, "", Holds::Needs)[..] {
        [Mention::Writing(extra)] => Ok(Some(extra)),
        _ => Err(de::Error::custom(format!(r#"found {text:?}, expected an amount such as "25%" or "30 min""#))),
    }
}

fn changeover<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SignedDuration, D::Error> {
    let Text(text) = Text::deserialize(deserializer)?;
    let refusal = || de::Error::custom(format!(r#"found {text:?}, expected a length such as "15 min""#));
    length(&text, Some(Unit::Minutes)).ok_or_else(refusal)
}

impl Words for DateOrder {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("day-first", Self::DayFirst), ("month-first", Self::MonthFirst)]
    }
}

impl Words for Conflicts {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("back-to-back", Self::BackToBack), ("refuse", Self::Refuse)]
    }
}
