//! `order` under `[rules]`: a column, or a table of keys.

use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::value::{Text, Word, Words};
use crate::event::{Path, Side, Way};

#[derive(Clone, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct OrderSpec {
    pub by: Text,
    pub group: Option<Text>,
    #[serde(default)]
    path: Word<Way>,
    #[serde(default)]
    start: Word<Side>,
}

impl<'de> Deserialize<'de> for OrderSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = match toml::Value::deserialize(deserializer)? {
            keys @ toml::Value::Table(_) => keys,
            column => toml::Table::from_iter([("by".to_owned(), column)]).into(),
        };
        Self::deserialize(keys).map_err(|error| de::Error::custom(error.message()))
    }
}

impl OrderSpec {
    pub fn path(&self) -> Path {
        Path { way: self.path.0, start: self.start.0 }
    }
}

impl Words for Way {
    fn words() -> Vec<(&'static str, Self)> {
        vec![
            ("columns", Self::Columns),
            ("rows", Self::Rows),
            ("snake-columns", Self::SnakeColumns),
            ("snake-rows", Self::SnakeRows),
        ]
    }
}

impl Words for Side {
    fn words() -> Vec<(&'static str, Self)> {
        vec![("left", Self::Left), ("right", Self::Right)]
    }
}
