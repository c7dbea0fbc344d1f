//! Starts an event: from an export and its rooms, or as one of the examples.

use std::path::{Path, PathBuf};

use super::examples::Example;
use super::session::Workspace;
use super::store;
use crate::error::{Error, Origin};
use crate::event::Event;
use crate::formats::event::guess::{self, Guess};
use crate::formats::event::template::{NewRoom, roster_keys, settings_text};
use crate::formats::event::{Loaded, Remarks};
use crate::formats::room::{self, RoomOptions};

/// What came of writing `event.toml`.
pub struct Started {
    /// The roster's keys, as lines of the settings.
    pub guesses: Vec<String>,
    pub warnings: Vec<String>,
    /// The event, or what must be put right before it can be planned.
    pub event: Result<(Event, Remarks), Error>,
}

impl Workspace {
    /// Writes the settings. The paths start from the event's folder.
    pub fn init(&self, roster: &Path, room_files: &[PathBuf], options: &RoomOptions) -> Result<Started, Error> {
        refuse_to_overwrite(&self.folder.settings)?;
        let mut guess = guess::roster(&store::read(roster)?, options.charset)?;
        let (mut warnings, mut rooms) = (Vec::from_iter(guess.doubt.take()), Vec::new());
        for path in room_files {
            let own_sheet = guess.sheet.as_deref().filter(|_| path == roster);
            let found = room::read_all(&store::read(path)?, options, own_sheet, &mut warnings)?;
            rooms.extend(found.into_iter().map(|(read, options)| NewRoom {
                file: path_text(path),
                name: read.name,
                options,
            }));
        }
        let (title, file) = (self.folder_name(), path_text(roster));
        let try_out = |guess: &Guess| {
            let text = settings_text(&title, Some((&file, guess)), &rooms);
            (self.folder.parse_settings(&text).and_then(|settings| settings.load(&self.folder)), text)
        };
        let (mut loaded, mut text) = try_out(&guess);
        // A column called Room may be about some other room, such as a home room.
        if let Err(error) = &loaded
            && (guess.room.is_some() || guess.seat.is_some())
        {
            let unpinned = Guess { room: None, seat: None, ..guess.clone() };
            if let (Ok(event), settings) = try_out(&unpinned) {
                let cause = &error.diagnostics[0];
                warnings.push(format!("the roster's rooms and seats are not used as pins, because of {cause}"));
                (loaded, text, guess) = (Ok(event), settings, unpinned);
            }
        }
        store::create(&self.folder.settings, text.as_bytes())?;
        let guesses = roster_keys(&file, &guess).iter().map(|(name, value)| format!("{name} = {value}")).collect();
        Ok(Started { guesses, warnings, event: loaded.map(|Loaded { event, remarks, .. }| (event, remarks)) })
    }

    /// Writes an example's files, and returns their names.
    pub fn init_example(&self, example: Example) -> Result<Vec<&'static str>, Error> {
        refuse_to_overwrite(&self.folder.settings)?;
        example.files().iter().try_for_each(|(file, _)| refuse_to_overwrite(&self.folder.path(file)))?;
        let write = |&(file, text): &(_, &str)| store::create(&self.folder.path(file), text.as_bytes()).map(|()| file);
        example.files().iter().map(write).collect()
    }

    fn folder_name(&self) -> String {
        let folder = std::path::absolute(store::folder_of(&self.folder.settings)).unwrap_or_default();
        folder.file_name().map_or("Seating plan".into(), |name| name.to_string_lossy().into_owned())
    }
}

fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn refuse_to_overwrite(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_ok() {
        return Err(
            Origin::of(path).error("already exists, and is never overwritten: edit it, or start in an empty folder")
        );
    }
    Ok(())
}
