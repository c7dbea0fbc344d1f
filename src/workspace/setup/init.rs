//! Starts an event: from an office's files, or as one of the examples.

use std::path::{Path, PathBuf};

use super::examples::Example;
use super::parties::with_parties_together;
use crate::error::Error;
use crate::event::{Event, EventKind};
use crate::formats::encoding::Charset;
use crate::formats::remarks::Remarks;
use crate::formats::room::RoomOptions;
use crate::formats::settings::{Editor, Settings};
use crate::formats::source::Files;
use crate::formats::week::Week;
use crate::import::{Given, Input, Intake, Taken, settings_text};
use crate::message::{Message, Origin, Owner, message};
use crate::workspace::state::{Reading, Workspace};
use crate::workspace::storage::{Store, folder_of};

/// The files that an event starts from. Their paths start from the event's folder.
pub struct Start {
    /// What each is, is told by looking at it.
    pub files: Vec<PathBuf>,
    pub joins: Vec<PathBuf>,
    pub kind: Option<EventKind>,
    /// For every room. Its encoding is that of every file which has none of its own.
    pub options: RoomOptions,
    pub encodings: Vec<(PathBuf, Charset)>,
}

/// What came of writing `event.toml`.
pub struct Started {
    pub taken: Vec<Taken>,
    /// The system that the roster was exported from, if that is known.
    pub system: Option<&'static str>,
    /// The lines of the settings that are about the roster.
    pub guesses: Vec<String>,
    /// The first few people as they are read.
    pub people: Vec<String>,
    pub remarks: Remarks,
    pub week: Week,
    /// The event, or what must be put right before it can be read.
    pub event: Result<Event, Error>,
}

impl Start {
    /// Each file once.
    fn inputs(&self, store: Store) -> Result<Vec<Input>, Error> {
        let mut paths: Vec<(&PathBuf, Option<Given>)> = Vec::new();
        for (path, given) in
            self.files.iter().map(|path| (path, None)).chain(self.joins.iter().map(|path| (path, Some(Given::Join))))
        {
            paths.extend(paths.iter().all(|(known, _)| !store.is_same_file(known, path)).then_some((path, given)));
        }
        if let Some((file, _)) =
            self.encodings.iter().find(|(file, _)| paths.iter().all(|(path, _)| !store.is_same_file(file, path)))
        {
            return Err(Origin::of(file).error("is given an encoding, but is not one of the event's files"));
        }
        let input = |(path, given): (&PathBuf, _)| {
            let charset =
                self.encodings.iter().rfind(|(file, _)| store.is_same_file(file, path)).and_then(|&(_, own)| own);
            let owner = Owner::Argument(Some(path.display().to_string()));
            Ok(Input {
                file: path_text(path),
                source: store.read(path)?,
                charset,
                options: self.options.clone(),
                given,
                owner,
            })
        };
        paths.into_iter().map(input).collect()
    }
}

impl Workspace {
    /// Writes the settings.
    pub fn init(&self, start: &Start) -> Result<Started, Error> {
        let store = self.folder.store;
        refuse_to_overwrite(store, &self.folder.settings)?;
        let inputs = start.inputs(store)?;
        let mut intake = Intake::of(&inputs, None)?;
        let (guess, rooms) = (intake.roster.clone().ok_or_else(|| intake.lacks("list of people"))?, intake.rooms());
        let text = settings_text(&self.folder_name(), start.kind, start.options.table.charset, Some(&guess), &rooms);
        let settings = intake.add_joins(self.folder.parse_settings(&text)?, &self.folder)?;
        if rooms.is_empty() {
            return Err(intake.lacks("room"));
        }
        let settings = without_false_pins(settings, &self.folder, &mut intake.notes)?;
        let settings = with_parties_together(settings, &self.folder, &mut intake.notes)?;
        store.create(&self.folder.settings, settings.text.as_bytes())?;
        let (taken, mut week) = (intake.taken(), Week::default());
        let mut remarks = Remarks { notes: intake.notes, ..Remarks::default() };
        let event = Reading::of(&self.folder).map(|Reading { period, remarks: own, .. }| {
            remarks.add(Remarks::clone(&own));
            remarks.ask(period.whole.unknown_needs.clone());
            week = period.week.clone();
            period.whole.event.clone()
        });
        let (guesses, people) = (roster_lines(&settings), settings.first_people(&self.folder));
        Ok(Started { taken, system: guess.system, guesses, people, remarks, week, event })
    }

    /// Writes an example's files, and returns their names.
    pub fn init_example(&self, example: Example) -> Result<Vec<&'static str>, Error> {
        let store = self.folder.store;
        refuse_to_overwrite(store, &self.folder.settings)?;
        example.files().iter().try_for_each(|(file, _)| refuse_to_overwrite(store, &self.folder.path(file)))?;
        let write = |&(file, text): &(_, &str)| store.create(&self.folder.path(file), text.as_bytes()).map(|()| file);
        example.files().iter().map(write).collect()
    }

    pub(super) fn folder_name(&self) -> String {
        let folder = self.folder.store.resolve(folder_of(&self.folder.settings)).unwrap_or_default();
        folder.file_name().map_or("Seating plan".into(), |name| name.to_string_lossy().into_owned())
    }
}

/// A column called Room may be about some other room, such as a home room.
pub(super) fn without_false_pins(
    settings: Settings,
    files: &dyn Files,
    notes: &mut Vec<Message>,
) -> Result<Settings, Error> {
    let has_pins = settings.spec.roster.as_ref().is_some_and(|roster| roster.room.is_some() || roster.seat.is_some());
    let Some(error) = has_pins.then(|| settings.read(files).err()).flatten() else { return Ok(settings) };
    let mut editor = Editor::new(&settings)?;
    ["room", "seat"].into_iter().try_for_each(|name| editor.set(&["roster"], name, None))?;
    let unpinned = editor.finish(&settings)?;
    if unpinned.read(files).is_err() {
        return Ok(settings);
    }
    notes.push(message!("the roster's rooms and seats are not used as pins, because of {}", &error.diagnostics[0]));
    Ok(unpinned)
}

/// The keys under `[roster]`, and the heading and keys of each joined file, of `[time]` and of `[staff]`.
fn roster_lines(settings: &Settings) -> Vec<String> {
    let mut is_wanted = false;
    let lines = settings.text.lines().filter(|&line| {
        if line.starts_with('[') {
            is_wanted = ["[roster]", "[[roster.join]]", "[time]", "[staff]"].contains(&line);
        }
        is_wanted && !line.is_empty() && !line.starts_with('#') && line != "[roster]"
    });
    let mut lines: Vec<String> = lines.map(str::to_owned).collect();
    lines.pop_if(|last| last == "[time]");
    lines
}

fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn refuse_to_overwrite(store: Store, path: &Path) -> Result<(), Error> {
    if store.exists(path) {
        return Err(
            Origin::of(path).error("already exists, and is never overwritten: edit it, or start in an empty folder")
        );
    }
    Ok(())
}
