//! `event.toml`, read whole, changed key by key, and put back as it was.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::revision::{Revision, Save, Terms, version};
use crate::error::{Code, Error};
use crate::formats::remarks::Remarks;
use crate::formats::roster::gather;
use crate::formats::settings::{Editor, Settings, from_json};
use crate::text::names::{Fit, fit};
use crate::text::{quoted, suggestion};
use crate::workspace::state::{Folder, NewLabels, Workspace};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingsView {
    version: String,
    #[cfg_attr(test, ts(type = "Record<string, any>"))]
    settings: Json,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct SettingsChanges {
    /// The version that they were made to.
    version: String,
    changes: Vec<SettingChange>,
    save: Option<Save>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SettingChange {
    path: Vec<String>,
    /// Null removes the key, or the room or joined file.
    #[cfg_attr(test, ts(type = "unknown"))]
    value: Json,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Undo {
    /// The version that the settings should have now, and the earlier one to go back to.
    version: String,
    to: String,
}

impl Workspace {
    pub fn settings(&self) -> Result<SettingsView, Error> {
        let settings = self.settings_or_blank()?;
        Ok(SettingsView { version: version(&settings.text), settings: settings.keys() })
    }

    pub fn change_settings(&self, request: &SettingsChanges) -> Result<Revision, Error> {
        let terms = Terms { seen: Some(&request.version), save: request.save, allows_problems: false };
        self.revise(terms, |old, editor, _| {
            request.changes.iter().try_for_each(|change| change.apply(old, &self.folder, editor))?;
            refuse_idle_ignores(old, &editor.finish(old)?, &self.folder)
        })
    }

    /// No file that the settings name is ever rewritten, so their old text brings back the old event.
    pub fn undo_settings(&self, undo: &Undo) -> Result<Revision, Error> {
        let gone = || Code::Stale.error("This can no longer be undone, since hallplan has been started again.");
        let history = self.lock_settings();
        let steps = history.iter().position(|earlier| version(&earlier.text) == undo.to).ok_or_else(gone)?;
        let earlier = Editor::new(&self.folder.parse_settings(&history[steps].text)?)?;
        let labels =
            history.range(..=steps).flat_map(|step| step.new_labels.iter().rev()).map(NewLabels::undone).collect();
        drop(history);
        self.revise_with_labels(
            Terms { seen: Some(&undo.version), save: None, allows_problems: true },
            labels,
            |_, editor, _| {
                *editor = earlier;
                Ok(())
            },
        )
    }
}

/// Whoever is to be left out must be there.
fn refuse_idle_ignores(old: &Settings, new: &Settings, folder: &Folder) -> Result<(), Error> {
    let [was, is] = [old, new].map(|settings| settings.spec.roster.as_ref().map_or(&[][..], |roster| &roster.ignore.0));
    if is.iter().all(|who| was.contains(who)) {
        return Ok(());
    }
    let Ok((roster, _)) = gather::gather(new, folder, &mut Remarks::default()) else { return Ok(()) };
    let Some(who) = roster.idle_ignores.iter().find(|who| !was.contains(who)) else { return Ok(()) };
    let closest = roster.people().map(|(_, name)| (fit(who, name), name)).filter(|&(fit, _)| fit > Fit::None).max();
    let advice = closest.map_or_else(
        || suggestion(who, roster.people().map(|(_, name)| name)),
        |(_, name)| format!("did you mean {}?", quoted(name)),
    );
    let advice = if advice.ends_with('?') { format!("; {advice}") } else { ".".to_owned() };
    Err(Error::new(format!("Nobody has the id or name {}{advice}", quoted(who))))
}

impl SettingChange {
    fn apply(&self, old: &Settings, folder: &Folder, editor: &mut Editor) -> Result<(), Error> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let index = path.last().and_then(|last| last.parse::<usize>().ok());
        let is_known = |file: &Json| old.spec.rules.unlike.iter().any(|known| file == known);
        let is_of_roster =
            |file: &Json| old.spec.roster.iter().flat_map(|roster| &roster.files).any(|known| file == known);
        // Files come only by import, so that a page cannot have any other file on this computer read.
        let is_allowed = |key: &str| match key {
            "file" => {
                path.len() == 2
                    && self.value.as_array().is_some_and(|files| !files.is_empty() && files.iter().all(is_of_roster))
            }
            "join" => false,
            "pairs" => self.value.is_null(),
            "unlike" => self.value.is_null() || self.value.as_array().is_some_and(|files| files.iter().all(is_known)),
            _ => true,
        };
        match (&path[..], index, &self.value) {
            ([list @ .., _], Some(index), Json::Null) if list == ["rooms"] || list == ["roster", "join"] => {
                editor.remove(list, index)
            }
            (["rooms", _], Some(index), Json::Object(keys))
                if index >= old.spec.rooms.len() && !keys.contains_key("file") =>
            {
                let keys = keys.iter().filter_map(|(key, value)| Some((key.as_str(), from_json(value)?)));
                editor.push(&["rooms"], keys.collect())
            }
            (["staff"], _, Json::Null) => editor.set(&[], "staff", None),
            (["staff", "file"], _, Json::Null) => editor.set_staff(None),
            (["staff", key @ ("per" | "least" | "sheet" | "encoding")], ..) => {
                editor.set(&["staff"], key, from_json(&self.value))
            }
            (["state"], _, state) if *state == folder.own_state() => editor.set(&[], "state", from_json(state)),
            ([key @ ("title" | "kind" | "encoding")], ..) => editor.set(&[], key, from_json(&self.value)),
            ([heading @ ("needs" | "answers" | "folders"), name], ..) => {
                editor.set(&[heading], name, from_json(&self.value))
            }
            (["rules" | "print" | "roster" | "time", key] | ["rooms", _, key] | ["roster", "join", _, key], ..)
                if is_allowed(key) =>
            {
                editor.set(&path[..path.len() - 1], key, from_json(&self.value))
            }
            (
                ["rules", key @ ("apart" | "prefer_apart" | "rivals" | "mix" | "spare"), name]
                | ["staff", key @ "away", name]
                | ["roster", key @ ("flags" | "where" | "unless"), name]
                | ["roster", "join", _, key @ "where", name]
                | ["rooms", _, key @ ("only" | "seat_tags"), name],
                ..,
            ) => editor.set_entry(&path[..path.len() - 2], key, name, from_json(&self.value)),
            _ => Err(Error::new(format!("{} cannot be changed here.", path.join(".")))),
        }
    }
}
