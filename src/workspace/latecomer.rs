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
use super::schedule::Choice;
use super::session::Workspace;
use super::snapshot::Snapshot;
use super::{papers, store};
use crate::error::{Code, Error};
use crate::event::{Finder, Person, Plan};
use crate::formats::event::{Loaded, late};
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

    fn sitting(&self) -> Option<&str> {
        self.folder.sitting()
    }

    fn late(&self, sitting: Option<&str>) -> Result<Option<Source>, Error> {
        if sitting.map(key) != self.sitting().map(key) {
            return self.folder.late(sitting);
        }
        Ok(Some(Source { path: self.folder.late_path(), bytes: self.late.to_vec() }))
    }
}

impl Workspace {
    /// Adds the person unless they are known, seats them unless they have a seat, and checks them in.
    pub fn admit(&self, who: &Latecomer) -> Result<DeskRow, Error> {
        let mut session = self.session();
        let cached = session.latest()?;
        let (snapshot, row) = session.log()?.exclusively(|log| {
            let before = if cached.is_current() { cached } else { Snapshot::read(&self.folder, true)? };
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
            require_name(&snapshot.event().people[person], &name)?;
            if snapshot.place_of(person).is_some() {
                return Ok((snapshot, person));
            }
        } else {
            let given = who.columns.iter().flatten().map(|(column, value)| (column.as_str(), value.trim()));
            let mut values: Vec<_> =
                [("id", id), ("name", &name)].into_iter().chain(given.filter(|(_, value)| !value.is_empty())).collect();
            let whole = Arc::clone(&snapshot.reading.period.whole);
            add_known(&mut values, &whole)?;
            let late = new_late_file.insert(late::with_row(&snapshot.reading.settings, &self.folder, values)?);
            snapshot = snapshot.read_again(&WithLate { folder: &self.folder, late }, &self.folder)?;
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
        Ok((snapshot.save_plan(&self.folder, Arc::new(plan))?, person))
    }

    /// Seats those who are in `late.csv` but not yet in the plan, and returns what it did for each.
    pub fn seat_unplanned_latecomers(&self) -> Result<Vec<String>, Error> {
        if !self.folder.late_paths().any(|path| path.exists()) {
            return Ok(Vec::new());
        }
        let mut done = Vec::new();
        for sitting in self.schedule(Choice::All, None)?.sittings {
            let snapshot = sitting.snapshot?;
            if snapshot.plan().is_ok_and(|plan| plan.entries[snapshot.loaded.first_late..].contains(&None)) {
                done.extend(sitting.workspace.seat_own_unplanned()?);
            }
        }
        Ok(done)
    }

    fn seat_own_unplanned(&self) -> Result<Vec<String>, Error> {
        let mut done = Vec::new();
        self.session().change_plan(|_| {
            let mut snapshot = Snapshot::read(&self.folder, true)?;
            for person in snapshot.loaded.first_late..snapshot.event().people.len() {
                if snapshot.plan().is_ok_and(|plan| plan.entries[person].is_none()) {
                    done.push(self.seat_unplanned(&mut snapshot, person)?);
                }
            }
            Ok(snapshot)
        })?;
        Ok(done)
    }

    fn seat_unplanned(&self, snapshot: &mut Snapshot, person: usize) -> Result<String, Error> {
        match with_seat_for(snapshot, person) {
            Ok(plan) => *snapshot = snapshot.save_plan(&self.folder, Arc::new(plan))?,
            Err(reason) => return Ok(reason.to_string()),
        }
        let (who, (room, seat)) =
            (snapshot.event().people[person].called(), snapshot.event().labels(snapshot.place_of(person)));
        Ok(format!("{who} was in late.csv but not in the plan, and now has {room} {seat}"))
    }
}

/// Somebody from another sitting keeps their name and their needs. The first values are the id and the name.
fn add_known<'a>(values: &mut Vec<(&'a str, &'a str)>, whole: &'a Loaded) -> Result<(), Error> {
    let Some(known) = whole.event.ids().find(values[0].1).map(|row| &whole.event.people[row]) else { return Ok(()) };
    require_name(known, values[1].1)?;
    (values[0].1, values[1].1) = (&known.id, &known.name);
    let Loaded { event, roles, .. } = whole;
    for &column in roles.needs.iter().chain(&roles.avoid).chain(roles.flags.iter().map(|(_, column)| column)) {
        let (title, value) = (&event.columns[column], &known.fields[column]);
        if !value.is_empty() && values.iter().all(|(given, _)| key(given) != key(title)) {
            values.push((title, value));
        }
    }
    Ok(())
}

fn require_name(known: &Person, name: &str) -> Result<(), Error> {
    if !name.is_empty() && !known.name.is_empty() && key(&known.name) != key(name) {
        return Err(Code::IdTaken.error(format!("That id belongs to {}.", known.called())));
    }
    Ok(())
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
    papers::deal(&event, &mut plan);
    Ok(plan)
}
