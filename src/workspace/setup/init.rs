//! Starts an event: from an export and its rooms, or as one of the examples.

use std::path::{Path, PathBuf};

use super::examples::Example;
use crate::error::{Diagnostic, Error};
use crate::event::Event;
use crate::formats::encoding::Charset;
use crate::formats::event::Period;
use crate::formats::room::RoomOptions;
use crate::formats::settings::{Editor, Settings};
use crate::formats::week::Week;
use crate::import::{NewJoin, NewRoom, guess, rooms, settings_text};
use crate::message::{Message, Origin, Owner, message};
use crate::workspace::state::Workspace;
use crate::workspace::storage::{Store, folder_of};

/// The files that an event starts from. Their paths start from the event's folder.
pub struct Start {
    pub roster: PathBuf,
    pub joins: Vec<PathBuf>,
    pub rooms: Vec<PathBuf>,
    /// For every room. Its encoding is that of every file which has none of its own.
    pub options: RoomOptions,
    pub encodings: Vec<(PathBuf, Charset)>,
}

/// What came of writing `event.toml`.
pub struct Started {
    /// The system that the roster was exported from, if that is known.
    pub system: Option<&'static str>,
    /// The lines of the settings that are about the roster.
    pub guesses: Vec<String>,
    /// The first few people as they are read.
    pub people: Vec<String>,
    pub warnings: Vec<Message>,
    pub notes: Vec<Message>,
    pub questions: Vec<Diagnostic>,
    pub week: Week,
    /// The event, or what must be put right before it can be read.
    pub event: Result<Event, Error>,
}

impl Start {
    fn charset(&self, store: Store, path: &Path) -> Charset {
        self.encodings.iter().rfind(|(file, _)| store.is_same_file(file, path)).and_then(|&(_, charset)| charset)
    }

    fn refuse_unused_encodings(&self, store: Store) -> Result<(), Error> {
        let is_used = |file: &Path| {
            [&self.roster].into_iter().chain(&self.joins).chain(&self.rooms).any(|path| store.is_same_file(file, path))
        };
        match self.encodings.iter().find(|(file, _)| !is_used(file)) {
            Some((file, _)) => Err(Origin::of(file).error("is given an encoding, but is not one of the event's files")),
            None => Ok(()),
        }
    }
}

fn of_argument(path: &Path) -> impl Fn(Error) -> Error {
    |error| error.of(&Owner::Argument(Some(path.display().to_string())))
}

impl Workspace {
    /// Writes the settings.
    pub fn init(&self, start: &Start) -> Result<Started, Error> {
        let store = self.folder.store;
        refuse_to_overwrite(store, &self.folder.settings)?;
        start.refuse_unused_encodings(store)?;
        let (default, file) = (start.options.table.charset, path_text(&start.roster));
        let mut guess = guess::roster(&store.read(&start.roster)?, start.charset(store, &start.roster), default, None)
            .map_err(of_argument(&start.roster))?;
        let mut warnings = std::mem::take(&mut guess.doubts);
        let mut notes = Vec::new();
        let rooms = new_rooms(store, start, &guess.sheets, &mut warnings)?;
        let draft = |guess: &guess::Guess| {
            self.folder.parse_settings(&settings_text(&self.folder_name(), default, Some((&file, guess)), &rooms))
        };
        let mut settings = draft(&guess)?;
        // A column called Room may be about some other room, such as a home room.
        if (guess.room.is_some() || guess.seat.is_some())
            && let Err(error) = settings.read(&self.folder)
        {
            let unpinned = draft(&guess::Guess { room: None, seat: None, ..guess.clone() })?;
            if unpinned.read(&self.folder).is_ok() {
                warnings.push(message!(
                    "the roster's rooms and seats are not used as pins, because of {}",
                    &error.diagnostics[0]
                ));
                settings = unpinned;
            }
        }
        for path in &start.joins {
            let mut editor = Editor::new(&settings)?;
            let (file, source) = (path_text(path), store.read(path)?);
            let new = NewJoin { file: &file, source: &source, charset: start.charset(store, path), sheet: None };
            let doubts = new.add(&settings, &self.folder, &mut editor);
            warnings.extend(doubts.map_err(of_argument(path))?.iter().map(|doubt| Origin::of(path).remark(doubt)));
            settings = editor.finish(&settings)?;
        }
        store.create(&self.folder.settings, settings.text.as_bytes())?;
        let (mut week, mut questions) = (Week::default(), Vec::new());
        let event = settings.read(&self.folder).map(|Period { whole, week: found }| {
            let doubts = whole.remarks.warnings.iter().cloned();
            warnings.extend(doubts.chain(whole.unknown_needs.as_ref().map(Message::from)));
            notes.extend_from_slice(&whole.remarks.notes);
            (week, questions) = (found, whole.remarks.questions.clone());
            whole.event.clone()
        });
        let (guesses, people) = (roster_lines(&settings), settings.first_people(&self.folder));
        Ok(Started { system: guess.system, guesses, people, warnings, notes, questions, week, event })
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

/// `roster_sheets` are not rooms, where the roster's workbook holds the rooms too.
fn new_rooms(
    store: Store,
    start: &Start,
    roster_sheets: &[String],
    warnings: &mut Vec<Message>,
) -> Result<Vec<NewRoom>, Error> {
    let mut rooms = Vec::new();
    for path in &start.rooms {
        let (mut options, charset) = (start.options.clone(), start.charset(store, path));
        options.table.charset = charset.or(options.table.charset);
        let skip = if store.is_same_file(path, &start.roster) { roster_sheets } else { &[] };
        let found = rooms::read_all(&store.read(path)?, &options, skip, warnings).map_err(of_argument(path))?;
        rooms.extend(found.into_iter().map(|(read, options)| NewRoom::new(path_text(path), &read, options, charset)));
    }
    Ok(rooms)
}

/// The keys under `[roster]`, and the heading and keys of each joined file and of `[time]`.
fn roster_lines(settings: &Settings) -> Vec<String> {
    let mut is_wanted = false;
    let lines = settings.text.lines().filter(|&line| {
        if line.starts_with('[') {
            is_wanted = ["[roster]", "[[roster.join]]", "[time]"].contains(&line);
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
