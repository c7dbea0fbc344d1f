//! Check-ins, and what a door desk needs to know.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::attendance::Present;
use super::session::Workspace;
use super::snapshot::Snapshot;
use crate::error::Error;
use crate::event::Event;
use crate::formats::table::Csv;

/// Somebody as a desk shows them. The room and seat are empty if they have none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeskRow {
    id: String,
    name: String,
    room: String,
    seat: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    paper: Option<String>,
    present: bool,
    /// For the staff, on one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    notes: Option<String>,
}

/// How far a desk's knowledge goes.
#[derive(Serialize, Deserialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Seen {
    /// Of the event's files.
    version: u64,
    /// Of the check-in log.
    entry: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct News {
    #[serde(flatten)]
    seen: Seen,
    /// Whether a file cannot be read, so that this is from the last good reading.
    trouble: bool,
    /// Later check-ins, if the files are as they were...
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<CheckInChange>>,
    /// ...or else everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<DeskEvent>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CheckInChange {
    id: String,
    present: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DeskEvent {
    title: String,
    people: Vec<DeskRow>,
    questions: Vec<Question>,
}

/// A column that matters to a latecomer's seat, with the values that it is known to take.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Question {
    column: String,
    values: Vec<String>,
}

impl Workspace {
    /// Once it returns, the check-in is on the disk. Twice is harmless.
    pub fn check_in(&self, id: &str) -> Result<DeskRow, Error> {
        self.record(id, true)
    }

    pub fn undo_check_in(&self, id: &str) -> Result<DeskRow, Error> {
        self.record(id, false)
    }

    fn record(&self, id: &str, present: bool) -> Result<DeskRow, Error> {
        let mut session = self.session();
        let snapshot = session.latest()?;
        let person = snapshot.find(id)?;
        session.log()?.record(&snapshot.event().entry(person, snapshot.place_of(person)), present)?;
        // A repair may have been saved while this waited its turn at the log.
        let snapshot = session.latest()?;
        Ok(snapshot.desk_row(snapshot.find(id)?, &session.log()?.present))
    }

    pub fn present(&self) -> Result<Present, Error> {
        self.session().present()
    }

    /// Everyone, in the order of seats; nobody in an empty folder.
    pub fn desk_rows(&self) -> Result<Vec<DeskRow>, Error> {
        if !self.folder.settings.exists() {
            return Ok(Vec::new());
        }
        let (snapshot, present) = self.latest_with_present()?;
        Ok(snapshot.desk_rows(&present))
    }

    /// What has changed since a desk last asked.
    pub fn news(&self, known: &Seen) -> Result<News, Error> {
        let mut session = self.session();
        let (snapshot, trouble) = (session.latest()?, session.has_trouble());
        let log = session.log()?;
        let seen = Seen { version: snapshot.version, entry: log.last_entry };
        if known.version == seen.version && known.entry <= seen.entry {
            let entries = log.entries_after(known.entry)?.into_iter();
            let changes = entries.map(|entry| CheckInChange { id: entry.id, present: entry.present }).collect();
            return Ok(News { seen, trouble, changes: Some(changes), event: None });
        }
        let present = log.present.clone();
        drop(session);
        let (title, people) = (snapshot.event().title.clone(), snapshot.desk_rows(&present));
        Ok(News {
            seen,
            trouble,
            changes: None,
            event: Some(DeskEvent { title, people, questions: snapshot.questions() }),
        })
    }

    pub fn attendance_csv(&self) -> Result<Vec<u8>, Error> {
        let ((snapshot, mut present), mut csv) = (self.latest_with_present()?, Csv::for_file());
        csv.row(["room", "seat", "id", "name", "checked_in_at"]);
        for row in snapshot.desk_rows(&present) {
            csv.row([&*row.room, &row.seat, &row.id, &row.name, &present.remove(&row.id).unwrap_or_default()]);
        }
        // Somebody who came, and has since been taken off the roster, still came.
        for (id, at) in present.iter().collect::<BTreeSet<_>>() {
            let last = self.session().log()?.seats.get(id).cloned().unwrap_or_default();
            csv.row([&*last.room, &last.seat, id, "", at]);
        }
        Ok(csv.into_bytes())
    }

    fn latest_with_present(&self) -> Result<(Snapshot, Present), Error> {
        let mut session = self.session();
        Ok((session.latest()?, session.present()?))
    }
}

impl Snapshot {
    pub fn desk_row(&self, person: usize, present: &Present) -> DeskRow {
        let entry = self.event().entry(person, self.place_of(person));
        DeskRow {
            notes: Some(self.event().people[person].notes.join("; ")).filter(|notes| !notes.is_empty()),
            present: present.contains_key(&entry.id),
            paper: self.paper_of(person).map(str::to_owned),
            id: entry.id,
            name: entry.name,
            room: entry.room,
            seat: entry.seat,
        }
    }

    fn desk_rows(&self, present: &Present) -> Vec<DeskRow> {
        let order = match self.plan() {
            Ok(plan) => Event::in_seat_order(&plan.seating),
            Err(_) => (0..self.event().people.len()).collect(),
        };
        order.into_iter().map(|person| self.desk_row(person, present)).collect()
    }

    fn questions(&self) -> Vec<Question> {
        let (event, roles) = (self.event(), &self.loaded.roles);
        let question = |column: usize, values: BTreeSet<&str>| Question {
            column: event.columns[column].clone(),
            values: values.into_iter().filter(|value| !value.is_empty()).map(str::to_owned).collect(),
        };
        let groups =
            event.groupings().into_iter().map(|by| question(by.column, by.values.iter().map(String::as_str).collect()));
        let needs = roles.needs.first().map(|&column| question(column, event.seat_tags()));
        let avoid = roles.avoid.first().map(|&column| question(column, event.seat_tags()));
        groups
            .chain(needs)
            .chain(avoid)
            .chain(roles.flags.iter().map(|&(_, column)| question(column, ["yes", "no"].into())))
            .collect()
    }
}
