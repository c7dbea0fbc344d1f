//! A user's events: those in the folder where new ones are made, and others that were opened lately.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::copy::Unpacked;
use super::examples::Example;
use crate::error::{Code, Error};
use crate::event::EventKind;
use crate::formats::source::{Source, has_ending};
use crate::import::settings_text;
use crate::message::Origin;
use crate::text::{key, quoted, tidy};
use crate::workspace::state::{Folder, Workspace, stems_for};
use crate::workspace::storage::{Store, folder_of};

/// The paths that were opened, one to a line and the latest first.
const RECENT: &str = "recent.txt";
/// The port of the hallplan that is running, or was last.
const PORT: &str = ".port";
const MOST_RECENT: usize = 100;
const LONGEST_TITLE: usize = 200;

pub struct Catalogue {
    store: Store,
    home: PathBuf,
    folder: PathBuf,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    title: String,
    pub path: String,
    has_plan: bool,
}

impl Workspace {
    /// It is the same for every path to one event.
    pub fn id(&self) -> u64 {
        self.folder.digest()
    }

    /// Or else its folder's name.
    pub fn title(&self) -> String {
        let title = self.folder.read_settings().ok().and_then(|settings| settings.spec.title);
        title.map(|title| title.0).filter(|title| !title.is_empty()).unwrap_or_else(|| self.folder_name())
    }
}

/// Whether a path is an event's folder or its settings.
pub fn is_event(store: Store, path: &Path) -> bool {
    let settings = Folder::settings_of(store, path);
    has_ending(&settings, &["toml"]) && store.length(&settings).is_some()
}

impl Catalogue {
    /// It is not under Documents, since a service that syncs those could damage a check-in log in use.
    pub fn in_home(store: Store, home: PathBuf) -> Self {
        Self { store, folder: home.join("hallplan-events"), home }
    }

    pub fn require_event(&self, path: &Path) -> Result<(), Error> {
        let flaw = match (is_event(self.store, path), self.store.is_folder(path), self.store.exists(path)) {
            (true, ..) => return Ok(()),
            (_, true, _) => "this folder holds no event; to use the files in it, start a new event and drop them there",
            (.., true) if has_ending(path, &["zip"]) => {
                "to use a saved copy, start hallplan and drop it on Your events"
            }
            (.., true) => "this file is not an event; to use it, start a new event and drop it there",
            _ => "there is no such folder",
        };
        Err(Origin::of(path).error(flaw).with_code(Code::NotFound))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn recent(&self) -> Vec<PathBuf> {
        self.store.own_text(&self.folder.join(RECENT)).unwrap_or_default().lines().map(PathBuf::from).collect()
    }

    /// The latest first.
    pub fn recent_events(&self) -> impl Iterator<Item = PathBuf> {
        self.recent().into_iter().filter(|path| is_event(self.store, path))
    }

    /// hallplan works all the same if this cannot be written.
    fn keep(&self, file: &str, text: &str) {
        let _ =
            self.store.make_folder(&self.folder).map(|_| self.store.replace(&self.folder.join(file), text.as_bytes()));
    }

    pub fn note_port(&self, port: u16) {
        self.keep(PORT, &port.to_string());
    }

    pub fn noted_port(&self) -> Option<u16> {
        self.store.own_text(&self.folder.join(PORT))?.parse().ok()
    }

    pub fn remember(&self, path: &Path) {
        let others = self.recent().into_iter().filter(|other| !self.store.is_same_file(other, path));
        let paths = [path.to_owned()].into_iter().chain(others).take(MOST_RECENT);
        let text = paths.fold(String::new(), |text, path| text + &path.to_string_lossy() + "\n");
        self.keep(RECENT, &text);
    }

    /// The latest first. `opened` are listed even if they could not be remembered.
    pub fn events(&self, opened: impl Iterator<Item = PathBuf>) -> Vec<Listed> {
        let (mut folders, mut seen) = (self.store.list(&self.folder), FxHashSet::default());
        folders.sort();
        let paths = self.recent().into_iter().chain(opened).chain(folders).filter(|path| is_event(self.store, path));
        let listed = |path: PathBuf| {
            let workspace = Workspace::on(self.store, &path);
            let (path, has_plan) = (path.display().to_string(), workspace.folder.has_any_plan());
            seen.insert(workspace.id()).then(|| Listed { title: workspace.title(), path, has_plan })
        };
        paths.filter_map(listed).collect()
    }

    /// An event's path as it is typed or pasted.
    pub fn find(&self, typed: &str) -> Result<PathBuf, Error> {
        let path = Path::new(typed.trim().trim_matches(['"', '\'']));
        let path = path.strip_prefix("~").map_or_else(|_| self.folder.join(path), |rest| self.home.join(rest));
        self.require_event(&path).map(|()| path)
    }

    /// The same event's folder, even if the path is that of its settings.
    pub fn find_folder(&self, typed: &str) -> Result<PathBuf, Error> {
        Ok(folder_of(&Folder::settings_of(self.store, &self.find(typed)?)).to_owned())
    }

    fn has_event_called(&self, title: &str) -> bool {
        self.events(std::iter::empty()).iter().any(|event| key(&event.title) == key(title))
    }

    /// Makes an event with nobody and no room, and returns its folder.
    pub fn create(&self, title: &str, kind: Option<EventKind>) -> Result<PathBuf, Error> {
        let title = tidy(&title.replace(char::is_control, " "));
        if title.is_empty() || title.chars().count() > LONGEST_TITLE {
            return Err(Error::new(format!("Give the event a name of up to {LONGEST_TITLE} letters.")));
        }
        if self.has_event_called(&title) {
            return Err(Error::new(format!(
                "You have an event called {}. Open it, or choose another name.",
                quoted(&title)
            )));
        }
        let folder = self.new_folder(&title)?;
        self.store.create(
            &Folder::settings_of(self.store, &folder),
            settings_text(&title, kind, None, None, &[]).as_bytes(),
        )?;
        Ok(folder)
    }

    /// Makes a new copy each time, and returns its folder.
    pub fn copy_example(&self, example: Example) -> Result<PathBuf, Error> {
        let folder = self.new_folder(&format!("example-{example:?}").to_lowercase())?;
        Workspace::on(self.store, &folder).init_example(example).map(|_| folder)
    }

    /// Makes a new event of a saved copy, and returns its folder.
    pub fn unpack(&self, name: &str, zip: &[u8], allows_namesake: bool) -> Result<PathBuf, Error> {
        let unpacked = Unpacked::of(&Source { path: name.into(), bytes: zip.into() })?;
        if !allows_namesake && self.has_event_called(&unpacked.title) {
            let title = quoted(&unpacked.title);
            return Err(Code::Conflict
                .error(format!("You have an event called {title}, which may have changes that this copy lacks.")));
        }
        let folder = self.new_folder(&unpacked.title)?;
        unpacked.write(self.store, &folder).map(|()| folder)
    }

    fn new_folder(&self, name: &str) -> Result<PathBuf, Error> {
        let claim =
            |folder: PathBuf| self.store.require_folder(&folder).map(|is_new| is_new.then_some(folder)).transpose();
        // An event is known by its path, so in that of a deleted one it would get the other's link and unsent scans.
        let used: Vec<String> = self.recent().iter().map(|path| key(&path.to_string_lossy())).collect();
        let folders = stems_for(name, "event").map(|stem| self.folder.join(stem));
        let made = folders
            .filter(|folder| !self.store.exists(folder) && !used.contains(&key(&folder.to_string_lossy())))
            .find_map(claim);
        made.unwrap_or_else(|| Err(Error::new("Choose another name.")))
    }
}
