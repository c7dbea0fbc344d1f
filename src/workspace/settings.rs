//! `event.toml`, read whole and changed key by key.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::renames::{self, Rename};
use super::schedule::{Choice, Schedule};
use super::session::Workspace;
use super::store;
use crate::error::{Code, Error};
use crate::formats::event::Settings;
use crate::formats::event::edit::{Editor, from_json};
use crate::formats::event::template::settings_text;
use crate::text::digest;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsView {
    version: String,
    #[cfg_attr(test, ts(type = "Record<string, any>"))]
    settings: toml::Table,
}

/// The version of the settings after a change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsVersion {
    version: String,
    /// Whether a print pack is out of date by now.
    has_old_pack: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsChanges {
    /// The version that they were made to.
    version: String,
    changes: Vec<SettingChange>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SettingChange {
    path: Vec<String>,
    /// Null removes the key, or the room or joined file.
    #[cfg_attr(test, ts(type = "unknown"))]
    value: serde_json::Value,
}

fn version(settings: &Settings) -> String {
    format!("{:016x}", digest(settings.text.as_bytes()))
}

impl Workspace {
    pub fn settings(&self) -> Result<SettingsView, Error> {
        let settings = self.settings_or_blank()?;
        Ok(SettingsView { version: version(&settings), settings: settings.keys()? })
    }

    pub fn change_settings(&self, request: &SettingsChanges) -> Result<SettingsVersion, Error> {
        let is_name =
            |change: &SettingChange| matches!(&change.path[..], [list, _, key] if list == "rooms" && key == "name");
        let before = request.changes.iter().any(is_name).then(|| self.schedule(Choice::All, None).ok()).flatten();
        let version = self.edit_settings(Some(&request.version), |_, editor| {
            request.changes.iter().try_for_each(|change| change.apply(editor))
        })?;
        before.map_or(Ok(()), |before| self.rename_in_plan(&before))?;
        Ok(version)
    }

    /// Gives each plan the names that its rooms have now. If that cannot be told, it is left to a repair.
    fn rename_in_plan(&self, before: &Schedule) -> Result<(), Error> {
        let Ok(now) = self.schedule(Choice::All, None) else { return Ok(()) };
        let (old, new) = (&before.event().rooms, &now.event().rooms);
        let changed = old.iter().zip(new).filter(|(was, is)| was.name != is.name && old.len() == new.len());
        let renamed: Vec<Rename> =
            changed.map(|(was, is)| Rename { from: was.name.clone(), to: is.name.clone() }).collect();
        for sitting in now.sittings.iter().filter(|_| !renamed.is_empty()) {
            let (workspace, Ok(now)) = (&sitting.workspace, &sitting.snapshot) else { continue };
            let Ok(plan) = now.plan().and(now.seated()) else { continue };
            workspace.session().save_plan(now, Arc::new(renames::apply(now.event(), plan, &renamed)), |_| true)?;
        }
        Ok(())
    }

    /// The settings, or in an empty folder those that a new event starts with.
    pub(super) fn settings_or_blank(&self) -> Result<Settings, Error> {
        if self.folder.settings.exists() {
            self.folder.read_settings()
        } else {
            self.folder.parse_settings(&settings_text("Seating plan", None, None, &[]))
        }
    }

    /// Changes the settings as they are on the disk now. With `seen`, only if they still have that version.
    pub(super) fn edit_settings(
        &self,
        seen: Option<&str>,
        change: impl FnOnce(&Settings, &mut Editor) -> Result<(), Error>,
    ) -> Result<SettingsVersion, Error> {
        const STALE: &str =
            "event.toml was changed elsewhere, so this was not saved. Look at it again, and repeat the change.";
        let _editing = self.lock_settings();
        let old = self.settings_or_blank()?;
        if seen.is_some_and(|seen| seen != version(&old)) {
            return Err(Code::Stale.error(STALE));
        }
        let mut editor = Editor::new(&old)?;
        change(&old, &mut editor)?;
        if self.settings_or_blank()?.text != old.text {
            return Err(Code::Stale.error(STALE));
        }
        let new = editor.finish(&old)?;
        store::replace(&self.folder.settings, new.text.as_bytes())?;
        Ok(SettingsVersion { has_old_pack: self.has_old_pack(), version: version(&new) })
    }
}

impl SettingChange {
    fn apply(&self, editor: &mut Editor) -> Result<(), Error> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let removed_index = path.last().and_then(|last| last.parse().ok()).filter(|_| self.value.is_null());
        // Files come only by import, so that a page cannot have any other file on this computer read.
        match (&path[..], removed_index) {
            ([list @ .., _], Some(index)) if list == ["rooms"] || list == ["roster", "join"] => {
                editor.remove(list, index)
            }
            ([key @ ("title" | "encoding")], _) => editor.set(&[], key, from_json(&self.value)),
            (["needs", need], _) => editor.set(&["needs"], need, from_json(&self.value)),
            (["rules" | "print" | "roster", key] | ["rooms", _, key] | ["roster", "join", _, key], _)
                if !["file", "join", "pairs", "unlike"].contains(key) =>
            {
                editor.set(&path[..path.len() - 1], key, from_json(&self.value))
            }
            _ => Err(Error::new(format!("{} cannot be changed here.", path.join(".")))),
        }
    }
}
