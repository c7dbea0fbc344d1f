//! A new value for one setting, made in memory.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::parsed::Settings;
use super::spec::{RoomSpec, Spec};
use super::time::TimeSpec;
use crate::message::Key;

#[derive(Clone)]
pub struct Change {
    pub key: Key,
    /// For a key of a room, which room's.
    pub room: usize,
    /// For a key that has a value for each column, which column's.
    pub column: Option<String>,
    /// Null removes it. For [`Key::Rooms`], it has the rooms to add.
    pub value: Json,
}

/// A change as programs get it.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyChange {
    /// Keys, and places in lists.
    #[cfg_attr(test, ts(type = "(string | number)[]"))]
    path: Json,
    /// Null removes the key.
    #[cfg_attr(test, ts(type = "unknown"))]
    value: Json,
}

impl Change {
    pub fn new(key: Key, value: Json) -> Self {
        Self { key, room: 0, column: None, value }
    }

    /// It is `None` if the value does not fit the key, or the key is none that a cure changes.
    pub fn apply(&self, Spec { roster, rooms, time, rules, .. }: &mut Spec) -> Option<()> {
        let of_column = |columns: &mut std::collections::BTreeMap<_, _>| {
            let column = self.column.clone()?;
            columns.remove(&column);
            self.typed::<Option<_>>().map(|within| columns.extend(within.map(|within| (column, within))))
        };
        match self.key {
            Key::Rooms => rooms.extend(self.typed::<Vec<RoomSpec>>()?),
            Key::Sittings => rooms[self.room].sittings = self.typed()?,
            Key::Closed => rooms[self.room].closed = self.typed()?,
            Key::Changeover => {
                time.changeover = TimeSpec::deserialize(json!({ "changeover": self.value })).ok()?.changeover;
            }
            Key::Conflicts => time.conflicts = self.typed()?,
            Key::Max => rooms[self.room].max = self.typed()?,
            Key::RoomSpacing => rooms[self.room].spacing = self.typed()?,
            Key::Only => rooms[self.room].only = self.typed()?,
            Key::Block => rooms[self.room].block = self.typed()?,
            Key::Apart => of_column(&mut rules.apart)?,
            Key::Rivals => of_column(&mut rules.rivals)?,
            Key::PreferApart => of_column(&mut rules.prefer_apart)?,
            Key::Spacing => rules.spacing = self.typed()?,
            Key::Sockets => rules.sockets = self.typed()?,
            Key::Reserve => rules.reserve = self.typed()?,
            Key::CommonNeeds => rules.needs = self.typed()?,
            Key::Together => rules.together = self.typed()?,
            Key::Pairs => rules.pairs = self.typed()?,
            Key::Room => roster.as_mut()?.room = self.typed()?,
            Key::Seat => roster.as_mut()?.seat = self.typed()?,
            _ => return None,
        }
        Some(())
    }

    fn typed<T: DeserializeOwned + Default>(&self) -> Option<T> {
        if self.value.is_null() { Some(T::default()) } else { T::deserialize(&self.value).ok() }
    }

    pub fn for_programs(&self, settings: &Settings) -> KeyChange {
        let (heading, name) = self.key.path();
        let path = match &self.column {
            _ if self.key == Key::Rooms => {
                let all = [&settings.keys()[heading], &self.value]
                    .into_iter()
                    .filter_map(Json::as_array)
                    .flatten()
                    .cloned()
                    .collect();
                return KeyChange { path: json!([heading]), value: all };
            }
            Some(column) => json!([heading, name, column]),
            None if heading == "rooms" => json!([heading, self.room, name]),
            None => json!([heading, name]),
        };
        KeyChange { path, value: self.value.clone() }
    }
}
