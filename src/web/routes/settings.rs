//! `event.toml`, read whole and changed key by key.

use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Body, Shared, answer};
use crate::formats::event::Settings;
use crate::formats::event::edit::{Editor, from_json};
use crate::text::digest;
use crate::web::refusal::Refusal;
use crate::web::state::{App, lock};
use crate::workspace::init::settings_text;

/// The settings, or in an empty folder those that a new event starts with.
pub fn current(app: &App) -> Result<Settings, Refusal> {
    let folder = &app.folder;
    Ok(if folder.settings.exists() {
        folder.read_settings()?
    } else {
        folder.parse(&settings_text("Seating plan", None, &[]))?
    })
}

fn version(settings: &Settings) -> String {
    format!("{:016x}", digest(settings.text.as_bytes()))
}

/// Changes the settings as they are on the disk now. With `seen`, only if they are still as the page saw them.
pub fn edit(
    app: &App,
    seen: Option<&str>,
    change: impl FnOnce(&Settings, &mut Editor) -> Result<(), Refusal>,
) -> Result<Value, Refusal> {
    let _editing = lock(&app.editing);
    let settings = current(app)?;
    let stale = || {
        Refusal::conflict(
            "event.toml was changed elsewhere, so this was not saved. Look at it again, and repeat the change.",
        )
    };
    if seen.is_some_and(|seen| seen != version(&settings)) {
        return Err(stale());
    }
    let mut editor = Editor::new(&settings)?;
    change(&settings, &mut editor)?;
    if current(app)?.text != settings.text {
        return Err(stale());
    }
    editor.save(&settings)?;
    Ok(json!({"version": version(&current(app)?)}))
}

pub async fn read(State(app): Shared) -> Answer {
    answer(move || {
        let settings = current(&app)?;
        let keys: toml::Table = settings.text.parse().map_err(|error| settings.error("", error))?;
        Ok(json!({"version": version(&settings), "settings": keys}))
    })
    .await
}

#[derive(Deserialize)]
pub struct Changes {
    version: String,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    path: Vec<String>,
    /// Null removes the key, or the room or joined file.
    value: Value,
}

pub async fn change(State(app): Shared, Body(request): Body<Changes>) -> Answer {
    answer(move || {
        edit(&app, Some(&request.version), |_, editor| {
            request.changes.iter().try_for_each(|change| change.apply(editor))
        })
    })
    .await
}

impl Change {
    fn apply(&self, editor: &mut Editor) -> Result<(), Refusal> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let index = path.last().and_then(|last| last.parse().ok()).filter(|_| self.value.is_null());
        // Files come only by upload, so that a page cannot have any other file on this computer read.
        Ok(match (&path[..], index) {
            ([list @ .., _], Some(index)) if list == ["rooms"] || list == ["roster", "join"] => {
                editor.remove(list, index)
            }
            ([key @ ("title" | "encoding")], _) => editor.set(&[], key, from_json(&self.value)),
            (["rules" | "print" | "roster", key] | ["rooms", _, key] | ["roster", "join", _, key], _)
                if !["file", "join"].contains(key) =>
            {
                editor.set(&path[..path.len() - 1], key, from_json(&self.value))
            }
            _ => return Err(Refusal::bad(format!("{} cannot be changed here.", path.join(".")))),
        }?)
    }
}
