//! Adds, corrects and removes somebody at the door, and moves nobody else.
//!
//! `plan.csv`, `late.csv` and the log change together, through the [`journal`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::check_in::{Receipt, Ticket, Who};
use super::desk::DeskRow;
use super::late_seat::{NO_SEAT_ADVICE, breaks_no_rule, seat_one};
use crate::error::{Code, Error};
use crate::event::{Person, Plan, Renamed};
use crate::formats::event::{Loaded, Period};
use crate::formats::plan;
use crate::formats::roster::late;
use crate::formats::week::Conflict;
use crate::message::{Key, message};
use crate::text::names::could_be_one_person;
use crate::text::{as_cell, is_unprintable, key, list, quoted, trimmed};
use crate::workspace::log::{Action, Attendance, journal};
use crate::workspace::state::{Snapshot, Workspace, log_moves};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Latecomer {
    id: Option<String>,
    name: Option<String>,
    /// Values for any of the roster's columns.
    columns: Option<BTreeMap<String, String>>,
    /// The id of the latecomer whom this corrects.
    replaces: Option<String>,
    #[serde(flatten)]
    receipt: Receipt,
}

/// Columns of `late.csv`, each with its value.
type Values<'a> = Vec<(&'a str, &'a str)>;

impl Workspace {
    /// Adds the person unless they are known, seats them unless they have a seat that suits, and checks them in.
    pub fn admit(&self, who: &Latecomer) -> Result<Ticket, Error> {
        let _lock = self.lock_seats_now()?;
        self.once(&who.receipt, &("latecomer", &who.id, &who.name, &who.columns, &who.replaces), |snapshot, log| {
            let before = self.up_to_date(snapshot, log)?;
            let replaced = who.replaces.as_deref().map(|id| before.latecomer(id)).transpose()?;
            let name = as_cell(who.name.as_deref().unwrap_or_default());
            let id = who.id_in(&before, &name, replaced)?;
            if let Some(leaver) = before.leaver(&id, &log.present) {
                if replaced.is_some() || !could_be_one_person(&leaver.name, &name) {
                    return Err(Code::IdTaken.error(format!("{} has checked in with that id.", leaver.name)));
                }
                log.add_scan(&leaver.id, who.receipt.key())?;
                return Ok(Ticket::new(leaver, true));
            }
            let known = replaced.or(before.loaded.ids().find(&id));
            let old = known.map(|known| before.desk_row(known, &log.present));
            let whole = &before.reading.period.whole;
            let late = who
                .row(&before, whole, [&id, &name], known)?
                .map(|row| {
                    let needs = whole.roles.of_seat_needs().map(|column| whole.event.columns[column].as_str());
                    let added: Vec<&str> = needs.filter(|_| replaced.is_none()).collect();
                    late::edited(
                        &before.reading.settings,
                        (&self.folder, self.folder.sitting_folder()),
                        old.as_ref().map(|old| &*old.id),
                        Some(&row),
                        &added,
                    )
                })
                .transpose()?;
            let mut after = late.as_ref().map_or(Ok(before.clone()), |late| self.with_late(&before, late))?;
            let person = after.find(&id).map_err(|_| {
                Code::Ignored.error(message!("{} is left out by {}.", quoted(&id), Key::Ignore.in_full()))
            })?;
            let mut plan = before.seated()?.carried_to(after.event(), known.map(|known| (known, Some(person))));
            let ids = old.iter().map(|old| (&*after.event().people[person].id, &*old.id)).collect();
            plan.renew_exceptions(after.event(), &Renamed { ids, ..Renamed::default() });
            let needs_seat =
                plan.seating[person].is_none() || (late.is_some() && !breaks_no_rule(&after, &plan, person)?);
            if needs_seat {
                after.event().people[person].conflict().map_or(Ok(()), |_| {
                    Err(at_once(&after.event().people[person].id, &after.reading.period, self.sitting_name()))
                })?;
                let seated = old.as_ref().filter(|old| !old.seat.is_empty());
                seat_one(&before, &after, &mut plan, person, &log.present).map_err(|error| match seated {
                    Some(old) if error.code == Code::NoSeat => keeps_seat(old),
                    _ => error,
                })?;
            }
            if needs_seat || late.is_some() {
                after = self.save_late(after, late.as_deref(), plan, log)?;
            }
            let earlier_entry = old.as_ref().and_then(|old| log.entry_of(&old.id));
            if let Some(old) = old.as_ref().filter(|old| old.present && old.id != after.event().people[person].id) {
                log.record(Action::Undo, &old.entry())?;
            }
            log_moves(&after, log)?;
            let row = after.desk_row(person, &log.present);
            let already = old.is_some_and(|old| old.present);
            let present = already || replaced.is_none();
            if present && !row.present {
                log.record(Action::CheckIn, &row.entry())
            } else {
                log.keep_name(&row.entry())
            }?;
            earlier_entry.map_or(Ok(()), |entry| log.pass_on_scans(entry, &row.id))?;
            if replaced.is_none() {
                log.add_scan(&row.id, who.receipt.key())?;
            }
            *snapshot = after;
            Ok(Ticket::new(DeskRow { present, came_as: None, ..row }, already))
        })
    }

    /// Takes a latecomer off the list and out of the plan. The log keeps their check-in, with an undo.
    pub fn remove_latecomer(&self, who: &Who) -> Result<Ticket, Error> {
        let _lock = self.lock_seats_now()?;
        self.once(&who.receipt, &("remove", &who.id), |snapshot, log| {
            let before = self.up_to_date(snapshot, log)?;
            let person = before.latecomer(&who.id)?;
            let row = before.desk_row(person, &log.present);
            let late = late::edited(
                &before.reading.settings,
                (&self.folder, self.folder.sitting_folder()),
                Some(&row.id),
                None,
                &[],
            )?;
            let after = self.with_late(&before, &late)?;
            let plan = before.seated()?.carried_to(after.event(), Some((person, None)));
            *snapshot = self.save_late(after, Some(&late), plan, log)?;
            if row.present {
                log.record(Action::Undo, &row.entry())?;
            }
            log_moves(snapshot, log)?;
            let ((room, seat), already) = (Default::default(), row.present);
            Ok(Ticket::new(DeskRow { room, seat, paper: None, present: false, ..row }, already))
        })
    }

    /// Check-ins go on with a file's last good reading, but nothing is written on the strength of that.
    fn up_to_date(&self, snapshot: &Snapshot, log: &mut Attendance) -> Result<Snapshot, Error> {
        journal::roll_back(log)?;
        let mut now = snapshot.clone().forget_others();
        // Somebody who came late to another sitting keeps their id, name and needs in this one.
        if !now.is_current() || !now.reading.knows_other_latecomers(&self.folder) {
            now =
                Snapshot::read(&self.folder, true).map_err(|error| error.with_code(Code::Unreadable))?.with_log(log)?;
        }
        now.require_seats().map(|()| now)
    }

    fn with_late(&self, before: &Snapshot, late: &[u8]) -> Result<Snapshot, Error> {
        let mut files = self.folder.clone();
        files.unsaved.push((files.late_path(), late.to_vec()));
        let period = before.reading.settings.read(&files)?;
        let known = &before.reading.period.week.conflicts;
        let is_known = |new: &&Conflict| {
            known.iter().any(|old| {
                old.id == new.id
                    && old.sittings.len() >= new.sittings.len()
                    && new.sittings.iter().all(|own| old.sittings.contains(own))
            })
        };
        if let Some(new) = period.week.conflicts.iter().find(|new| !is_known(new)) {
            return Err(at_once(&new.id, &period, self.sitting_name()));
        }
        before.with_people(period, &self.folder)
    }

    fn save_late(
        &self,
        mut snapshot: Snapshot,
        late: Option<&[u8]>,
        mut plan: Plan,
        log: &mut Attendance,
    ) -> Result<Snapshot, Error> {
        if !snapshot.is_current() {
            return Err(Code::Stale.error("The event was changed elsewhere just now. Try again."));
        }
        plan.renew_exceptions(snapshot.event(), &Renamed::default());
        let (late_path, rows) = (self.folder.late_path(), plan::to_bytes(&plan));
        // The plan is the likelier to be open in a spreadsheet, and if it goes first, there is nothing to put back.
        let files = [(&*self.folder.plan, &*rows)].into_iter().chain(late.map(|late| (&*late_path, late)));
        journal::replace(log, &files.collect::<Vec<_>>())?;
        if late.is_some() {
            snapshot.stamps.renew(&late_path);
        }
        Ok(snapshot.with_saved_plan(&self.folder, Arc::new(plan)))
    }
}

impl Snapshot {
    fn latecomer(&self, id: &str) -> Result<usize, Error> {
        let is_late = |&person: &usize| person >= self.loaded.first_late;
        let listed = || Code::IdTaken.error(format!("{} is on the roster, and can only be changed there.", quoted(id)));
        Some(self.find(id)?).filter(is_late).ok_or_else(listed)
    }
}

impl Latecomer {
    fn id_in(&self, snapshot: &Snapshot, name: &str, replaced: Option<usize>) -> Result<String, Error> {
        let id = match (
            trimmed(self.id.as_deref().unwrap_or_default()),
            replaced.map(|person| &snapshot.event().people[person]),
        ) {
            // An id that was made from a misspelt name is made again.
            ("", Some(old)) if name.is_empty() || old.id != old.name || old.name == name => old.id.to_string(),
            // With a key, a repeat is known for one, so the same name again is another person.
            ("", old) if (old.is_some() || self.receipt.key().is_some()) && !name.is_empty() => {
                let mut ids =
                    std::iter::once(name.to_owned()).chain((2..u32::MAX).map(|copy| format!("{name} ({copy})")));
                ids.find(|id| snapshot.reading.period.whole.ids().find(id).is_none()).unwrap_or_default()
            }
            ("", None) if snapshot.loaded.roles.id.is_empty() => name.to_owned(),
            (id, _) => id.to_owned(),
        };
        if id.is_empty() || id.contains(is_unprintable) {
            return Err(Error::new(format!("found the id {}, expected one line of text", quoted(&id))));
        }
        match snapshot.loaded.ids().find(&id).filter(|&owner| Some(owner) != replaced) {
            Some(owner) if replaced.is_some() => Err(taken_by(&snapshot.event().people[owner])),
            Some(owner) => require_name(&snapshot.event().people[owner], name).map(|()| id),
            None => Ok(id),
        }
    }

    /// What is to be written in `late.csv`, if anything. For somebody on the roster, that is only more needs.
    fn row<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        whole: &'a Loaded,
        [id, name]: [&'a str; 2],
        known: Option<usize>,
    ) -> Result<Option<Values<'a>>, Error> {
        let given = self.columns.iter().flatten().map(|(column, value)| (column.as_str(), value.trim()));
        let mut given: Values = given.filter(|(_, value)| self.replaces.is_some() || !value.is_empty()).collect();
        let about_needs = || whole.roles.of_seat_needs().map(|column| (column, whole.event.columns[column].as_str()));
        let identity = match known.map(|known| (known >= snapshot.loaded.first_late, &snapshot.event().people[known])) {
            Some((_, old)) if self.replaces.is_some() => [id, if name.is_empty() { &old.name } else { name }],
            Some((is_late, old)) => {
                given.retain(|(title, _)| is_late || about_needs().any(|(_, own)| key(own) == key(title)));
                if given.is_empty() {
                    return Ok(None);
                }
                [old.id.as_str(), if is_late { &old.name } else { "" }]
            }
            None => match whole.ids().find(id).map(|row| &whole.event.people[row]) {
                // Somebody from another sitting keeps their name and their needs.
                Some(other) => {
                    require_name(other, name)?;
                    for (column, title) in about_needs().filter(|&(column, _)| !other.fields[column].is_empty()) {
                        if given.iter().all(|(given, _)| key(given) != key(title)) {
                            given.push((title, &other.fields[column]));
                        }
                    }
                    [&*other.id, &other.name]
                }
                None => [id, name],
            },
        };
        Ok(Some(["id", "name"].into_iter().zip(identity).chain(given).collect()))
    }
}

fn require_name(known: &Person, name: &str) -> Result<(), Error> {
    if could_be_one_person(&known.name, name) { Ok(()) } else { Err(taken_by(known)) }
}

/// It names no course and no end, since the door link gets it too.
fn at_once(id: &str, period: &Period, sitting: Option<&str>) -> Error {
    let is_here = |own: &&Conflict| {
        own.id == id && own.sittings.iter().any(|name| sitting.is_some_and(|own| key(own) == key(name)))
    };
    let sittings = period.week.conflicts.iter().filter(is_here).flat_map(|own| &own.sittings);
    let sittings = list(sittings.collect::<BTreeSet<_>>(), 4);
    Code::Conflict
        .error(format!("The id {} would be in two exams at once, in {sittings}. Fetch the organiser.", quoted(id)))
}

fn keeps_seat(DeskRow { room, seat, .. }: &DeskRow) -> Error {
    Code::NoSeat.error(format!("No other seat suits, so they keep {room} {seat}.\n{NO_SEAT_ADVICE}"))
}

fn taken_by(owner: &Person) -> Error {
    Code::IdTaken.error(format!("That id belongs to {}.", owner.called()))
}
