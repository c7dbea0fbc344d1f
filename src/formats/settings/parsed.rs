//! An event's settings, before any of the files that they name is read.

use serde_json::Value as Json;

use super::spec::Spec;
use super::typing;
use crate::error::{Cure, Error};
use crate::message::{Message, Origin, Owner};
use crate::text::{key, quoted, suggestion};

#[derive(Clone)]
pub struct Settings {
    pub origin: Origin,
    pub spec: Spec,
    /// As they were written, in TOML or else as values.
    pub text: String,
    pub(crate) values: Json,
}

impl Settings {
    pub fn parse(text: &str, origin: Origin) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut spec: Spec = toml::from_str(&text).map_err(|error| typing::explain(&error, &text, &origin))?;
        let headings = text.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with("[[rooms]]"));
        spec.rooms.iter_mut().zip(headings).for_each(|(room, (_, line))| room.line = Some(line));
        Ok(Self { origin, spec, text, values: Json::Null })
    }

    #[cfg(feature = "python")]
    pub fn of_values(values: Json, origin: Origin) -> Result<Self, Error> {
        let spec = serde_path_to_error::deserialize(&values).map_err(|error| {
            origin.error(format!("at {}: {}", error.path(), typing::reworded(&error.inner().to_string(), "")))
        })?;
        Ok(Self { origin, spec, text: String::new(), values })
    }

    /// The keys as they were written.
    pub fn keys(&self) -> Json {
        if self.values.is_null() { toml::from_str(&self.text).unwrap_or_default() } else { self.values.clone() }
    }

    /// An error in the settings, on the first line that has `value` outside a comment.
    pub fn error(&self, value: &str, message: impl Into<Message>) -> Error {
        let lines = || self.text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with('#'));
        let find = |text: &str| {
            lines().find_map(|(line, number)| Some((number, line[..line.find(text)?].chars().count() + 1)))
        };
        match find(&format!("\"{value}\"")).or_else(|| find(value)).filter(|_| !value.is_empty()) {
            Some((line, column)) => self.origin.error_at(line, column, message),
            None => self.origin.error(message),
        }
    }

    /// An error at the heading of a room.
    pub fn room_error(&self, room: usize, message: impl Into<Message>) -> Error {
        let message = message.into().of(&Owner::Room(room));
        self.spec.rooms[room]
            .line
            .map_or_else(|| self.origin.error(&message), |line| self.origin.error_on(line, &message))
    }

    /// The columns that the settings call `name`, in any letter case; at least one.
    pub fn columns(&self, columns: &[String], name: &str) -> Result<Vec<usize>, Error> {
        let alike: Vec<usize> = (0..columns.len()).filter(|&index| key(&columns[index]) == key(name)).collect();
        if alike.is_empty() {
            let advice = suggestion(name, columns.iter().map(String::as_str));
            let error = self.error(name, format!("the roster has no column {}; {advice}", quoted(name)));
            return Err(error.with_cure(Cure::ForgetColumn { column: name.to_owned() }));
        }
        Ok(alike)
    }

    /// The one column that the settings call `name`.
    pub fn column(&self, columns: &[String], name: &str) -> Result<usize, Error> {
        let (exact, others): (Vec<usize>, Vec<usize>) =
            self.columns(columns, name)?.into_iter().partition(|&index| columns[index] == name);
        match (if exact.is_empty() { others } else { exact })[..] {
            [index] => Ok(index),
            _ => {
                Err(self
                    .error(name, format!("the roster has several columns called {}: rename all but one", quoted(name))))
            }
        }
    }

    /// The roster, its joined files, those that the rules name, and the staff list.
    pub fn people_files(&self) -> impl Iterator<Item = &String> {
        let of_roster =
            self.spec.roster.iter().flat_map(|roster| roster.join.iter().map(|join| &join.file).chain(&roster.files));
        of_roster.chain(&self.spec.rules.pairs).chain(&self.spec.rules.unlike).chain(self.spec.staff_file())
    }

    pub fn room_files(&self) -> impl Iterator<Item = &String> {
        self.spec.rooms.iter().filter_map(|room| room.file.as_ref())
    }

    pub fn named_files(&self) -> impl Iterator<Item = &String> {
        self.people_files().chain(self.room_files())
    }
}
