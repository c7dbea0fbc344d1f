//! Adds a roster, a joined file or rooms to an event. Each file is kept as it came, under a name of its own.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::session::Workspace;
use crate::error::{Code, Error};
use crate::formats::encoding::{self, Charset};
use crate::formats::event::edit::Editor;
use crate::formats::event::guess::{self, Guess};
use crate::formats::event::spec::RosterSpec;
use crate::formats::event::template::{NewRoom, roster_keys};
use crate::formats::event::{Settings, venues};
use crate::formats::room::{self, RoomOptions};
use crate::formats::source::{Files, has_ending};
use crate::room::Front;
use crate::text::key;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Import {
    kind: ImportKind,
    /// The file's name, without a folder.
    name: String,
    seat_mark: Option<String>,
    front: Option<Front>,
    encoding: Option<String>,
}

#[derive(Deserialize, Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ImportKind {
    Roster,
    Join,
    Room,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    /// Where it is kept, from the event's folder.
    file: String,
    warnings: Vec<String>,
}

impl Workspace {
    /// A file that cannot be used is not kept.
    pub fn import(&self, import: &Import, bytes: &[u8]) -> Result<Imported, Error> {
        let name = Path::new(&import.name);
        if import.name.contains(['/', '\\']) || !has_ending(name, &["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"])
        {
            let expected = "a plain name that ends in .csv, .tsv, .txt or .xlsx";
            return Err(Error::new(format!("Found the name {:?}, expected {expected}.", import.name)));
        }
        let [stem, ending] =
            [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        let mut imported =
            Imported { file: self.folder.save_new("uploads", &stem, &ending, bytes)?, warnings: Vec::new() };
        match self.edit_settings(None, |settings, editor| self.adopt(import, &mut imported, settings, editor)) {
            Ok(_) => Ok(imported),
            Err(error) => {
                let _ = std::fs::remove_file(self.folder.path(&imported.file));
                Err(error)
            }
        }
    }

    fn adopt(
        &self,
        import: &Import,
        imported: &mut Imported,
        settings: &Settings,
        editor: &mut Editor,
    ) -> Result<(), Error> {
        let Imported { file, warnings } = imported;
        let (source, mut charset): (_, Charset) = (self.folder.read(file)?, settings.charset);
        if let Some(label) = import.encoding.as_deref().filter(|label| !label.is_empty()) {
            charset = Some(encoding::charset(label).map_err(Error::new)?);
            editor.set(&[], "encoding", Some(label.into()))?;
        }
        match (import.kind, &settings.spec.roster) {
            (ImportKind::Room, _) => {
                let seat_mark = import.seat_mark.clone().filter(|mark| !mark.trim().is_empty());
                let options = RoomOptions {
                    seat_mark,
                    front: import.front.unwrap_or_default(),
                    charset,
                    ..RoomOptions::default()
                };
                let mut names = venues::names(settings, &self.folder);
                room::read_all(&source, &options, None, warnings)?.into_iter().try_for_each(|(read, options)| {
                    editor.push(&["rooms"], NewRoom { file: file.clone(), name: read.name, options }.keys(&mut names))
                })
            }
            (ImportKind::Roster, old) => {
                let guess = guess::roster(&source, charset)?;
                warnings.extend(guess.doubt.clone());
                set_roster(file, &guess, old.as_ref(), editor)
            }
            (ImportKind::Join, None) => Err(Code::Incomplete.error("Add the roster first.")),
            (ImportKind::Join, Some(roster)) => add_join(file, &guess::roster(&source, charset)?, roster, editor),
        }
    }
}

fn set_roster(file: &str, guess: &Guess, old: Option<&RosterSpec>, editor: &mut Editor) -> Result<(), Error> {
    const OF_FILE: [&str; 2] = ["file", "sheet"];
    const OF_COLUMNS: [&str; 8] = ["id", "name", "needs", "flags", "room", "seat", "where", "ignore"];
    let has = |name: &String| guess.columns.iter().any(|column| key(column) == key(name));
    // A newer export of the same list keeps the columns that were chosen for it.
    let is_same_kind = old.is_some_and(|old| old.name.0.iter().chain(old.id.iter().map(|id| &id.0)).all(has));
    let keys = roster_keys(file, guess);
    for name in OF_FILE.into_iter().chain(OF_COLUMNS.into_iter().filter(|_| !is_same_kind)) {
        editor.set(&["roster"], name, keys.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone()))?;
    }
    Ok(())
}

fn add_join(file: &str, guess: &Guess, roster: &RosterSpec, editor: &mut Editor) -> Result<(), Error> {
    let id = guess.id.as_ref().or(guess.columns.first()).map(|id| ("id", id.into()));
    let sheet = guess.sheet.as_ref().map(|sheet| ("sheet", sheet.into()));
    editor.push(&["roster", "join"], [("file", file.into())].into_iter().chain(sheet).chain(id).collect())?;
    if let Some(needs) = guess.needs.as_ref().filter(|_| roster.needs.0.is_empty()) {
        editor.set(&["roster"], "needs", Some(needs.into()))?;
    }
    Ok(())
}
