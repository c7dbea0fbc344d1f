//! Adds a roster, a joined file or rooms to an event. Each file is kept as it came, under a name of its own.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::session::Workspace;
use crate::error::{Code, Error};
use crate::formats::encoding::{self, Charset};
use crate::formats::event::edit::Editor;
use crate::formats::event::template::NewRoom;
use crate::formats::event::{Remarks, Settings, guess, roster, venues};
use crate::formats::room::{self, RoomOptions};
use crate::formats::source::{Files, Source, has_ending};
use crate::formats::table::{Kind, TableOptions};
use crate::room::Front;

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
    /// Of a roster, the first few as they are read.
    people: Vec<String>,
}

impl Workspace {
    /// A file that cannot be used is not kept.
    pub fn import(&self, import: &Import, bytes: &[u8]) -> Result<Imported, Error> {
        const ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "json"];
        let name = Path::new(&import.name);
        if import.name.contains(['/', '\\']) || !has_ending(name, &ENDINGS) {
            // A kind of file that is known not to be a table is refused as that.
            Kind::of(&Source { path: name.into(), bytes: Vec::new() })?;
            let expected = "a plain name that ends in .csv, .tsv, .txt, .xlsx, .xls, .ods or .json";
            return Err(Error::new(format!("Found the name {:?}, expected {expected}.", import.name)));
        }
        let [stem, ending] =
            [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        let (file, mut warnings) = (self.folder.save_new("uploads", &stem, &ending, bytes)?, Vec::new());
        let edited = self.edit_settings(None, |settings, editor| {
            self.adopt(import, &file, settings, editor).map(|doubts| warnings = doubts)
        });
        if let Err(error) = edited {
            let _ = std::fs::remove_file(self.folder.path(&file));
            return Err(encoding::advise(error, "choose its encoding"));
        }
        let people = match import.kind {
            ImportKind::Roster => self.folder.read_settings()?.first_people(&self.folder),
            ImportKind::Join | ImportKind::Room => Vec::new(),
        };
        Ok(Imported { file, warnings, people })
    }

    fn adopt(
        &self,
        import: &Import,
        file: &str,
        settings: &Settings,
        editor: &mut Editor,
    ) -> Result<Vec<String>, Error> {
        let label = import.encoding.as_deref().filter(|label| !label.is_empty());
        let (source, charset) =
            (self.folder.read(file)?, label.map(encoding::charset).transpose().map_err(Error::new)?);
        match import.kind {
            ImportKind::Room => {
                let options = RoomOptions {
                    table: TableOptions { charset: charset.or(settings.spec.encoding), ..TableOptions::default() },
                    seat_mark: import.seat_mark.clone().filter(|mark| !mark.trim().is_empty()),
                    front: import.front.unwrap_or_default(),
                    ..RoomOptions::default()
                };
                let (mut names, mut warnings) = (venues::names(settings, &self.folder), Vec::new());
                for (read, options) in room::read_all(&source, &options, &[], &mut warnings)? {
                    editor.push(&["rooms"], NewRoom::new(file.to_owned(), &read, options, charset).keys(&mut names))?;
                    warnings.extend(read.layout_choice.into_iter().chain(read.warnings));
                }
                Ok(warnings)
            }
            ImportKind::Roster => {
                let guess = guess::roster(&source, charset, settings.spec.encoding)?;
                editor
                    .set_roster(file, &guess, settings.spec.roster.as_ref(), &settings.joined_columns(&self.folder))
                    .map(|()| guess.doubts)
            }
            ImportKind::Join if settings.spec.roster.is_none() => Err(Code::Incomplete.error("Add the roster first.")),
            ImportKind::Join => {
                let again = settings.roster()?.join.iter().any(|join| join.file == format!("uploads/{}", import.name));
                let doubt = again.then(|| {
                    format!(
                        "{} was joined before, and both now count; if this one replaces it, remove the earlier one",
                        import.name
                    )
                });
                Ok(doubt.into_iter().chain(self.join(file, &source, charset, settings, editor)?).collect())
            }
        }
    }

    /// Adds a joined file to the settings, and returns the doubts about it.
    pub(super) fn join(
        &self,
        file: &str,
        source: &Source,
        charset: Charset,
        settings: &Settings,
        editor: &mut Editor,
    ) -> Result<Vec<String>, Error> {
        let (roster, _) = roster::gather(settings, &self.folder, &mut Remarks::default()).unwrap_or_default();
        let guess = guess::join(source, charset.or(settings.spec.encoding), &roster)?;
        editor.add_join(file, charset, &guess, settings.roster()?).map(|()| guess.doubts)
    }
}
