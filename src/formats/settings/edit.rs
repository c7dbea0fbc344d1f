//! Changes to `event.toml` that keep its comments and layout.

use serde_json::Value as Json;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Settings;
use crate::error::Error;

pub struct Editor(DocumentMut);

/// A key's path from the top, such as `rules`, `spacing` or `rooms`, `2`, `max`.
pub type KeyPath<'a> = &'a [&'a str];

impl Editor {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        settings.text.parse().map(Self).map_err(|error| settings.error("", error))
    }

    /// The new settings, if they can still be read.
    pub fn finish(&self, old: &Settings) -> Result<Settings, Error> {
        Settings::parse(&self.0.to_string(), old.origin.clone())
    }

    fn item(&mut self, path: KeyPath) -> Result<&mut Item, Error> {
        path.iter().try_fold(self.0.as_item_mut(), |item, key| {
            if item.is_none() {
                *item = Item::Table(Table::new());
            }
            let found = match key.parse::<usize>() {
                Ok(index) => item.get_mut(index),
                Err(_) => item.as_table_like_mut().map(|table| table.entry(key).or_insert(Item::None)),
            };
            found.ok_or_else(|| Error::new(format!("the settings have no {}", path.join("."))))
        })
    }

    fn table(&mut self, path: KeyPath) -> Result<&mut dyn TableLike, Error> {
        let item = self.item(path)?.or_insert(Item::Table(Table::new()));
        item.as_table_like_mut().ok_or_else(|| Error::new(format!("{} is not a table", path.join("."))))
    }

    /// Sets a key, or with `None` removes it. Its comments stay either way.
    pub fn set(&mut self, table: KeyPath, key: &str, value: Option<Value>) -> Result<(), Error> {
        let entries = self.table(table)?;
        match (entries.get_mut(key), value) {
            (Some(Item::Value(old)), Some(mut new)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (Some(Item::Table(old)), Some(Value::InlineTable(new))) => {
                old.retain(|name, _| new.contains_key(name));
                let inner = [table, &[key]].concat();
                new.into_iter().try_for_each(|(name, value)| self.set(&inner, &name, Some(value)))?;
            }
            (_, Some(new)) => drop(entries.insert(key, Item::Value(new))),
            (_, None) => {
                let above =
                    entries.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str()).unwrap_or_default().to_owned();
                let beside =
                    entries.remove(key).and_then(|old| Some(old.as_value()?.decor().suffix()?.as_str()?.to_owned()));
                self.keep_comments(table, &format!("{above}{}", beside.unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// The same for one name in a key such as `apart = { School = "around" }`. The key goes with its last name.
    pub fn set_entry(&mut self, table: KeyPath, key: &str, name: &str, value: Option<Value>) -> Result<(), Error> {
        let inner = [table, &[key]].concat();
        self.item(&inner)?.or_insert(Item::Value(InlineTable::new().into()));
        self.set(&inner, name, value)?;
        if let Some(entries) = self.item(&inner)?.as_inline_table_mut() {
            entries.fmt();
        }
        if self.table(&inner)?.is_empty() { self.set(table, key, None) } else { Ok(()) }
    }

    /// Moves the comments in some text to the top of a table, or else the end of the file.
    fn keep_comments(&mut self, table: KeyPath, text: &str) {
        let comments: Vec<&str> = text.lines().map(str::trim).filter(|line| line.starts_with('#')).collect();
        if comments.is_empty() {
            return;
        }
        let comments = comments.join("\n") + "\n";
        match self.item(table).ok().and_then(Item::as_table_mut).filter(|found| !table.is_empty() && !found.is_dotted())
        {
            Some(found) => {
                let old = found.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n").to_owned();
                found.decor_mut().set_prefix(old + &comments);
            }
            None => self.0.set_trailing(format!("{}{comments}", self.0.trailing().as_str().unwrap_or_default())),
        }
    }

    fn list(&mut self, path: KeyPath) -> Result<&mut ArrayOfTables, Error> {
        let item = self.item(path)?;
        let is_empty = item.is_none() || item.as_array().is_some_and(toml_edit::Array::is_empty);
        let tables = if is_empty { Ok(ArrayOfTables::new()) } else { std::mem::take(item).into_array_of_tables() };
        *item = tables.map_or_else(|unchanged| unchanged, Item::ArrayOfTables);
        item.as_array_of_tables_mut().ok_or_else(|| Error::new(format!("{} is not a list of tables", path.join("."))))
    }

    /// Adds a table to a list such as `rooms`.
    pub fn push(&mut self, path: KeyPath, keys: Vec<(&str, Value)>) -> Result<(), Error> {
        self.list(path)?.push(keys.into_iter().collect());
        Ok(())
    }

    pub fn remove(&mut self, path: KeyPath, index: usize) -> Result<(), Error> {
        let list = self.list(path)?;
        let removed =
            list.get(index).ok_or_else(|| Error::new(format!("the settings have no {}.{index}", path.join("."))))?;
        let above = removed.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
        list.remove(index);
        self.keep_comments(&[], &above);
        Ok(())
    }
}

pub fn one_or_list(texts: &[String]) -> Option<Value> {
    if texts.len() > 1 { Some(texts.iter().collect()) } else { texts.first().map(Value::from) }
}

/// The same value in TOML, which has no null.
pub fn from_json(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.to_string().into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(from_json).collect(),
        Json::Object(entries) => entries.iter().filter_map(|(key, value)| Some((key, from_json(value)?))).collect(),
    })
}
