//! The one way in which `event.toml` changes: tried in memory, and then saved whole or not at all.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::effects::{Effects, refuse_breakage};
use super::identities;
use crate::error::{Code, Error};
use crate::formats::settings::{Editor, Settings};
use crate::import::settings_text;
use crate::text::digest;
use crate::workspace::print::PackState;
use crate::workspace::state::{Choice, EarlierSettings, Folder, NewLabels, Sitting, Workspace};

/// How many changes can be undone.
const HISTORY: usize = 200;
const NEW_DEAL: &str = "The papers are dealt again in every plan, to all who have not checked in. Nobody moves, but Undo does not bring back who had which paper";

/// When a change is saved. Its effects are told either way.
#[derive(Deserialize, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Save {
    #[default]
    Now,
    /// Unless a person, need, note or room would be lost, a column made public, or a problem gained.
    IfHarmless,
    Never,
}

#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// The version that the user saw.
    pub seen: Option<&'a str>,
    pub save: Option<Save>,
    /// A file is taken with its problems, which are then shown row by row.
    pub allows_problems: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Revision {
    /// Of the settings as they are now.
    version: String,
    is_saved: bool,
    effects: Effects,
    /// Whether a print pack is out of date by now, in any sitting.
    has_old_pack: bool,
    /// Whether a plan needs a repair by now, in any sitting.
    has_broken_plan: bool,
    /// The first few, as they are read.
    #[serde(skip)]
    pub(super) first_people: Vec<String>,
}

pub(super) fn version(text: &str) -> String {
    format!("{:016x}", digest(text.as_bytes()))
}

fn stale() -> Error {
    Code::Stale
        .error("The event was changed elsewhere, so this was not saved. Look at it again, and repeat the change.")
}

impl Workspace {
    /// The settings, or in an empty folder those that a new event starts with.
    pub fn settings_or_blank(&self) -> Result<Settings, Error> {
        if self.folder.has_settings() {
            self.folder.read_settings()
        } else {
            self.folder.parse_settings(&settings_text("Seating plan", None, None, None, &[]))
        }
    }

    pub(super) fn revise(
        &self,
        terms: Terms,
        change: impl FnOnce(&Settings, &mut Editor, &mut Folder) -> Result<(), Error>,
    ) -> Result<Revision, Error> {
        self.revise_with_labels(terms, Vec::new(), change)
    }

    /// People stay on the chairs that get new labels.
    pub(super) fn revise_with_labels(
        &self,
        terms: Terms,
        new_labels: Vec<NewLabels>,
        change: impl FnOnce(&Settings, &mut Editor, &mut Folder) -> Result<(), Error>,
    ) -> Result<Revision, Error> {
        let mut history = self.lock_settings();
        let old = self.settings_or_blank()?;
        if terms.seen.is_some_and(|seen| seen != version(&old.text)) {
            return Err(stale());
        }
        let (mut editor, mut drafts) = (Editor::new(&old)?, self.folder.clone());
        let replaced = || history.iter().flat_map(|earlier| &earlier.files);
        drafts.reserved = replaced().map(|(path, _)| path.clone()).collect();
        change(&old, &mut editor, &mut drafts)?;
        let mut new = editor.finish(&old)?;
        // What an undo brings back is whole.
        if history.iter().all(|earlier| earlier.text != new.text) {
            identities::follow(&old, &new, &mut editor, &mut drafts)?;
            new = editor.finish(&old)?;
        }
        let mut named = self.folder.paths_in(&new);
        drafts.unsaved.retain(|(path, _)| named.contains(path));
        // An undo names them again.
        drafts
            .unsaved
            .extend(replaced().filter(|(path, _)| named.remove(path) && !self.folder.store.exists(path)).cloned());
        let (before, after) = rayon::join(|| old.read_partly(&self.folder), || new.read_partly(&drafts));
        if !terms.allows_problems {
            refuse_breakage(&before, &after)?;
        }
        let mut effects = Effects::between(&before, &after);
        let [dealt, wanted] = [&old, &new].map(|own| own.spec.rules.papers.iter().collect::<FxHashSet<_>>());
        let deals_again = !wanted.is_empty() && dealt != wanted && self.folder.has_any_plan();
        if deals_again && !dealt.is_empty() {
            effects.add_loss(NEW_DEAL);
        }
        let is_saved = match terms.save.unwrap_or_default() {
            Save::Now => true,
            Save::IfHarmless => effects.are_harmless(),
            Save::Never => false,
        };
        let (mut has_old_pack, mut has_broken_plan) = (false, false);
        if is_saved {
            self.save_settings(&old, &new, &drafts)?;
            history.truncate(HISTORY - 1);
            history.push_front(EarlierSettings { new_labels, ..self.folder.before(&old, &new) });
            self.folder.remove_replaced(&history, &new);
            self.rename_in_plans(&before, &after, &history[0].new_labels)?;
            if deals_again {
                self.deal_papers_again()?;
            }
            (has_old_pack, has_broken_plan) = self.outdated();
        }
        Ok(Revision {
            version: version(if is_saved { &new.text } else { &old.text }),
            is_saved,
            effects,
            has_old_pack,
            has_broken_plan,
            first_people: after.first_people(),
        })
    }

    fn save_settings(&self, old: &Settings, new: &Settings, drafts: &Folder) -> Result<(), Error> {
        if self.settings_or_blank()?.text != old.text {
            return Err(stale());
        }
        drafts.save_added()?;
        self.folder.store.replace(&self.folder.settings, new.text.as_bytes())
    }

    /// Whether any sitting's pack is out of date, and whether any plan breaks a rule.
    fn outdated(&self) -> (bool, bool) {
        let Some(Ok(schedule)) = self.folder.has_any_plan().then(|| self.schedule(Choice::All, None)) else {
            return (false, false);
        };
        let state = |Sitting { workspace, snapshot, .. }: &Sitting| {
            let snapshot = snapshot.as_ref().ok()?;
            let packs = workspace.pack_states(snapshot);
            Some(([packs.own, packs.week].contains(&PackState::OutOfDate), !snapshot.breaches().ok()?.is_empty()))
        };
        schedule.sittings.iter().filter_map(state).fold((false, false), |any, own| (any.0 || own.0, any.1 || own.1))
    }
}
