//! What a workspace keeps between calls, and its locks. The files are the truth, and all of this follows them.
//!
//! Within a process, a [`Session`] is the lock. Between processes, it is a write transaction on the check-in log.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::attendance::{Attendance, Present};
use super::folder::Folder;
use super::snapshot::Snapshot;
use super::store::folder_of;
use crate::error::{Code, Error, Origin};

pub struct Workspace {
    pub(super) folder: Folder,
    pub(super) reads_plan: bool,
    /// Whether the log is made as soon as it could serve as a lock, and not only for a check-in.
    is_shared: bool,
    cache: Mutex<Cache>,
    /// Shared by all of an event's sittings.
    editing: Arc<Mutex<()>>,
}

struct Cache {
    snapshot: Option<Snapshot>,
    rooms_checked: Instant,
    /// Whether the files as they are now cannot be read.
    has_trouble: bool,
    log: Option<Attendance>,
}

impl Cache {
    fn empty() -> Mutex<Self> {
        Mutex::new(Self { snapshot: None, rooms_checked: Instant::now(), has_trouble: false, log: None })
    }
}

/// Whoever holds this is the only one in the process to check people in or change the plan.
pub(super) struct Session<'a> {
    workspace: &'a Workspace,
    cache: MutexGuard<'a, Cache>,
}

impl Workspace {
    /// The event that a path names, be that its folder or its file.
    pub fn at(path: &Path) -> Self {
        Self {
            folder: Folder::new(path),
            reads_plan: true,
            is_shared: false,
            cache: Cache::empty(),
            editing: Arc::default(),
        }
    }

    /// One of the event's sittings, or with no name the event as a whole.
    pub fn sitting(&self, name: Option<&str>) -> Self {
        Self {
            folder: self.folder.of_sitting(name),
            cache: Cache::empty(),
            editing: Arc::clone(&self.editing),
            ..*self
        }
    }

    /// For a program that stays running beside others. The folder must exist, but may be empty.
    pub fn shared(path: &Path) -> Result<Self, Error> {
        let workspace = Self { is_shared: true, ..Self::at(path) };
        let directory = folder_of(&workspace.folder.settings);
        if !directory.is_dir() {
            return Err(Origin::of(directory).error("there is no such folder"));
        }
        Ok(workspace)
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

    pub fn plan_path(&self) -> &Path {
        &self.folder.plan
    }

    /// The event as its files have it now.
    pub fn open(&self) -> Result<Snapshot, Error> {
        self.session().current()
    }

    pub(super) fn session(&self) -> Session<'_> {
        Session { workspace: self, cache: self.cache.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// To be held while the settings are read, changed and saved.
    pub(super) fn lock_settings(&self) -> MutexGuard<'_, ()> {
        self.editing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Session<'_> {
    /// The event as its files have it now.
    pub fn current(&mut self) -> Result<Snapshot, Error> {
        self.refresh(Duration::ZERO).map_err(|error| match error.code {
            Code::Incomplete | Code::NeedsSitting => error,
            _ => error.with_code(Code::Unreadable),
        })
    }

    /// The same for the door, which goes on with the last good reading while somebody is mending a file.
    pub fn latest(&mut self) -> Result<Snapshot, Error> {
        /// There may be thousands of rooms, and they do not say who has which seat, so they are looked at this seldom.
        const ROOMS_EVERY: Duration = Duration::from_millis(500);
        self.refresh(ROOMS_EVERY).or_else(|_| self.cached().map_or_else(|| self.current(), Ok))
    }

    /// The last good reading, however old.
    pub fn cached(&self) -> Option<Snapshot> {
        self.cache.snapshot.clone()
    }

    pub fn has_trouble(&self) -> bool {
        self.cache.has_trouble
    }

    fn refresh(&mut self, rooms_within: Duration) -> Result<Snapshot, Error> {
        let checks_rooms = self.cache.rooms_checked.elapsed() >= rooms_within;
        if checks_rooms {
            self.cache.rooms_checked = Instant::now();
        }
        let is_current =
            |snapshot: &Snapshot| if checks_rooms { snapshot.is_current() } else { snapshot.stamps.are_current() };
        if let Some(snapshot) = self.cached().filter(|snapshot| !self.has_trouble() && is_current(snapshot)) {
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
        (self.cache.snapshot, self.cache.has_trouble) = (Some(snapshot), false);
    }

    /// The check-in log, up to date. It is made if there is none.
    pub fn log(&mut self) -> Result<&mut Attendance, Error> {
        let (folder, path) = (&self.workspace.folder, self.workspace.folder.log_path());
        let open = || folder.make_state().and_then(|()| Attendance::open(&path));
        let mut log = self.cache.log.take().filter(|_| path.exists()).map_or_else(open, Ok)?;
        match &self.cache.snapshot {
            Some(snapshot) => log.use_aliases(&snapshot.id_aliases)?,
            None => log.catch_up()?,
        }
        Ok(self.cache.log.insert(log))
    }

    pub fn log_if_any(&mut self) -> Result<Option<&mut Attendance>, Error> {
        (self.workspace.is_shared || self.workspace.folder.log_path().exists()).then(|| self.log()).transpose()
    }

    pub fn present(&mut self) -> Result<Present, Error> {
        Ok(self.log_if_any()?.map(|log| log.present.clone()).unwrap_or_default())
    }

    /// Runs a change of the plan while no other hallplan can check anybody in or change it, and adopts the result.
    pub fn change_plan(&mut self, change: impl FnOnce(&Present) -> Result<Snapshot, Error>) -> Result<Snapshot, Error> {
        let changed = match self.log_if_any()? {
            Some(log) => log.exclusively(|log| log.catch_up().and_then(|()| change(&log.present))),
            None => change(&Present::default()),
        }?;
        self.adopt(changed.clone());
        Ok(changed)
    }
}
