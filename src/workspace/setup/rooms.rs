//! The event's rooms one by one, and rooms that are drawn in the pages.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::revision::{Revision, Terms};
use crate::error::{Code, Error};
use crate::event::Venue;
use crate::formats::event::venues;
pub use crate::formats::event::venues::RoomReading;
use crate::formats::room::{self, Floor, ReadRoom};
use crate::formats::settings::Settings;
use crate::message::{Owner, message};
use crate::room::{Front, Near, Room};
use crate::text::{key, tidy};
use crate::workspace::state::{NewLabels, Workspace};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct RoomDrawing {
    /// The room as a sheet, or else as a floor plan.
    cells: Option<Vec<Vec<String>>>,
    floor: Option<Floor>,
    front: Option<Front>,
    name: Option<String>,
    /// The room that it takes the place of, and the version of the settings in which that was counted.
    replaces: Option<usize>,
    version: Option<String>,
    /// The new label of each of that room's chairs whose label changes; null for one that is gone.
    labels: Option<BTreeMap<String, Option<String>>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NearSeat {
    room: usize,
    seat: String,
    /// A pattern or a distance.
    within: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OneRoom {
    room: usize,
}

impl RoomDrawing {
    /// The room, and its file.
    fn read(&self) -> Result<(ReadRoom, Vec<u8>), Error> {
        let front = self.front.unwrap_or_default();
        match (&self.cells, &self.floor) {
            (Some(cells), None) => room::from_cells(cells, front),
            (None, Some(floor)) => room::from_floor(floor, front),
            _ => Err(Error::new("Give the room's cells, or else its floor.")),
        }
    }

    /// Whoever had a chair that is gone is kept apart from the one that takes its label.
    fn new_labels(&self, room: (String, String)) -> Option<NewLabels> {
        let labels = self.labels.as_ref()?;
        let taken: BTreeSet<&String> = labels.values().flatten().collect();
        let pair = |(old, new): (&String, &Option<String>)| {
            Some((old.clone(), new.clone().or_else(|| taken.contains(old).then(|| format!("{old} (removed)")))?))
        };
        (!taken.is_empty()).then(|| NewLabels { room, seats: labels.iter().filter_map(pair).collect() })
    }

    /// The keys of the room that it replaces which would misread its file.
    fn outdated_keys(&self) -> impl Iterator<Item = &'static str> {
        let of_floor = ["layout", "scale", "pitch"].into_iter().filter(|_| self.floor.is_some());
        ["sheet", "size", "benches", "tables", "seat_mark", "encoding", "separator"].into_iter().chain(of_floor)
    }
}

/// What the settings say of how many may sit in a room.
#[derive(Clone, Copy)]
pub struct Limits {
    pub most: Option<usize>,
    pub spacing: Option<Near>,
}

impl Limits {
    /// With no room, those of a new one.
    pub fn of(settings: &Settings, room: Option<usize>) -> Self {
        let own = room.and_then(|room| settings.spec.rooms.get(room));
        let spacing = own.and_then(|own| own.spacing).unwrap_or(settings.spec.rules.spacing).0;
        Self { most: own.and_then(|own| own.max), spacing }
    }
}

impl Workspace {
    pub fn rooms(&self, settings: &Settings) -> Result<Vec<RoomReading>, Error> {
        venues::read_each(settings, &self.folder)
    }

    /// The room that a drawing would be, and its limits.
    pub fn try_drawing(&self, drawing: &RoomDrawing) -> Result<(Room, Limits), Error> {
        let settings = self.settings_or_blank()?;
        let mut room = drawing.read()?.0.room;
        if drawing.floor.is_none() {
            room.scale = drawing.replaces.and_then(|room| settings.spec.rooms.get(room)?.scale);
        }
        Ok((room, Limits::of(&settings, drawing.replaces)))
    }

    pub fn floor(&self, &OneRoom { room }: &OneRoom) -> Result<Floor, Error> {
        let (settings, unknown) = (self.settings_or_blank()?, || Code::NotFound.error("There is no such floor plan."));
        settings.spec.rooms.get(room).ok_or_else(unknown)?;
        Floor::of(&venues::read(&settings, &self.folder, room)?.0.room).ok_or_else(unknown)
    }

    /// The labels of a seat's neighbours.
    pub fn neighbours(&self, request: &NearSeat) -> Result<Vec<String>, Error> {
        let (settings, unknown) = (self.settings_or_blank()?, || Code::NotFound.error("There is no such seat."));
        settings.spec.rooms.get(request.room).ok_or_else(unknown)?;
        let (Venue { name, room, .. }, _) = venues::read(&settings, &self.folder, request.room)?;
        let (seat, near): (_, Near) =
            (room.position(&request.seat).ok_or_else(unknown)?, request.within.parse().map_err(Error::new)?);
        if let Some(cause) = room::cannot_tell(&room, near) {
            return Err(Error::new(message!("{name} {}", cause)).of(&Owner::Room(request.room)));
        }
        Ok(room.near(seat, near).map(|other| room.seats()[other].label().to_owned()).collect())
    }

    /// A drawing always goes to a new file, so that one which was uploaded or edited by hand is never rewritten.
    pub fn save_drawing(&self, drawing: &RoomDrawing) -> Result<Revision, Error> {
        let name = tidy(drawing.name.as_deref().unwrap_or_default());
        let (_, bytes) = drawing.read()?;
        let terms = Terms { seen: drawing.version.as_deref(), save: None, allows_problems: true };
        let names = venues::names(&self.settings_or_blank()?, &self.folder);
        let new_labels = drawing.replaces.and_then(|room| drawing.new_labels((names.get(room)?.clone(), name.clone())));
        self.revise_with_labels(terms, new_labels.into_iter().collect(), |settings, editor, drafts| {
            let is_taken =
                |(index, other): (usize, &String)| Some(index) != drawing.replaces && key(other) == key(&name);
            if name.is_empty() || venues::names(settings, &self.folder).iter().enumerate().any(is_taken) {
                return Err(Error::new("Give the room a name that no other room has."));
            }
            let file = drafts.add("rooms", &name, "csv", bytes);
            let Some(room) = drawing.replaces else {
                return editor.push(&["rooms"], vec![("file", file.into()), ("name", name.into())]);
            };
            let new = [("file", Some(file.into())), ("name", Some(name.into()))];
            let mut keys = new.into_iter().chain(drawing.outdated_keys().map(|key| (key, None)));
            keys.try_for_each(|(key, value)| editor.set(&["rooms", &room.to_string()], key, value))?;
            match drawing.labels.as_ref().filter(|labels| !labels.is_empty()) {
                Some(labels) => editor.relabel(room, &venues::read(settings, drafts, room)?.0, labels),
                None => Ok(()),
            }
        })
    }
}
