//! What a workspace keeps between calls, and its locks. The files are the truth, and all of this follows them.
//!
//! Within a process, a [`Session`] is the lock. Between processes, it is a write transaction on the check-in log.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::folder::Folder;
use super::snapshot::Snapshot;
use crate::error::{Code, Error};
use crate::event::Plan;
use crate::formats::source::Files;
use crate::message::Origin;
use crate::workspace::log::{Action, Attendance, Attendee, Present, journal};
use crate::workspace::storage::{Store, folder_of};

pub struct Workspace {
    pub folder: Folder,
    pub(super) reads_plan: bool,
    /// Whether it runs beside others: then the log is made as soon as it could serve as a lock.
    pub is_shared: bool,
    cache: Mutex<Cache>,
    /// The settings as they were, the latest first. It is shared by all of an event's sittings.
    editing: Arc<Mutex<VecDeque<EarlierSettings>>>,
}

/// What it takes to undo a change.
pub struct EarlierSettings {
    pub text: String,
    /// The uploads that the change replaced, which are kept nowhere else.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub new_labels: Vec<NewLabels>,
}

/// The chairs of one room that get other labels.
#[derive(Clone)]
pub struct NewLabels {
    /// Its name before and after.
    pub room: (String, String),
    pub seats: BTreeMap<String, String>,
}

impl NewLabels {
    pub fn undone(&self) -> Self {
        let seats = self.seats.iter().map(|(old, new)| (new.clone(), old.clone())).collect();
        Self { room: (self.room.1.clone(), self.room.0.clone()), seats }
    }
}

#[derive(Default)]
struct Cache {
    /// The last good reading, and the last that had a plan.
    snapshot: Option<Snapshot>,
    planned: Option<Snapshot>,
    /// A reading's version, and that reading with the seats that the log holds.
    logged: Option<(u64, Snapshot)>,
    rooms_checked: Duration,
    /// Whether the files as they are now cannot be read.
    has_trouble: bool,
    log: Option<Attendance>,
}

/// Whoever holds this is the only one in the process to check people in or change the plan.
pub struct Session<'a> {
    workspace: &'a Workspace,
    cache: MutexGuard<'a, Cache>,
}

impl Workspace {
    /// The event that a path names, be that its folder or its file.
    pub fn on(store: Store, path: &Path) -> Self {
        Self {
            folder: Folder::new(store, path),
            reads_plan: true,
            is_shared: false,
            cache: Mutex::default(),
            editing: Arc::default(),
        }
    }

    /// One of the event's sittings, or with no name the event as a whole.
    pub fn sitting(&self, name: Option<&str>) -> Self {
        self.in_folder(self.folder.of_sitting(name))
    }

    pub(super) fn in_folder(&self, folder: Folder) -> Self {
        Self { folder, cache: Mutex::default(), editing: Arc::clone(&self.editing), ..*self }
    }

    /// For a program that stays running beside others. The folder must exist, but may be empty.
    pub fn shared(self) -> Result<Self, Error> {
        let directory = folder_of(&self.folder.settings);
        if !self.folder.store.is_folder(directory) {
            return Err(Origin::of(directory).error("there is no such folder"));
        }
        Ok(Self { is_shared: true, ..self })
    }

    /// With another file as its plan, if one is given.
    pub fn with_plan(mut self, plan: Option<&Path>) -> Self {
        self.folder.plan = plan.map_or(self.folder.plan, Path::to_owned);
        self
    }

    /// As if it had no plan, so that even one that cannot be read can be replaced.
    pub fn without_old_plan(self) -> Self {
        Self { reads_plan: false, ..self }
    }

    /// Tells whether so much time has passed since this call.
    pub fn after(&self, limit: Option<Duration>) -> impl Fn() -> bool + Send + Sync + use<> {
        self.folder.store.after(limit)
    }

    /// Logs the moves that were made by editing the plan's file, as any change would.
    pub fn log_edits(&self, snapshot: &Snapshot) -> Result<(), Error> {
        let mut session = self.session();
        let is_old = session.log(snapshot)?.is_some_and(|log| log.is_copy);
        if self.folder.has_own_plan()
            && snapshot.require_seats().is_ok()
            && (is_old || !snapshot.logged.moved.is_empty())
        {
            session.change(|_| Ok(snapshot.clone()), |_, _| Ok(()))?;
        }
        Ok(())
    }

    pub fn has_settings(&self) -> bool {
        self.folder.has_settings()
    }

    pub fn require_folder(&self) -> Result<(), Error> {
        self.folder.require_there()
    }

    pub fn plan_path(&self) -> &Path {
        &self.folder.plan
    }

    /// The event as its files have it now.
    pub fn open(&self) -> Result<Snapshot, Error> {
        self.session().current()
    }

    pub fn session(&self) -> Session<'_> {
        Session { workspace: self, cache: self.cache.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// To be held while the settings are read, changed and saved.
    pub fn lock_settings(&self) -> MutexGuard<'_, VecDeque<EarlierSettings>> {
        self.editing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Session<'_> {
    /// The event as its files and its log have it now.
    pub fn current(&mut self) -> Result<Snapshot, Error> {
        self.current_files().and_then(|snapshot| self.with_log(snapshot)).map(Snapshot::forget_others)
    }

    /// The same for the door, which goes on with the last good reading while somebody is mending a file.
    pub fn latest(&mut self) -> Result<Snapshot, Error> {
        self.latest_files().and_then(|snapshot| self.with_log(snapshot))
    }

    pub fn current_files(&mut self) -> Result<Snapshot, Error> {
        self.refresh(Duration::ZERO).map_err(|error| match error.code {
            Code::Incomplete | Code::NeedsSitting => error,
            _ => error.with_code(Code::Unreadable),
        })
    }

    pub fn latest_files(&mut self) -> Result<Snapshot, Error> {
        /// There may be thousands of rooms and of other sittings, and they do not say who has which seat here, so they are
        /// looked at this seldom.
        const ROOMS_EVERY: Duration = Duration::from_millis(500);
        if self.refresh(ROOMS_EVERY).is_err_and(|error| error.code == Code::NeedsSitting) && self.has_other_plans() {
            (self.cache.planned, self.cache.snapshot) = (None, None);
        }
        self.cache.planned.clone().or_else(|| self.cache.snapshot.clone()).map_or_else(|| self.current_files(), Ok)
    }

    /// Whether the event has gained sittings or lost them all, so that this plan is no longer anybody's.
    fn has_other_plans(&self) -> bool {
        let folder = &self.workspace.folder;
        folder.read_settings().is_ok_and(|now| now.spec.has_sittings() != folder.sitting().is_some())
    }

    /// Whether the door goes by files that are no longer as it read them.
    pub fn has_trouble(&self) -> bool {
        let version = |snapshot: &Option<Snapshot>| snapshot.as_ref().map(|snapshot| snapshot.version);
        self.cache.has_trouble
            || (self.cache.planned.is_some() && version(&self.cache.planned) != version(&self.cache.snapshot))
    }

    fn refresh(&mut self, rooms_within: Duration) -> Result<Snapshot, Error> {
        let now = self.workspace.folder.store.now();
        let checks_rooms = now >= self.cache.rooms_checked + rooms_within;
        if checks_rooms {
            self.cache.rooms_checked = now;
        }
        let is_current = |snapshot: &Snapshot| {
            if checks_rooms {
                snapshot.is_current() && snapshot.reading.knows_other_latecomers(&self.workspace.folder)
            } else {
                snapshot.stamps.are_current()
            }
        };
        if let Some(snapshot) =
            self.cache.snapshot.clone().filter(|snapshot| !self.cache.has_trouble && is_current(snapshot))
        {
            return Ok(snapshot);
        }
        let read = Snapshot::read(&self.workspace.folder, self.workspace.reads_plan);
        match &read {
            Ok(snapshot) => self.adopt(snapshot.clone()),
            Err(_) => self.cache.has_trouble = true,
        }
        read
    }

    /// Takes a snapshot that is known to be what the files have.
    pub fn adopt(&mut self, snapshot: Snapshot) {
        // Where a room has been renamed by hand, the plan's seats are not found until it is repaired.
        let is_renamed = |plan| !super::renames::guess(snapshot.event(), &snapshot.room_files(), plan).is_empty();
        if snapshot.require_seats().is_ok() && !snapshot.plan().is_ok_and(is_renamed) {
            self.cache.planned = Some(snapshot.clone());
        }
        // The copy of an old log was brought up to date with the plan as it was.
        self.cache.log.take_if(|log| log.is_copy);
        (self.cache.snapshot, self.cache.has_trouble) = (Some(snapshot), false);
    }

    fn take_log(&mut self) -> Result<Attendance, Error> {
        let folder = &self.workspace.folder;
        self.cache
            .log
            .take()
            .filter(Attendance::is_current)
            .map_or_else(|| Attendance::open(folder.store, &folder.log_path()), Ok)
    }

    /// The check-in log, up to date, if there is one. It is for reading.
    pub fn log(&mut self, snapshot: &Snapshot) -> Result<Option<&mut Attendance>, Error> {
        if !self.workspace.folder.has_log() {
            return Ok(None);
        }
        let mut log = self.take_log()?;
        log.copy_if_old(&snapshot.stored())?;
        log.follow(&snapshot.loaded)?;
        Ok(Some(self.cache.log.insert(log)))
    }

    pub fn present(&mut self, snapshot: &Snapshot) -> Result<Present, Error> {
        Ok(self.log(snapshot)?.map(|log| log.present.clone()).unwrap_or_default())
    }

    pub fn with_log(&mut self, snapshot: Snapshot) -> Result<Snapshot, Error> {
        if !self.workspace.folder.has_own_plan() {
            return Ok(snapshot);
        }
        let known = self.known(snapshot.clone());
        let Some(log) = self.log(&snapshot)? else { return Ok(snapshot) };
        known.with_log(log).inspect(|logged| self.cache.logged = Some((snapshot.version, logged.clone())))
    }

    /// With what was worked out from the log last time, which mostly still holds.
    fn known(&mut self, snapshot: Snapshot) -> Snapshot {
        self.cache.logged.take().filter(|(own, _)| *own == snapshot.version).map_or(snapshot, |(_, known)| known)
    }

    /// Reads the event and works on it while no other hallplan can check anybody in or change the plan. If the work
    /// saves a file, it puts the new snapshot in place of the old. After an error, nothing of the work is in the log,
    /// or in the files that it replaced through the [`journal`].
    pub fn change<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Snapshot, Error>,
        work: impl FnOnce(&mut Snapshot, &mut Attendance) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let folder = &self.workspace.folder;
        self.transaction(read, work).inspect_err(|_| journal::recover(folder.store, &folder.log_path()))
    }

    fn transaction<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Snapshot, Error>,
        work: impl FnOnce(&mut Snapshot, &mut Attendance) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.workspace.folder.has_log() {
            self.workspace.folder.make_state()?;
        }
        self.cache.log.take_if(|log| log.is_copy);
        let mut log = self.take_log()?;
        log.begin()?;
        // Check-ins go on even if a file cannot be put back yet.
        let _ = journal::roll_back(&log);
        let files = read(self)?;
        log.upgrade(&files.stored())?;
        let (read_version, mut snapshot) = (files.version, self.known(files).with_log(&mut log)?);
        self.cache.logged = Some((read_version, snapshot.clone()));
        let entry = |person: usize| snapshot.event().entry(person, snapshot.place_of(person));

        if !snapshot.logged.moved.is_empty() && snapshot.stamps.are_current() {
            snapshot.logged.moved.iter().try_for_each(|&person| log.record(Action::Move, &entry(person)))?;
        }
        let version = snapshot.version;
        let value = work(&mut snapshot, &mut log)?;
        log.commit()?;
        self.cache.log = Some(log);
        if snapshot.version != version {
            self.adopt(snapshot);
        }
        Ok(value)
    }

    /// Saves a plan in place of the snapshot's, and logs whom it moves. `may` can still refuse, knowing who is present.
    pub fn save_plan(
        &mut self,
        snapshot: &Snapshot,
        plan: Arc<Plan>,
        may: impl FnOnce(&Present) -> bool,
    ) -> Result<Option<Snapshot>, Error> {
        let folder = &self.workspace.folder;
        let save = |present: &Present| {
            (snapshot.is_current() && may(present)).then(|| snapshot.save_plan(folder, plan)).transpose()
        };
        if !folder.has_own_plan() || !(self.workspace.is_shared || folder.has_log()) {
            let saved = save(&self.present(snapshot)?)?;
            return Ok(saved.inspect(|saved| self.adopt(saved.clone())));
        }
        self.change(
            |_| Ok(snapshot.clone()),
            |own, log| {
                let Some(saved) = save(&log.present)? else { return Ok(None) };
                log_moves(&saved, log)?;
                own.clone_from(&saved);
                Ok(Some(saved))
            },
        )
    }
}

/// Logs a move for everyone who is present and has another seat in a plan that hallplan has just saved.
pub fn log_moves(saved: &Snapshot, log: &mut Attendance) -> Result<(), Error> {
    log.follow(&saved.loaded)?;
    let moved = log.present.values().filter_map(|Attendee { who, .. }| {
        let person = saved.loaded.find_exactly(&who.id)?;
        // A row that names no seat of the event's is not a move.
        let is_known = saved.place_of(person).is_some()
            || saved.plan().ok()?.entries[person].as_ref().is_some_and(|entry| !entry.has_seat());
        (is_known && saved.event().labels(saved.place_of(person)) != (&who.room, &who.seat)).then_some(person)
    });
    let mut moved: Vec<usize> = moved.collect();
    moved.sort_unstable();
    moved
        .into_iter()
        .try_for_each(|person| log.record(Action::Move, &saved.event().entry(person, saved.place_of(person))))
}
