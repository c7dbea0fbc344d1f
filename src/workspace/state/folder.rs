//! Where an event's files are.

use std::path::{Path, PathBuf};

use crate::error::{Code, Error};
use crate::formats::roster::sittings::folder_name;
use crate::formats::settings::Settings;
use crate::formats::source::{Files, Source, has_ending};
use crate::message::{Key, Message, Origin, message};
use crate::text::{digest, is_device_name, key, list};
use crate::workspace::storage::store::{self, folder_of};

/// The folder that holds a folder for each sitting.
pub const SITTINGS: &str = "sittings";
const LATE: &str = "late.csv";
const LOG: &str = "attendance.db";

#[derive(Clone)]
pub struct Folder {
    pub settings: PathBuf,
    pub plan: PathBuf,
    /// The key `state`, as it was when this was made.
    state: Option<String>,
    sitting: Option<String>,
}

impl Folder {
    /// The event that a path names, be that its folder or its file.
    pub fn new(path: &Path) -> Self {
        let mut folder = Self { settings: Self::settings_of(path), plan: PathBuf::new(), state: None, sitting: None };
        folder.state = folder.read_settings().ok().and_then(|settings| settings.spec.state);
        folder.of_sitting(None)
    }

    pub fn settings_of(path: &Path) -> PathBuf {
        let is_file = path.is_file() || (has_ending(path, &["toml"]) && !path.is_dir());
        if is_file { path.into() } else { path.join("event.toml") }
    }

    pub fn of_sitting(&self, sitting: Option<&str>) -> Self {
        Self { plan: self.state_path(sitting, "plan.csv"), sitting: sitting.map(str::to_owned), ..self.clone() }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        beside(&self.settings, file)
    }

    /// A file that hallplan writes for the event or for one of its sittings.
    fn state_path(&self, sitting: Option<&str>, file: &str) -> PathBuf {
        let own = sitting.into_iter().flat_map(|sitting| [SITTINGS.to_owned(), folder_name(sitting)]);
        beside(&self.settings, self.state.iter().cloned().chain(own).chain([file.to_owned()]).collect::<PathBuf>())
    }

    /// Whether its plan is the one that the door goes by.
    pub fn has_own_plan(&self) -> bool {
        store::is_same_file(&self.plan, &self.state_path(self.sitting(), "plan.csv"))
    }

    /// Tells this event or sitting from any other that the computer may serve at the same address.
    pub fn id(&self) -> String {
        format!("{:016x}", self.digest())
    }

    pub fn digest(&self) -> u64 {
        let settings = store::resolved(&self.settings).unwrap_or_else(|| self.settings.clone());
        digest(format!("{}\n{}", settings.display(), self.sitting().map(key).unwrap_or_default()).as_bytes())
    }

    pub fn late_path(&self) -> PathBuf {
        self.state_path(self.sitting(), LATE)
    }

    /// Every `late.csv` that the event and its sittings may have by now.
    pub fn late_paths(&self) -> impl Iterator<Item = PathBuf> {
        let sittings = self.state_path(None, SITTINGS).read_dir().into_iter().flatten().flatten();
        sittings.map(|folder| folder.path().join(LATE)).chain([self.state_path(None, LATE)])
    }

    pub fn has_any_plan(&self) -> bool {
        self.late_paths().any(|beside| beside.with_file_name("plan.csv").exists())
    }

    pub fn log_path(&self) -> PathBuf {
        self.state_path(self.sitting(), LOG)
    }

    /// Every log that the event and its sittings may have by now.
    pub fn log_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.late_paths().map(|beside| beside.with_file_name(LOG))
    }

    pub fn pack_path(&self) -> PathBuf {
        self.state_path(self.sitting(), "print")
    }

    /// A folder that was moved while hallplan ran must not be made again, with a second log.
    pub fn require_there(&self) -> Result<(), Error> {
        let advice = "The organiser must put it back, or open the event from where it is now.";
        let gone = || Code::Storage.error(format!("The event's folder has been moved, renamed or deleted. {advice}"));
        folder_of(&self.settings).is_dir().then_some(()).ok_or_else(gone)
    }

    /// Makes the folder of the event's own plan, late list and log.
    pub fn make_state(&self) -> Result<(), Error> {
        self.require_there()?;
        let log = self.log_path();
        std::fs::create_dir_all(folder_of(&log)).map_err(|error| store::unwritable(folder_of(&log), &error))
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

    /// A warning if another event file beside this one writes to the same files.
    pub fn shared_state(&self) -> Option<Message> {
        let place = |folder: &Self| key(&folder.log_path().components().collect::<PathBuf>().to_string_lossy());
        let files = folder_of(&self.settings).read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let others = files.filter(|path| {
            has_ending(path, &["toml"]) && path.is_file() && path.file_name() != self.settings.file_name()
        });
        let is_event = |other: &Self| other.read_settings().is_ok_and(|settings| settings.spec.roster.is_some());
        let own = place(&self.of_sitting(None));
        let sharing = others.map(|path| Self::new(&path)).filter(|other| is_event(other) && place(other) == own);
        let mut names: Vec<String> =
            sharing.filter_map(|other| Some(other.settings.file_name()?.to_string_lossy().into_owned())).collect();
        names.sort();
        let stem = self.settings.file_stem()?.to_string_lossy();
        (!names.is_empty()).then(|| {
            let cure = message!(
                "to keep them apart, give each a folder of its own in its first line{}",
                Key::State.example(stem)
            );
            Origin::of(&self.settings).remark(message!(
                "this event shares its plan, latecomers, check-ins and print pack with {}; {}",
                list(&names, 5),
                cure
            ))
        })
    }

    pub fn read_settings(&self) -> Result<Settings, Error> {
        if !self.settings.exists() {
            return Err(Origin::of(&self.settings).error("there is no such file").with_code(Code::Incomplete));
        }
        self.parse_settings(&store::read(&self.settings)?.text(None)?)
    }

    pub fn parse_settings(&self, text: &str) -> Result<Settings, Error> {
        Settings::parse(text, Origin::of(&self.settings))
    }

    /// A path from the event's folder that no file has yet, and that is not among `taken`.
    pub fn free_name(&self, directory: &str, stem: &str, ending: &str, taken: &[&str]) -> String {
        let is_free = |file: &String| {
            self.path(file).symlink_metadata().is_err() && taken.iter().all(|other| key(other) != key(file))
        };
        stems_for(stem, "file").map(|stem| format!("{directory}/{stem}.{ending}")).find(is_free).unwrap_or_default()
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
        if file.contains('\\') && !path.exists() {
            return Err(Origin::of(&path).error("there is no such file; write paths with /, not \\"));
        }
        store::read(&path)
    }

    fn sitting(&self) -> Option<&str> {
        self.sitting.as_deref()
    }

    fn has_stored(&self, sitting: &str) -> bool {
        folder_of(&self.state_path(Some(sitting), LATE)).exists()
    }

    fn late(&self, sitting: Option<&str>) -> Result<Option<Source>, Error> {
        let path = self.state_path(sitting, LATE);
        path.exists().then(|| store::read(&path)).transpose()
    }
}
