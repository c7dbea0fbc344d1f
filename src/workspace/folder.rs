//! Where an event's files are.

use std::path::{Path, PathBuf};

use super::store::{self, folder_of};
use crate::error::{Code, Error, Origin};
use crate::formats::event::Settings;
use crate::formats::source::{Files, Source, has_ending};
use crate::text::key;

pub struct Folder {
    pub settings: PathBuf,
    pub plan: PathBuf,
}

impl Folder {
    /// The event that a path names, be that its folder or its file.
    pub fn new(path: &Path) -> Self {
        let is_file = path.is_file() || (has_ending(path, &["toml"]) && !path.is_dir());
        let settings = if is_file { path.into() } else { path.join("event.toml") };
        Self { plan: beside(&settings, "plan.csv"), settings }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        beside(&self.settings, file)
    }

    pub fn late_path(&self) -> PathBuf {
        self.path("late.csv")
    }

    pub fn log_path(&self) -> PathBuf {
        self.path("attendance.db")
    }

    pub fn read_settings(&self) -> Result<Settings, Error> {
        if !self.settings.exists() {
            let advice = "`hallplan init ROSTER ROOM...` writes one, and `hallplan init --example exam` a sample";
            let message = format!("there is no such file; {advice}");
            return Err(Origin::of(&self.settings).error(message).with_code(Code::Incomplete));
        }
        self.parse_settings(&store::read(&self.settings)?.text(None)?)
    }

    pub fn parse_settings(&self, text: &str) -> Result<Settings, Error> {
        Settings::parse(text, Origin::of(&self.settings))
    }

    /// Saves a new file in a folder of the event, and returns its path from there. No file is ever overwritten.
    pub fn save_new(&self, directory: &str, stem: &str, ending: &str, bytes: &[u8]) -> Result<String, Error> {
        let plain = |mark: char| if mark.is_alphanumeric() || " -_()".contains(mark) { mark } else { '-' };
        let stem: String = stem.chars().map(plain).take(50).collect();
        let stem = Some(stem.trim_matches([' ', '-'])).filter(|stem| !stem.is_empty()).unwrap_or("file");
        // Windows keeps these names for devices, in every folder.
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
            .contains(&key(stem).trim_end_matches(|mark: char| mark.is_ascii_digit()));
        let name = |copy: u32| match copy {
            1 if !is_device => format!("{directory}/{stem}.{ending}"),
            _ => format!("{directory}/{stem}-{copy}.{ending}"),
        };
        let file = (1..u32::MAX).map(name).find(|file| self.path(file).symlink_metadata().is_err()).unwrap_or_default();
        store::create(&self.path(&file), bytes).map(|()| file)
    }
}

fn beside(settings: &Path, file: &str) -> PathBuf {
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

    fn late(&self) -> Result<Option<Source>, Error> {
        let path = self.late_path();
        path.exists().then(|| store::read(&path)).transpose()
    }
}
