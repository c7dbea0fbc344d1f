//! Seats somebody who turns up unannounced, and moves nobody.
//!
//! They go to `late.csv`, then `plan.csv`, then the log. A run that is killed in between leaves somebody whom
//! [`Workspace::seat_unplanned_latecomers`] or a repair will seat.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::door::DeskRow;
use super::folder::Folder;
use super::session::Workspace;
use super::snapshot::Snapshot;
use super::store;
use crate::error::{Code, Error};
use crate::event::{Finder, Plan};
use crate::formats::event::late;
use crate::formats::source::{Files, Source};
use crate::solve::seat_latecomer;
use crate::text::{key, quoted, tidy};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Latecomer {
    id: Option<String>,
    name: Option<String>,
    /// Values for any of the roster's columns.
    columns: Option<BTreeMap<String, String>>,
}

/// The event's files with a `late.csv` that is not saved yet, so that a latecomer can be tried first.
struct WithLate<'a> {
    folder: &'a Folder,
    late: &'a [u8],
}

impl Files for WithLate<'_> {
    fn read(&self, file: &str) -> Result<Source, Error> {
        self.folder.read(file)
    }

    fn late(&self) -> Result<Option<Source>, Error> {
        Ok(Some(Source { path: self.folder.late_path(), bytes: self.late.to_vec() }))
    }
}

impl Workspace {
    /// Adds the person unless they are known, seats them unless they have a seat, and checks them in.
    pub fn admit(&self, who: &Latecomer) -> Result<DeskRow, Error> {
        let mut session = self.session();
        let cached = session.cached();
        let (snapshot, row) = session.log()?.exclusively(|log| {
            let before = cached.filter(Snapshot::is_current).map_or_else(|| Snapshot::read(&self.folder, true), Ok)?;
            let (snapshot, person) = self.add_and_seat(before, who)?;
            log.use_aliases(&snapshot.id_aliases)?;
            log.record(&snapshot.event().entry(person, snapshot.place_of(person)), true)?;
            let row = snapshot.desk_row(person, &log.present);
            Ok((snapshot, row))
        })?;
        session.adopt(snapshot);
        Ok(row)
    }

    fn add_and_seat(&self, mut snapshot: Snapshot, who: &Latecomer) -> Result<(Snapshot, usize), Error> {
        let (id, name) = (who.id.as_deref().unwrap_or_default().trim(), tidy(who.name.as_deref().unwrap_or_default()));
        let id = if id.is_empty() && snapshot.loaded.roles.id.is_empty() { &name } else { id };
        if id.is_empty() || id.contains(char::is_control) {
            return Err(Error::new(format!("found the id {}, expected one line of text", quoted(id))));
        }
        snapshot.plan()?;
        let mut new_late_file = None;
        if let Ok(person) = snapshot.find(id) {
            let known = &snapshot.event().people[person];
            if !name.is_empty() && !known.name.is_empty() && key(&known.name) != key(&name) {
                return Err(Code::IdTaken.error(format!("That id belongs to {}.", known.called())));
            }
            if snapshot.place_of(person).is_some() {
                return Ok((snapshot, person));
            }
        } else {
            let given = who.columns.iter().flatten().map(|(column, value)| (column.as_str(), value.trim()));
            let values = [("id", id), ("name", &name)].into_iter().chain(given.filter(|(_, value)| !value.is_empty()));
            let late = new_late_file.insert(late::with_row(&snapshot.settings, &self.folder, values)?);
            snapshot = snapshot.read_again(&WithLate { folder: &self.folder, late }, &self.folder.plan)?;
        }
        let ignored = |_| Code::Ignored.error(format!("{} is left out by `ignore` in event.toml.", quoted(id)));
        let person = snapshot.find(id).map_err(ignored)?;
        let plan = with_seat_for(&snapshot, person)?;
        if !snapshot.is_current() {
            return Err(Code::Stale.error("The event's files changed just now. Try again."));
        }
        if let Some(late) = new_late_file {
            store::replace(&self.folder.late_path(), &late)?;
            snapshot.stamps.renew(&self.folder.late_path());
        }
        Ok((snapshot.save_plan(&self.folder.plan, Arc::new(plan))?, person))
    }

    /// Seats those who are in `late.csv` but not yet in the plan, and returns what it did for each.
    pub fn seat_unplanned_latecomers(&self) -> Result<Vec<String>, Error> {
        let mut done = Vec::new();
        if self.folder.late_path().exists() {
            self.session().change_plan(|_| {
                let mut snapshot = Snapshot::read(&self.folder, true)?;
                for person in snapshot.loaded.first_late..snapshot.event().people.len() {
                    if snapshot.plan().is_ok_and(|plan| plan.entries[person].is_none()) {
                        done.push(self.seat_unplanned(&mut snapshot, person)?);
                    }
                }
                Ok(snapshot)
            })?;
        }
        Ok(done)
    }

    fn seat_unplanned(&self, snapshot: &mut Snapshot, person: usize) -> Result<String, Error> {
        match with_seat_for(snapshot, person) {
            Ok(plan) => *snapshot = snapshot.save_plan(&self.folder.plan, Arc::new(plan))?,
            Err(reason) => return Ok(reason.to_string()),
        }
        let (who, (room, seat)) =
            (snapshot.event().people[person].called(), snapshot.event().labels(snapshot.place_of(person)));
        Ok(format!("{who} was in late.csv but not in the plan, and now has {room} {seat}"))
    }
}

fn with_seat_for(snapshot: &Snapshot, person: usize) -> Result<Plan, Error> {
    let (mut event, mut plan) = (Cow::Borrowed(snapshot.event()), snapshot.plan()?.clone());
    // Whoever the plan has but the roster no longer does may be sitting there all the same.
    let finder = Finder::new(&snapshot.event().rooms);
    for place in plan.strangers.iter().filter_map(|entry| finder.place(&entry.room, &entry.seat)) {
        let blocked = &mut event.to_mut().rooms[place.room].blocked;
        blocked.insert(blocked.partition_point(|&seat| seat < place.seat), place.seat);
    }
    plan.seating[person] = None;
    let place =
        seat_latecomer(&event, &plan.seating, person).map_err(|reason| Code::NoSeat.error(reason.display(&event)))?;
    plan.assign(&event, person, Some(place));
    Ok(plan)
}
