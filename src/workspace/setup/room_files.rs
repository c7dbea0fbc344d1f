//! Several room files, which are added together or not at all.

use serde::Deserialize;

use super::revision::{Revision, Save, Terms};
use super::upload::Import;
use crate::error::Error;
use crate::workspace::state::Workspace;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct RoomFiles {
    /// A JSON list of `{name, size, seat_mark, encoding}`, for files whose bytes follow each other.
    files: String,
    version: Option<String>,
    save: Option<Save>,
}

#[derive(Deserialize)]
struct RoomFile {
    name: String,
    size: usize,
    seat_mark: Option<String>,
    encoding: Option<String>,
}

impl Workspace {
    pub fn import_rooms(&self, request: &RoomFiles, mut bytes: &[u8]) -> Result<Revision, Error> {
        let files: Vec<RoomFile> = serde_json::from_str(&request.files).map_err(Error::new)?;
        if files.iter().try_fold(0, |sum: usize, file| sum.checked_add(file.size)) != Some(bytes.len()) {
            return Err(Error::new("The files did not arrive whole, so none was added."));
        }
        let terms = Terms { seen: request.version.as_deref(), save: request.save, allows_problems: true };
        self.revise(terms, |settings, editor, drafts| {
            for RoomFile { name, size, seat_mark, encoding } in files {
                let own = bytes.split_off(..size).unwrap_or_default();
                Import::of_room(&name, seat_mark, encoding).add(own, &editor.finish(settings)?, editor, drafts)?;
            }
            Ok(())
        })
    }
}
