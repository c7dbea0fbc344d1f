//! An event from its folder: `event.toml`, the rooms, the roster and `late.csv`.

pub mod edit;
pub mod examples;
pub mod guess;
mod join;
pub mod late;
mod people;
mod roster;
mod rules;
pub mod spec;
pub mod value;
pub mod venues;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::error::{Error, Origin};
use crate::event::{Event, Grouping, Person, Rule};
use crate::formats::encoding::{self, Charset};
use crate::text::{key, quoted, suggestion};
use crate::workspace::store::folder_of;
pub use people::Roles;
use spec::Spec;
use value::Text;

/// Where an event's files are.
#[derive(Clone, Debug)]
pub struct Folder {
    pub settings: PathBuf,
}

/// An event's settings, before any of the files that they name is read.
pub struct Settings {
    pub folder: Folder,
    pub text: String,
    pub spec: Spec,
    pub charset: Charset,
    /// Read in place of `late.csv`, so that a latecomer can be tried before anything is saved.
    pub unsaved_late: Option<String>,
}

#[derive(Clone)]
pub struct Loaded {
    pub event: Event,
    pub roles: Roles,
    pub charset: Charset,
    /// The people from this index on come from `late.csv`.
    pub first_late: usize,
    pub remarks: Remarks,
}

/// What the organiser should hear of files that could be read.
#[derive(Clone, Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Things that are usually as meant, such as the text on a room's floor.
    pub notes: Vec<String>,
}

impl Remarks {
    pub fn add(&mut self, other: Self) {
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
    }
}

impl Folder {
    /// The event that a path names, be that its folder or its file.
    pub fn new(path: &Path) -> Self {
        let is_file = path.is_file() || (crate::formats::table::has_ending(path, &["toml"]) && !path.is_dir());
        Self { settings: if is_file { path.into() } else { path.join("event.toml") } }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        let path = folder_of(&self.settings).join(file);
        // Without the "./", messages are plainer; with it, a file called "-" is not standard input.
        path.strip_prefix(".").ok().filter(|bare| *bare != "-").map_or(path.clone(), Path::to_owned)
    }

    pub fn plan(&self) -> PathBuf {
        self.path("plan.csv")
    }

    pub fn late(&self) -> PathBuf {
        self.path("late.csv")
    }

    pub fn attendance(&self) -> PathBuf {
        self.path("attendance.db")
    }

    pub fn read_settings(&self) -> Result<Settings, Error> {
        if !self.settings.exists() {
            let advice = "`hallplan init ROSTER ROOM...` writes one, and `hallplan init --example exam` a sample";
            return Err(Origin::of(&self.settings).error(format!("there is no such file; {advice}")));
        }
        self.parse(&encoding::read(&self.settings, None)?)
    }

    pub fn parse(&self, text: &str) -> Result<Settings, Error> {
        let (origin, text) = (Origin::of(&self.settings), text.replace("\r\n", "\n").replace('\r', "\n"));
        let spec = Spec::parse(&text, &origin)?;
        let mut settings = Settings { folder: self.clone(), text, spec, charset: None, unsaved_late: None };
        if let Some(Text(label)) = &settings.spec.encoding {
            settings.charset = Some(encoding::charset(label).map_err(|message| settings.error(label, message))?);
        }
        Ok(settings)
    }
}

impl Settings {
    /// An error in the settings, on the first line that has `value` outside a comment.
    pub fn error(&self, value: &str, message: impl std::fmt::Display) -> Error {
        let lines = || self.text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with('#'));
        let find = |text: &str| {
            lines().find_map(|(line, number)| Some((number, line[..line.find(text)?].chars().count() + 1)))
        };
        match find(&format!("\"{value}\"")).or_else(|| find(value)).filter(|_| !value.is_empty()) {
            Some((line, column)) => Origin::of(&self.folder.settings).error_at(line, column, message),
            None => Origin::of(&self.folder.settings).error(message),
        }
    }

    /// The index of the column that the settings call `name`.
    fn column(&self, columns: &[String], name: &str) -> Result<usize, Error> {
        let exact: Vec<usize> = (0..columns.len()).filter(|&index| columns[index] == name).collect();
        let alike = || (0..columns.len()).filter(|&index| key(&columns[index]) == key(name)).collect();
        match (if exact.is_empty() { alike() } else { exact })[..] {
            [index] => Ok(index),
            [] => Err(self.error(
                name,
                format!(
                    "the roster has no column {}; {}",
                    quoted(name),
                    suggestion(name, columns.iter().map(String::as_str))
                ),
            )),
            _ => {
                Err(self
                    .error(name, format!("the roster has several columns called {}: rename all but one", quoted(name))))
            }
        }
    }

    /// The files that say who comes. The rooms' files are listed apart, since they can be many.
    pub fn people_files(&self) -> Vec<PathBuf> {
        let named =
            self.spec.roster.iter().flat_map(|roster| roster.join.iter().map(|join| &join.file).chain([&roster.file]));
        named.map(|file| self.folder.path(file)).chain([self.folder.settings.clone(), self.folder.late()]).collect()
    }

    pub fn room_files(&self) -> Vec<PathBuf> {
        self.spec.rooms.iter().map(|room| self.folder.path(&room.file)).collect()
    }

    /// The number of people and what there is to say of them, for an event that may have no rooms yet.
    pub fn count_people(&self) -> Result<(usize, Remarks), Error> {
        if !self.spec.rooms.is_empty() {
            return self.load().map(|loaded| (loaded.event.people.len(), loaded.remarks));
        }
        let mut remarks = Remarks::default();
        Ok((roster::read(self, &mut remarks)?.rows.len(), remarks))
    }

    pub fn load(&self) -> Result<Loaded, Error> {
        let (mut remarks, mut of_rooms) = (Remarks::default(), Remarks::default());
        let (rooms, roster) =
            rayon::join(|| venues::read_all(self, &mut of_rooms), || roster::read(self, &mut remarks));
        let (roster, rooms) = (roster?, rooms?);
        let (columns, meanings) = (roster.columns.clone(), roster.roles.clone());
        let first_late = roster.rows.partition_point(|row| row.lines[0].0 == 0);
        let people = people::from_roster(roster, &rooms)?;
        let (title, fill) = (Text::of(self.spec.title.as_ref()).unwrap_or("Seating plan"), self.spec.rules.fill.0);
        let (rules, public) = (self.rules(&columns, &people)?, self.spec.print.public.0);
        let event = Event { title: title.to_owned(), columns, people, rooms, rules, fill, public };
        for grouping in event.groupings() {
            remarks.warnings.extend(lookalikes(grouping, &event.columns[grouping.column]));
        }
        let known = std::cell::LazyCell::new(|| event.seat_tags());
        let unused = event.reserved_tags().filter(|tag| !known.contains(tag));
        remarks.warnings.extend(unused.map(|tag| format!("`{tag}` is reserved, but no seat has that tag")));
        remarks.add(of_rooms);
        drop(known);
        Ok(Loaded { event, roles: meanings, charset: self.charset, first_late, remarks })
    }

    fn rules(&self, columns: &[String], people: &[Person]) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        for (room, spec) in self.spec.rooms.iter().enumerate() {
            let spacing = spec.spacing.unwrap_or(self.spec.rules.spacing).0;
            rules.extend(spacing.map(|within| Rule::Spacing { room, within }));
            rules.extend(spec.max.map(|most| Rule::Limit { room, most }));
        }
        rules.extend(self.spec.rules.rules(|name| {
            let column = self.column(columns, name)?;
            Ok(Grouping::new(column, people.iter().map(|person| &person.fields[column])))
        })?);
        Ok(rules)
    }
}

/// Warnings about values that count as different, though they differ only in punctuation.
fn lookalikes(grouping: &Grouping, column: &str) -> Vec<String> {
    let mut seen = FxHashMap::default();
    let lookalike = |value| {
        let bare: String = key(value).chars().filter(|mark| mark.is_alphanumeric()).collect();
        let first: &str = seen.insert(bare, value)?;
        Some(format!(
            "in {column}, {} and {} differ only in punctuation, and count as different groups",
            quoted(first),
            quoted(value)
        ))
    };
    grouping
        .values
        .iter()
        .map(String::as_str)
        .filter(|value| !value.is_empty())
        .filter_map(lookalike)
        .take(20)
        .collect()
}
