//! The sittings that overlap one: their seats, and the lock that they share.

use std::sync::Arc;

use rusqlite::Connection;

use super::session::Workspace;
use super::snapshot::{Others, Snapshot};
use crate::error::{Code, Error};
use crate::event::Occupant;
use crate::formats::source::Files;
use crate::message::{Origin, message};
use crate::workspace::log::Attendance;

/// Whoever holds it is the only one to give a seat in any of the event's sittings. It is taken before any other lock.
pub struct SeatLock(#[allow(dead_code, reason = "dropping it unlocks")] Option<Connection>);

impl Snapshot {
    /// Its place among the event's sittings.
    pub fn sitting(&self) -> Option<usize> {
        self.reading.period.choose(self.folder.sitting()).ok()?
    }

    /// Another sitting as its plan and its log have it now.
    pub fn open_other(&self, sitting: usize) -> Result<Self, Error> {
        let folder = self.folder.of_known(&self.reading.period.week.sittings[sitting].name);
        let other = Self::of(self.reading.clone(), &folder, true)?;
        if !folder.has_log() {
            return Ok(other);
        }
        let mut log = Attendance::open(folder.store, &folder.log_path())?;
        log.copy_if_old(&other.stored())?;
        other.with_log(&mut log)
    }

    /// The people of the sittings that overlap it. They are read when they are first asked for.
    pub fn others(&self) -> Result<Vec<Occupant>, Error> {
        // Reading may wait for other threads, which must not be waiting for this.
        let others = self.others.get().unwrap_or_else(|| {
            let others = self.others_from(|sitting| self.open_other(sitting).map(|other| other.occupants()));
            self.others.get_or_init(|| others)
        });
        others.as_deref().map(<[_]>::concat).map_err(Error::clone)
    }

    /// In a room that has been renamed, they are still on their seats.
    pub(super) fn occupants(&self) -> Arc<[Occupant]> {
        let Some(plan) = self.seated().ok().filter(|_| self.event().slot.is_some()) else { return Arc::default() };
        self.event().occupants(&self.with_renames(plan).0.seating, &self.logged.leavers).into()
    }

    pub(super) fn others_from(&self, occupants: impl Fn(usize) -> Result<Arc<[Occupant]>, Error>) -> Others {
        let (sittings, own) = (&self.reading.period.week.sittings, self.sitting());
        let overlaps = |&other: &usize| own.is_some_and(|own| other != own && sittings[other].overlaps(&sittings[own]));
        let of_sitting =
            |other: usize| occupants(other).map_err(|error| overlapping(&sittings[other].name.text, &error));
        (0..sittings.len()).filter(overlaps).map(of_sitting).collect()
    }

    /// So that the other sittings are read again.
    pub fn forget_others(mut self) -> Self {
        self.others = Arc::default();
        self
    }
}

/// An error of a sitting, as it holds up another.
pub fn overlapping(sitting: &str, error: &Error) -> Error {
    Code::Unreadable.error(message!("the seats of {sitting}, which overlaps this sitting, are not known: {}", error))
}

impl Workspace {
    /// Sittings with no start overlap nothing, and need none. `snapshot` may be out of date.
    pub fn lock_seats(&self, snapshot: &Snapshot) -> Result<SeatLock, Error> {
        if snapshot.event().slot.is_none() || !self.folder.has_own_plan() {
            return Ok(SeatLock(None));
        }
        let whole = self.folder.of_sitting(None);
        whole.make_state()?;
        let path = whole.lock_path();
        let lock =
            self.folder.store.connect(&path).and_then(|lock| lock.execute_batch("BEGIN IMMEDIATE").map(|()| lock));
        let refusal =
            |cause| Origin::of(&path).error(format!("the sittings cannot be locked: {cause}")).with_code(Code::Storage);
        lock.map(|lock| SeatLock(Some(lock))).map_err(refusal)
    }

    /// The same by the last good reading.
    pub fn lock_seats_now(&self) -> Result<SeatLock, Error> {
        let latest = self.session().latest_files();
        latest.map_or(Ok(SeatLock(None)), |snapshot| self.lock_seats(&snapshot))
    }
}
