//! Gathers an event's people, rooms and settings.

use std::fmt;

use super::event::Event;
use super::people::People;
use crate::error::Error;
use crate::formats::event::Period;
use crate::formats::settings::{RoomSpec, Settings};
use crate::formats::source::Given;
use crate::message::{Key, Origin, message};
use crate::text::key;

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
    files: Given,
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

    /// Reads it all.
    ///
    /// # Errors
    ///
    /// If any of it cannot be read, a rule names a column that nobody has, somebody needs a tag that no seat has, or
    /// something is left open that bears on the seats. The error then names the setting for each answer.
    pub fn build(self) -> Result<Event, super::Error> {
        self.settings_with_maps().and_then(|settings| self.build_with(settings)).map_err(super::Error)
    }

    fn settings_with_maps(&self) -> Result<Settings, Error> {
        let origin = Origin::of(SETTINGS.as_ref());
        if self.settings.len() > 1 {
            return Err(origin.error("they were given twice: give them all in one text"));
        }
        let mut settings = Settings::parse(&self.settings.concat(), origin)?;
        let mut listed = std::mem::take(&mut settings.spec.rooms);
        for (name, map) in &self.rooms {
            let is_it = |room: &RoomSpec| room.name.as_ref().is_some_and(|own| key(&own.0) == key(name));
            let room = listed.iter().position(is_it).map(|place| listed.remove(place)).unwrap_or_default();
            settings.spec.rooms.push(room.with_map(name, map));
        }
        settings.spec.rooms.extend(listed);
        Ok(settings)
    }

    /// For settings that come as values, and may have sittings. `maps` has each room's, if it has one; any file is read with `read`.
    #[cfg(feature = "python")]
    pub(crate) fn build_from(
        mut self,
        values: serde_json::Value,
        maps: Vec<Option<String>>,
        read: crate::formats::source::Reader,
    ) -> Result<(Period, Settings, Given), Error> {
        let mut settings = Settings::of_values(values, Origin::of(SETTINGS.as_ref()))?;
        settings.spec.rooms.iter_mut().zip(maps).for_each(|(room, map)| room.map = map);
        self.files.elsewhere = Some(read);
        self.read(settings)
    }

    fn build_with(self, settings: Settings) -> Result<Event, Error> {
        if settings.spec.has_sittings() {
            let key = if settings.spec.rules.rounds.is_some() { Key::Rounds } else { Key::Sitting };
            return Err(settings.error("", message!("{} cannot be used here: make an event for each sitting", key)));
        }
        self.read(settings).map(|(period, settings, files)| Event::new(period.whole, settings, files))
    }

    fn read(self, mut settings: Settings) -> Result<(Period, Settings, Given), Error> {
        if self.people.len() > 0 {
            self.people.add_to(&mut settings)?;
        }
        let roster = settings.roster().map_err(|_| Error::new("the event has no people"))?;
        let period = settings.read(&self.files)?;
        period.whole.unknown_needs.clone().map_or_else(|| period.whole.remarks.require_answers(), Err)?;
        let keeps_all = roster.only.is_empty()
            && roster.unless.is_empty()
            && roster.ignore.0.is_empty()
            && roster.sitting.0.is_empty();
        if keeps_all && period.whole.event.people.len() < self.people.len() {
            return Err(Error::new("one of the people has the columns' names as values: leave out the header"));
        }
        Ok((period, settings, self.files))
    }
}

impl fmt::Debug for EventBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("EventBuilder").field("people", &self.people.len()).finish_non_exhaustive()
    }
}
