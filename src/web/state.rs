//! What the server keeps between requests. The files are the truth, and all of this follows them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::guard::Tokens;
use super::refusal::Refusal;
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::event::Folder;
use crate::workspace::attendance::Attendance;
use crate::workspace::latecomer;
use crate::workspace::open::Opened;
use crate::workspace::plan::{Present, Proposal};

pub struct App {
    pub folder: Folder,
    pub tokens: Option<Tokens>,
    desk: Mutex<Desk>,
    /// Held while the settings are read, changed and saved.
    pub editing: Mutex<()>,
    /// The latest plan that was proposed, until it is saved.
    pub pending: Mutex<Option<Pending>>,
}

pub struct Pending {
    pub number: u64,
    pub proposal: Proposal,
    pub opened: Opened,
    pub present: Present,
}

/// Whoever holds this is the only one in the server to check people in or change the plan.
pub struct Desk {
    folder: Folder,
    snapshot: Option<Arc<Snapshot>>,
    rooms_checked: Instant,
    log: Option<Attendance>,
    /// Why the files as they are now cannot be read, if they cannot.
    pub trouble: Option<Error>,
}

/// The event at one moment, with what makes a check-in cost the same however large it is.
pub struct Snapshot {
    pub opened: Opened,
    /// Differs from every other snapshot's, those of earlier runs too.
    pub version: u64,
    by_id: FxHashMap<String, usize>,
    /// `None` where several ids have the same loose form.
    by_loose_id: FxHashMap<String, Option<usize>>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number that JavaScript holds exactly.
pub fn serial() -> u64 {
    fastrand::u64(1..1 << 53)
}

impl App {
    pub fn new(folder: Folder, tokens: Option<Tokens>) -> Self {
        let desk =
            Desk { folder: folder.clone(), snapshot: None, rooms_checked: Instant::now(), log: None, trouble: None };
        Self { folder, tokens, desk: Mutex::new(desk), editing: Mutex::new(()), pending: Mutex::new(None) }
    }

    pub fn desk(&self) -> MutexGuard<'_, Desk> {
        lock(&self.desk)
    }

    pub fn mend(&self) -> Result<Vec<String>, Error> {
        if !self.folder.late().exists() {
            return Ok(Vec::new());
        }
        self.desk().log()?.exclusively(|_| latecomer::mend(&mut Opened::new(&self.folder, None, true)?))
    }
}

impl Snapshot {
    pub fn find(&self, id: &str) -> Result<usize, Refusal> {
        let found =
            self.by_id.get(id.trim()).copied().or_else(|| *self.by_loose_id.get(&Lookup::loose_form(id.trim()))?);
        found.ok_or_else(|| Refusal::not_found(format!("Nobody has the id {}.", crate::text::quoted(id))))
    }
}

impl Desk {
    /// The event as its files have it now.
    pub fn current(&mut self) -> Result<Arc<Snapshot>, Refusal> {
        self.refresh(Duration::ZERO);
        match (&self.trouble, &self.snapshot) {
            (None, Some(snapshot)) => Ok(Arc::clone(snapshot)),
            (trouble, _) => Err(Refusal::conflict(trouble.iter().map(Error::to_string).collect::<String>())),
        }
    }

    /// The same for the door, which goes on with the last good reading while somebody is mending a file.
    pub fn latest(&mut self) -> Result<Arc<Snapshot>, Refusal> {
        // There may be thousands of rooms, and they do not say who has which seat.
        self.refresh(Duration::from_millis(500));
        self.snapshot.clone().map_or_else(|| self.current(), Ok)
    }

    fn refresh(&mut self, rooms_within: Duration) {
        let check_rooms = self.rooms_checked.elapsed() >= rooms_within;
        if check_rooms {
            self.rooms_checked = Instant::now();
        }
        let is_current = |snapshot: &Arc<Snapshot>| {
            snapshot.opened.stamps.are_current() && (!check_rooms || snapshot.opened.room_stamps.are_current())
        };
        if self.trouble.is_some() || !self.snapshot.as_ref().is_some_and(is_current) {
            match Opened::new(&self.folder, None, true) {
                Ok(opened) => drop(self.adopt(opened)),
                Err(error) => self.trouble = Some(error),
            }
        }
    }

    pub fn adopt(&mut self, opened: Opened) -> Arc<Snapshot> {
        let ids = || opened.event().people.iter().map(|person| person.id.as_str()).zip(0..);
        let (by_id, by_loose_id) = (ids().map(|(id, index)| (id.to_owned(), index)).collect(), Lookup::loosely(ids()));
        self.trouble = None;
        Arc::clone(self.snapshot.insert(Arc::new(Snapshot { opened, version: serial(), by_id, by_loose_id })))
    }

    /// The check-in log, up to date. It is made when first needed.
    pub fn log(&mut self) -> Result<&mut Attendance, Error> {
        let path = self.folder.attendance();
        let mut log = self.log.take().filter(|_| path.exists()).map_or_else(|| Attendance::open(&path), Ok)?;
        log.catch_up()?;
        Ok(self.log.insert(log))
    }
}
