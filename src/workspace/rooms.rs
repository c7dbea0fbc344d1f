//! The event's rooms one by one, and rooms that are drawn cell by cell.

use serde::Deserialize;

use super::session::Workspace;
use super::settings::SettingsVersion;
use crate::error::Error;
use crate::event::Venue;
use crate::formats::event::{Remarks, venues};
use crate::formats::room;
use crate::room::{Front, Room};
use crate::text::{key, tidy};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct RoomDrawing {
    /// The room as a sheet.
    cells: Vec<Vec<String>>,
    front: Option<Front>,
    name: Option<String>,
    /// The room that it takes the place of, and the version of the settings in which that was counted.
    replaces: Option<usize>,
    version: Option<String>,
}

impl RoomDrawing {
    pub fn room(&self) -> Result<Room, Error> {
        Ok(room::from_cells(&self.cells, "", self.front.unwrap_or_default())?.0.room)
    }
}

/// A room and what there is to say of it, or why it cannot be read.
pub type RoomReading = Result<(Venue, Remarks), Error>;

impl Workspace {
    pub fn rooms(&self) -> Result<Vec<RoomReading>, Error> {
        let settings = self.settings_or_blank()?;
        Ok((0..settings.spec.rooms.len()).map(|room| venues::read(&settings, &self.folder, room)).collect())
    }

    /// A drawing always goes to a new file, so that one which was uploaded or edited by hand is never rewritten.
    pub fn save_drawing(&self, drawing: &RoomDrawing) -> Result<SettingsVersion, Error> {
        let name = tidy(drawing.name.as_deref().unwrap_or_default());
        let (_, bytes) = room::from_cells(&drawing.cells, &name, drawing.front.unwrap_or_default())?;
        self.edit_settings(drawing.version.as_deref(), |settings, editor| {
            let is_taken =
                |(index, other): (usize, &String)| Some(index) != drawing.replaces && key(other) == key(&name);
            if name.is_empty() || venues::names(settings, &self.folder).iter().enumerate().any(is_taken) {
                return Err(Error::new("Give the room a name that no other room has."));
            }
            let file = self.folder.save_new("rooms", &name, "csv", &bytes)?;
            let Some(index) = drawing.replaces.map(|index| index.to_string()) else {
                return editor.push(&["rooms"], vec![("file", file.into()), ("name", name.into())]);
            };
            let keys = [
                ("file", Some(file.into())),
                ("name", Some(name.into())),
                ("sheet", None),
                ("size", None),
                ("seat_mark", None),
                ("encoding", None),
                ("separator", None),
            ];
            keys.into_iter().try_for_each(|(key, value)| editor.set(&["rooms", &index], key, value))
        })
    }
}
