//! Gathers an event's people, rooms and settings, and has them read as an event's files are.

use std::fmt;

use toml::{Table, Value};

use super::event::Event;
use super::memory::Memory;
use super::people::People;
use crate::error::Error;
use crate::formats::settings::Settings;
use crate::message::{Origin, message};
use crate::text::{key, quoted};

/// What messages call the settings.
const SETTINGS: &str = "settings";

/// An [`Event`] in the making. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Default)]
#[must_use]
pub struct EventBuilder {
    people: People,
    /// Each one's name and map.
    rooms: Vec<(String, String)>,
    /// There should be one at most.
    settings: Vec<String>,
    files: Memory,
}

impl EventBuilder {
    /// Adds somebody, as pairs of a column and a value. They need an `id` or a `name`.
    ///
    /// The columns `needs`, `avoid`, `notes`, `room` and `seat` mean what those keys of `[roster]` do, and rules can
    /// name any column. In messages, the people are a table with its header on line 1.
    pub fn person(mut self, values: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        self.people.add(values.into_iter().map(|(column, value)| (column.into(), value.into())));
        self
    }

    /// Adds a room from its map, in which `#` is a seat, `.` is floor and `@` is a door.
    pub fn room(mut self, name: impl Into<String>, map: impl Into<String>) -> Self {
        self.rooms.push((name.into(), map.into()));
        self
    }

    /// Sets the rules and all else that an `event.toml` can say, but for `sitting`: make an event for each. Call it once.
    ///
    /// A `[[rooms]]` with the name of a [`room`](Self::room) adds its keys to that room. Any other comes after those.
    ///
    /// ```
    /// # use hallplan::planner::{Event, Options};
    /// let settings = r#"
    ///     [[rooms]]
    ///     name = "Hall"
    ///     block = ["A1"]
    ///
    ///     [rules]
    ///     spacing = "beside"
    /// "#;
    /// let event = Event::builder().person([("name", "Ada")]).room("Hall", "@###").settings(settings).build()?;
    /// assert_eq!(event.plan(&Options::new())?.seats()[0].seat(), "A2");
    /// # Ok::<(), hallplan::planner::Error>(())
    /// ```
    pub fn settings(mut self, toml: impl Into<String>) -> Self {
        self.settings.push(toml.into());
        self
    }

    /// Adds a file that the settings name, such as a roster, a room's workbook or a list of pairs.
    ///
    /// ```
    /// # use hallplan::planner::{Event, Options};
    /// let event = Event::builder()
    ///     .settings("roster = { file = 'list.csv', id = 'No.' }")
    ///     .file("list.csv", "No.;Name\n007;Ada\n")
    ///     .room("Hall", "@###")
    ///     .build()?;
    /// assert_eq!(event.plan(&Options::new())?.seats()[0].id(), "007");
    /// # Ok::<(), hallplan::planner::Error>(())
    /// ```
    pub fn file(mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.by_name.insert(name.into(), contents.into());
        self
    }

    #[cfg(feature = "python")]
    pub(crate) fn other_files_from(mut self, read: super::memory::Reader) -> Self {
        self.files.elsewhere = Some(read);
        self
    }

    /// Reads it all.
    ///
    /// # Errors
    ///
    /// If any of it cannot be read, a rule names a column that nobody has, or somebody needs a tag that no seat has.
    pub fn build(mut self) -> Result<Event, super::Error> {
        let text = self.keys().map_err(super::Error)?.to_string();
        self.read(&text).map_err(|error| super::Error(with_lines_quoted(error, &text)))
    }

    /// The settings, with the people and the rooms as files.
    fn keys(&mut self) -> Result<Table, Error> {
        let origin = Origin::of(SETTINGS.as_ref());
        if self.settings.len() > 1 {
            return Err(origin.error("they were given twice: give them all in one text"));
        }
        let mut keys: Table = self.settings.concat().parse().map_err(|error| origin.error(error))?;
        if self.people.len() > 0 {
            let roster = keys.entry("roster").or_insert_with(|| Table::new().into()).as_table_mut();
            let (file, bytes) = self.people.as_file(roster.ok_or_else(|| origin.error("expected [roster]"))?)?;
            self.files.by_name.insert(file, bytes);
        } else if keys.get("roster").and_then(|roster| roster.get("file")).is_none() {
            return Err(Error::new("the event has no people"));
        }
        let listed = keys.remove("rooms").map_or(Ok(Vec::new()), Value::try_into);
        let mut listed: Vec<Table> = listed.map_err(|_| origin.error("expected [[rooms]] above each room"))?;
        let mut rooms = Vec::new();
        for (name, map) in std::mem::take(&mut self.rooms) {
            let is_it =
                |room: &Table| room.get("name").and_then(Value::as_str).is_some_and(|own| key(own) == key(&name));
            let mut room = listed.iter().position(is_it).map(|place| listed.remove(place)).unwrap_or_default();
            let file = format!("the map of {}", quoted(&name));
            if room.insert("file".to_owned(), file.as_str().into()).is_some() {
                return Err(origin.error(format!("{} has both a map and a `file`", quoted(&name))));
            }
            room.insert("name".to_owned(), name.into());
            room.entry("encoding").or_insert_with(|| "utf-8".into());
            self.files.by_name.insert(file, map.into());
            rooms.push(room);
        }
        keys.insert("rooms".to_owned(), [rooms, listed].concat().into());
        Ok(keys)
    }

    fn read(self, text: &str) -> Result<Event, Error> {
        let settings = Settings::parse(text, Origin::of(SETTINGS.as_ref()))?;
        let roster = settings.roster()?;
        if !roster.sitting.0.is_empty() {
            return Err(settings.error("", "`sitting` cannot be used here: make an event for each sitting"));
        }
        let loaded = settings.read(&self.files)?.whole;
        loaded.unknown_needs.clone().map_or(Ok(()), Err)?;
        if roster.only.is_empty() && roster.ignore.0.is_empty() && loaded.event.people.len() < self.people.len() {
            return Err(Error::new("one of the people has the columns' names as values: leave out the header"));
        }
        Ok(Event::new(loaded, settings, self.files))
    }
}

/// The settings were written anew, so the numbers of their lines mean nothing to the caller.
fn with_lines_quoted(mut error: Error, text: &str) -> Error {
    for diagnostic in error.diagnostics.iter_mut().filter(|diagnostic| diagnostic.at.origin.file == SETTINGS) {
        if let Some(line) = diagnostic.at.line.take().and_then(|line| text.lines().nth(line - 1)) {
            diagnostic.message = message!("at `{line}`: {}", &diagnostic.message);
        }
    }
    error
}

impl fmt::Debug for EventBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("EventBuilder").field("people", &self.people.len()).finish_non_exhaustive()
    }
}
