//! Uploads that the settings no longer name. They may hold grades or needs, so none stays on the disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::formats::settings::Settings;
use crate::formats::source::has_ending;
use crate::workspace::state::{EarlierSettings, Folder, UPLOADS};
use crate::workspace::storage::folder_of;

impl Folder {
    /// Of the files that some settings name.
    pub(super) fn paths_in(&self, settings: &Settings) -> FxHashSet<PathBuf> {
        settings.named_files().map(|file| self.path(file)).collect()
    }

    /// The settings before a change, with the uploads that no event file names after it.
    pub(super) fn before(&self, old: &Settings, new: &Settings) -> EarlierSettings {
        let is_upload = |path: &PathBuf| path.parent() == Some(&self.path(UPLOADS));
        let mut replaced: Vec<PathBuf> =
            self.paths_in(old).difference(&self.paths_in(new)).filter(|path| is_upload(path)).cloned().collect();
        let events = self.store.list(folder_of(&self.settings)).into_iter().filter(|path| has_ending(path, &["toml"]));
        for settings in events.filter_map(|path| Self::new(self.store, &path).read_settings().ok()) {
            let named: Vec<PathBuf> = self.paths_in(&settings).into_iter().collect();
            replaced.retain(|path| named.iter().all(|own| !self.store.is_same_file(own, path)));
        }
        let kept = |path: PathBuf| Some((self.store.read(&path).ok()?.bytes, path)).map(|(bytes, path)| (path, bytes));
        EarlierSettings {
            text: old.text.clone(),
            files: replaced.into_iter().filter_map(kept).collect(),
            new_labels: Vec::new(),
        }
    }

    /// One that is open in another program is tried again with the next change.
    pub(super) fn remove_replaced(&self, history: &VecDeque<EarlierSettings>, now: &Settings) {
        let named = self.paths_in(now);
        let is_as_it_was = |path: &Path, bytes: &[u8]| self.store.read(path).is_ok_and(|own| own.bytes == bytes);
        for (path, bytes) in history.iter().flat_map(|earlier| &earlier.files) {
            if !named.contains(path) && is_as_it_was(path, bytes) {
                let _ = self.store.remove(path);
            }
        }
    }
}
