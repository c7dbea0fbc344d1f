//! Where an event's files are.

use std::path::{Path, PathBuf};

use crate::error::{Code, Error};
use crate::formats::roster::{SittingName, sitting_folder};
use crate::formats::settings::Settings;
use crate::formats::source::{Files, Source, has_ending};
use crate::message::{Key, Origin, message};
use crate::text::{digest, is_device_name, key};
use crate::workspace::storage::{Stamps, Store, folder_of};

/// The folder that holds a folder for each sitting.
pub const SITTINGS: &str = "sittings";
pub const UPLOADS: &str = "uploads";
const HISTORY: &str = "history";
const LATE: &str = "late.csv";
const AUTHOR: &str = ".hallplan-event";
pub const MOVERS: &str = "movers.json";
const ROTA: &str = "rota.csv";
pub const SETTINGS: &str = "event.toml";
pub const PACK: &str = "print";
pub const LOG: &str = "attendance.db";

#[derive(Clone)]
pub struct Folder {
    pub store: Store,
    pub settings: PathBuf,
    pub plan: PathBuf,
    /// The key `state`, as it was when this was made.
    state: Option<String>,
    /// Its name, and its folder's.
    sitting: Option<(String, String)>,
    /// Files that a change brings, so that it can be tried before they are saved.
    pub unsaved: Vec<(PathBuf, Vec<u8>)>,
    /// Files that are gone, but may come back, so that no new one may have their names.
    pub reserved: Vec<PathBuf>,
    /// The folder of the history to which a plan goes when a new one takes its place, if it is to be kept.
    pub filing: Option<PathBuf>,
}

impl Folder {
    /// The event that a path names, be that its folder or its file.
    pub fn new(store: Store, path: &Path) -> Self {
        let (settings, plan) = (Self::settings_of(store, path), PathBuf::new());
        let mut folder = Self {
            store,
            settings,
            plan,
            state: None,
            sitting: None,
            unsaved: Vec::new(),
            reserved: Vec::new(),
            filing: None,
        };
        folder.state = folder.read_settings().ok().and_then(|settings| settings.spec.state);
        folder.of_sitting(None)
    }

    pub fn settings_of(store: Store, path: &Path) -> PathBuf {
        let is_file = store.length(path).is_some() || (has_ending(path, &["toml"]) && !store.is_folder(path));
        if is_file { path.into() } else { path.join(SETTINGS) }
    }

    /// It reads the settings, which may say that the sitting was renamed.
    pub fn of_sitting(&self, sitting: Option<&str>) -> Self {
        let renamed = || self.read_settings().map(|settings| settings.spec.folders).unwrap_or_default();
        self.within(sitting.map(|name| (name.to_owned(), sitting_folder(self, &renamed(), name))))
    }

    /// The same for one that has been read.
    pub fn of_known(&self, sitting: &SittingName) -> Self {
        self.within(Some((sitting.text.clone(), sitting.folder.clone())))
    }

    fn within(&self, sitting: Option<(String, String)>) -> Self {
        let own = Self { sitting, ..self.clone() };
        Self { plan: own.own_path("plan.csv"), ..own }
    }

    /// The name of its sitting's folder.
    pub fn sitting_folder(&self) -> Option<&str> {
        self.sitting.as_ref().map(|(_, folder)| folder.as_str())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        beside(&self.settings, file)
    }

    fn own_path(&self, file: &str) -> PathBuf {
        self.state_path(self.sitting_folder(), file)
    }

    /// A file that hallplan writes for the event, or in the folder of one of its sittings.
    fn state_path(&self, sitting_folder: Option<&str>, file: &str) -> PathBuf {
        let own = sitting_folder.into_iter().flat_map(|folder| [SITTINGS, folder]).map(str::to_owned);
        beside(&self.settings, self.state.iter().cloned().chain(own).chain([file.to_owned()]).collect::<PathBuf>())
    }

    /// Whether its plan is the one that the door goes by.
    pub fn has_own_plan(&self) -> bool {
        self.store.is_same_file(&self.plan, &self.own_path("plan.csv"))
    }

    /// Tells this event or sitting from any other that the computer may serve at the same address.
    pub fn id(&self) -> String {
        format!("{:016x}", self.digest())
    }

    pub fn digest(&self) -> u64 {
        let settings = self.store.resolve(&self.settings).unwrap_or_else(|| self.settings.clone());
        digest(format!("{}\n{}", settings.display(), self.sitting().map(key).unwrap_or_default()).as_bytes())
    }

    pub fn late_path(&self) -> PathBuf {
        self.own_path(LATE)
    }

    /// Every `late.csv` that the event and its sittings may have by now.
    pub fn late_paths(&self) -> impl Iterator<Item = PathBuf> {
        let sittings = self.store.list(&self.state_path(None, SITTINGS)).into_iter();
        sittings.map(|folder| folder.join(LATE)).chain([self.state_path(None, LATE)])
    }

    /// The name of each folder under [`SITTINGS`], and the path of its plan.
    pub fn stored_sittings(&self) -> Vec<(String, PathBuf)> {
        let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path.join("plan.csv")));
        self.store.list(&self.state_path(None, SITTINGS)).into_iter().filter_map(named).collect()
    }

    pub fn has_any_plan(&self) -> bool {
        self.late_paths().any(|beside| self.store.exists(&beside.with_file_name("plan.csv")))
    }

    pub fn log_path(&self) -> PathBuf {
        self.own_path(LOG)
    }

    /// Every log that the event and its sittings may have by now.
    pub fn log_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.late_paths().map(|beside| beside.with_file_name(LOG))
    }

    /// Every plan in the history: one for each time, or one for each of its sittings.
    pub fn history_paths(&self) -> Vec<PathBuf> {
        let times = self.times_in_history().map(|(_, time)| time);
        let folders = times.flat_map(|time| self.store.list(&time).into_iter().chain([time]));
        let mut plans: Vec<PathBuf> =
            folders.map(|folder| folder.join("plan.csv")).filter(|plan| self.store.length(plan) > Some(0)).collect();
        plans.sort();
        plans
    }

    /// The folder after the last one of the history.
    pub fn next_in_history(&self) -> PathBuf {
        let last = self.times_in_history().map(|(number, _)| number).max().unwrap_or(0);
        self.state_path(None, HISTORY).join(format!("{:03}", last + 1))
    }

    /// Its numbered folders, such as `001` or `001 May`. Any others, such as `2025`, are the user's own.
    fn times_in_history(&self) -> impl Iterator<Item = (u32, PathBuf)> {
        let numbered = |time: PathBuf| {
            let digits = time.file_name()?.to_str()?.split(|mark: char| !mark.is_ascii_digit()).next()?;
            let number = digits.parse().ok().filter(|&number| digits.len() >= 3 && number < 1900)?;
            self.store.is_folder(&time).then_some((number, time))
        };
        self.store.list(&self.state_path(None, HISTORY)).into_iter().filter_map(numbered)
    }

    /// Where one of its own files is to be filed.
    pub fn filed(&self, file: &Path) -> Option<PathBuf> {
        let mut path = self.filing.clone()?;
        path.extend(self.sitting_folder().map(AsRef::as_ref).into_iter().chain(file.file_name()));
        Some(path)
    }

    pub fn movers_path(&self) -> PathBuf {
        self.own_path(MOVERS)
    }

    pub fn rota_path(&self) -> PathBuf {
        self.state_path(None, ROTA)
    }

    pub fn lock_path(&self) -> PathBuf {
        self.state_path(None, ".hallplan-lock")
    }

    pub fn pack_path(&self) -> PathBuf {
        self.own_path(PACK)
    }

    /// A folder that was moved while hallplan ran must not be made again, with a second log.
    pub fn require_there(&self) -> Result<(), Error> {
        let advice = "The organiser must put it back, or open the event from where it is now.";
        let gone = || Code::Storage.error(format!("The event's folder has been moved, renamed or deleted. {advice}"));
        self.store.is_folder(folder_of(&self.settings)).then_some(()).ok_or_else(gone)
    }

    /// Makes the folder of the event's own plan, late list and log.
    pub fn make_state(&self) -> Result<(), Error> {
        self.require_there()?;
        self.store.require_folder(folder_of(&self.log_path())).map(drop)
    }

    /// A program that is running must not go on with the files of the old `state`.
    pub fn require_state_of(&self, settings: &Settings) -> Result<(), Error> {
        if settings.spec.state == self.state {
            return Ok(());
        }
        Err(settings
            .origin
            .error(message!("{} has changed since hallplan started: stop it, and start it again", Key::State)))
    }

    /// The names of the other event files beside this one that write to the same files.
    pub fn sharers(&self) -> Vec<String> {
        let place = |folder: &Self| key(&folder.log_path().components().collect::<PathBuf>().to_string_lossy());
        let files = self.store.list(folder_of(&self.settings)).into_iter();
        let others = files.filter(|path| {
            has_ending(path, &["toml"])
                && self.store.length(path).is_some()
                && !self.store.is_same_file(path, &self.settings)
        });
        let is_event = |other: &Self| other.read_settings().is_ok_and(|settings| settings.spec.roster.is_some());
        let own = place(&self.of_sitting(None));
        let sharing =
            others.map(|path| Self::new(self.store, &path)).filter(|other| is_event(other) && place(other) == own);
        let mut names: Vec<String> = sharing.map(|other| other.name()).collect();
        names.sort();
        names
    }

    /// Of its settings' file.
    pub fn name(&self) -> String {
        self.settings.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A value for `state` that no other event file would choose.
    pub fn own_state(&self) -> String {
        self.settings.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Notes that this event file has saved the plan which it shares with others.
    pub fn sign_plan(&self) -> Result<(), Error> {
        self.store.replace(&self.own_path(AUTHOR), self.name().as_bytes())
    }

    /// The name of the event file that saved a plan last, if that was noted.
    pub fn author_of(&self, plan: &Path) -> Option<String> {
        self.store.own_text(&plan.with_file_name(AUTHOR))
    }

    pub fn has_settings(&self) -> bool {
        self.store.exists(&self.settings)
    }

    pub fn has_log(&self) -> bool {
        self.store.exists(&self.log_path())
    }

    pub fn stamps(&self, paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
        Stamps::of(self.store, paths)
    }

    pub fn read_settings(&self) -> Result<Settings, Error> {
        if !self.has_settings() {
            return Err(Origin::of(&self.settings).error("there is no such file").with_code(Code::Incomplete));
        }
        self.parse_settings(&self.store.read(&self.settings)?.text(None)?)
    }

    pub fn parse_settings(&self, text: &str) -> Result<Settings, Error> {
        Settings::parse(text, Origin::of(&self.settings))
    }

    /// Adds an unsaved file, under a name that no other has. Returns its path from the event's folder.
    pub fn add(&mut self, directory: &str, stem: &str, ending: &str, bytes: Vec<u8>) -> String {
        let is_free = |file: &String| {
            let (path, key_of) = (self.path(file), |path: &Path| key(&path.to_string_lossy()));
            let mut others = self.unsaved.iter().map(|(other, _)| other).chain(&self.reserved);
            !self.store.exists(&path) && others.all(|other| key_of(other) != key_of(&path))
        };
        let file = stems_for(stem, "file")
            .map(|stem| format!("{directory}/{stem}.{ending}"))
            .find(is_free)
            .unwrap_or_default();
        self.unsaved.push((self.path(&file), bytes));
        file
    }

    /// Writes the files that were added.
    pub fn save_added(&self) -> Result<(), Error> {
        self.unsaved.iter().try_for_each(|(path, bytes)| self.store.create(path, bytes))
    }

    fn unsaved(&self, path: &Path) -> Option<Source> {
        self.unsaved
            .iter()
            .find(|(own, _)| own == path)
            .map(|(_, bytes)| Source { path: path.into(), bytes: bytes.clone() })
    }
}

/// Names for a file or folder that every system allows: the one most like `wanted`, and then numbered ones.
pub fn stems_for(wanted: &str, otherwise: &str) -> impl Iterator<Item = String> + use<> {
    let plain = |mark: char| if mark.is_alphanumeric() || " -_()".contains(mark) { mark } else { '-' };
    let stem: String = wanted.chars().map(plain).take(50).collect();
    let stem = Some(stem.trim_matches([' ', '-'])).filter(|stem| !stem.is_empty()).unwrap_or(otherwise).to_owned();
    (1..u32::MAX)
        .map(move |copy| if copy == 1 && !is_device_name(&stem) { stem.clone() } else { format!("{stem}-{copy}") })
}

fn beside(settings: &Path, file: impl AsRef<Path>) -> PathBuf {
    let path = folder_of(settings).join(file);
    // Without the "./", messages are plainer; with it, a file called "-" is not standard input.
    path.strip_prefix(".").ok().filter(|bare| *bare != "-").map_or(path.clone(), Path::to_owned)
}

impl Files for Folder {
    fn read(&self, file: &str) -> Result<Source, Error> {
        let path = self.path(file);
        if file.contains('\\') && !self.store.exists(&path) {
            return Err(Origin::of(&path).error("there is no such file; write paths with /, not \\"));
        }
        self.unsaved(&path).map_or_else(|| self.store.read(&path), Ok)
    }

    fn history(&self) -> Result<Vec<Source>, Error> {
        let is_filed = |path: &PathBuf| self.filing.as_ref().is_some_and(|folder| path.starts_with(folder));
        let coming = self.unsaved.iter().filter(|(path, _)| is_filed(path)).map(|(path, _)| path.clone());
        let paths = self.history_paths().into_iter().filter(|path| !is_filed(path)).chain(coming);
        paths.map(|path| self.unsaved(&path).map_or_else(|| self.store.read(&path), Ok)).collect()
    }

    fn sitting(&self) -> Option<&str> {
        self.sitting.as_ref().map(|(name, _)| name.as_str())
    }

    fn has_folder(&self, name: &str) -> bool {
        self.store.exists(folder_of(&self.state_path(Some(name), LATE)))
    }

    fn late(&self, folder: Option<&str>) -> Result<Option<Source>, Error> {
        let path = self.state_path(folder, LATE);
        self.unsaved(&path).map(Ok).or_else(|| self.store.exists(&path).then(|| self.store.read(&path))).transpose()
    }
}
