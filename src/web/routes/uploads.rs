//! Rosters, joined files and rooms that are dropped on a page. Each is kept as it came, under a name of its own.

use std::path::Path;

use axum::body::Bytes;
use axum::extract::{FromRequest, Query, Request, State};
use axum::http::{StatusCode, header};
use serde::Deserialize;

use super::{Answer, Shared, answer, settings};
use crate::error::Error;
use crate::formats::encoding::{self, MAX_FILE};
use crate::formats::event::edit::Editor;
use crate::formats::event::{Folder, Settings, guess};
use crate::formats::room::RoomOptions;
use crate::formats::table;
use crate::room::Front;
use crate::text::key;
use crate::web::refusal::Refusal;
use crate::workspace::init::{rooms_in, roster_keys};
use crate::workspace::store;

#[derive(Deserialize)]
pub struct Upload {
    kind: Kind,
    name: String,
    seat_mark: Option<String>,
    #[serde(default)]
    front: Front,
    encoding: Option<String>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Roster,
    Join,
    Room,
}

/// Saves a new file in a folder of the event, and returns its path from there. No file is ever overwritten.
pub fn save_new(folder: &Folder, directory: &str, stem: &str, ending: &str, bytes: &[u8]) -> Result<String, Error> {
    let plain = |mark: char| if mark.is_alphanumeric() || " -_()".contains(mark) { mark } else { '-' };
    let stem: String = stem.chars().map(plain).take(50).collect();
    let stem = Some(stem.trim_matches([' ', '-'])).filter(|stem| !stem.is_empty()).unwrap_or("file");
    // Windows keeps these names for devices, in every folder.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&key(stem).trim_end_matches(|mark: char| mark.is_ascii_digit()));
    let name = |copy: u32| {
        if copy == 1 && !is_device {
            format!("{directory}/{stem}.{ending}")
        } else {
            format!("{directory}/{stem}-{copy}.{ending}")
        }
    };
    let file = (1..u32::MAX).map(name).find(|file| folder.path(file).symlink_metadata().is_err()).unwrap_or_default();
    store::create(&folder.path(&file), bytes).map(|()| file)
}

pub async fn add(State(app): Shared, Query(upload): Query<Upload>, request: Request) -> Answer {
    let too_large =
        || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("The file is past the limit of {} MB.", MAX_FILE >> 20));
    let length =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if length > Some(MAX_FILE) {
        return Err(too_large());
    }
    let name = Path::new(&upload.name);
    if upload.name.contains(['/', '\\'])
        || !table::has_ending(name, &["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"])
    {
        return Err(Refusal::bad(format!(
            "Found the name {:?}, expected a plain name that ends in .csv, .tsv, .txt or .xlsx.",
            upload.name
        )));
    }
    let [stem, ending] =
        [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy().into_owned());
    let bytes = Bytes::from_request(request, &()).await.map_err(|_| too_large())?;
    answer(move || {
        let file = save_new(&app.folder, "uploads", &stem, &ending, &bytes)?;
        let mut warnings = Vec::new();
        let saved = settings::edit(&app, None, |settings, editor| upload.adopt(&file, settings, editor, &mut warnings));
        if saved.is_err() {
            let _ = std::fs::remove_file(app.folder.path(&file));
        }
        saved.map(|_| serde_json::json!({"file": file, "warnings": warnings}))
    })
    .await
}

impl Upload {
    fn adopt(
        &self,
        file: &str,
        settings: &Settings,
        editor: &mut Editor,
        warnings: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let (path, mut charset) = (settings.folder.path(file), settings.charset);
        if let Some(label) = self.encoding.as_deref().filter(|label| !label.is_empty()) {
            charset = Some(encoding::charset(label).map_err(Refusal::bad)?);
            editor.set(&[], "encoding", Some(label.into()))?;
        }
        match (self.kind, &settings.spec.roster) {
            (Kind::Room, _) => {
                let seat_mark = self.seat_mark.clone().filter(|mark| !mark.trim().is_empty());
                let mut names = super::rooms::names(settings);
                for room in rooms_in(
                    &path,
                    file,
                    &RoomOptions { seat_mark, front: self.front, charset, ..RoomOptions::default() },
                    None,
                    warnings,
                )? {
                    editor.push(&["rooms"], room.keys(&mut names))?;
                }
            }
            (Kind::Roster, old) => {
                let guess = guess::roster(&path, charset)?;
                warnings.extend(guess.doubt.clone());
                let has = |name: &String| guess.columns.iter().any(|column| key(column) == key(name));
                // A newer export of the same list keeps the columns that were chosen for it.
                let is_same_kind =
                    old.as_ref().is_some_and(|old| old.name.0.iter().chain(old.id.iter().map(|id| &id.0)).all(has));
                let mut keys = roster_keys(file, &guess);
                let all = ["file", "sheet", "id", "name", "needs", "flags", "room", "seat", "where", "ignore"];
                for name in &all[..if is_same_kind { 2 } else { all.len() }] {
                    editor.set(
                        &["roster"],
                        name,
                        keys.iter().position(|(key, _)| key == name).map(|index| keys.remove(index).1),
                    )?;
                }
            }
            (Kind::Join, None) => return Err(Refusal::conflict("Add the roster first.")),
            (Kind::Join, Some(roster)) => {
                let guess = guess::roster(&path, charset)?;
                let id = guess.id.as_ref().or(guess.columns.first()).map(|id| ("id", id.into()));
                let sheet = guess.sheet.as_ref().map(|sheet| ("sheet", sheet.into()));
                editor
                    .push(&["roster", "join"], [("file", file.into())].into_iter().chain(sheet).chain(id).collect())?;
                if let Some(needs) = guess.needs.filter(|_| roster.needs.0.is_empty()) {
                    editor.set(&["roster"], "needs", Some(needs.into()))?;
                }
            }
        }
        Ok(())
    }
}
