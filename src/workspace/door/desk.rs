//! What a door desk needs to know.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::event::{Entry, Event, Field};
use crate::formats::roster::EXTRA_TIME;
use crate::text::list;
use crate::text::names::could_be_one_person;
use crate::workspace::log::{Action, Present};
use crate::workspace::state::{Snapshot, Workspace};

/// Somebody as a desk shows them. The room and seat are empty if they have none.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeskRow {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) room: String,
    pub(super) seat: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) paper: Option<String>,
    pub(super) present: bool,
    /// The name under which this id was checked in, if that seems to be somebody else's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) came_as: Option<String>,
    /// On one line. They are for the organiser, and not for the door link.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub notes: Option<String>,
}

impl DeskRow {
    fn of_leaver(who: &Entry) -> Self {
        let [id, name, room, seat] = [&who.id, &who.name, &who.room, &who.seat].map(Field::to_string);
        Self { id, name, room, seat, paper: None, present: true, came_as: None, notes: None }
    }

    pub(super) fn entry(&self) -> Entry {
        let [id, name, room, seat] = [&self.id, &self.name, &self.room, &self.seat].map(Field::new);
        Entry { room, seat, id, name, paper: self.paper.as_deref().unwrap_or_default().into(), others: Vec::new() }
    }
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
    id: String,
    title: String,
    people: Vec<DeskRow>,
    /// Ids.
    latecomers: Vec<String>,
    questions: Vec<Question>,
    /// The people of the other sittings alone.
    others: Vec<Elsewhere>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Elsewhere {
    id: String,
    name: String,
    /// In words.
    sittings: String,
}

/// A column that matters to a latecomer's seat, with the values that it is known to take.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Question {
    column: String,
    kind: QuestionKind,
    values: Vec<String>,
}

#[derive(Serialize, Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum QuestionKind {
    /// One value, which may be a new one.
    Group,
    /// Any of the values.
    Tags,
    Flag,
}

impl News {
    pub fn rows(&mut self) -> impl Iterator<Item = &mut DeskRow> {
        self.event.iter_mut().flat_map(|event| &mut event.people)
    }
}

impl Workspace {
    /// Everyone, in the order of seats; nobody in an empty folder.
    pub fn desk_rows(&self) -> Result<Vec<DeskRow>, Error> {
        if !self.folder.has_settings() {
            return Ok(Vec::new());
        }
        let (snapshot, present) = self.latest_with_present()?;
        Ok(snapshot.desk_rows(&present))
    }

    /// What has changed since a desk last asked.
    pub fn news(&self, known: &Seen) -> Result<News, Error> {
        let mut session = self.session();
        let (snapshot, trouble) = (session.latest()?, session.has_trouble());
        let log = session.log(&snapshot)?;
        let (serial, entry) = log.as_ref().map_or((0, 0), |log| (log.serial, log.last_entry));
        let seen = Seen { version: snapshot.version ^ serial, entry };
        if known.version == seen.version && known.entry <= seen.entry {
            let entries = log.map_or(Ok(Vec::new()), |log| log.entries_after(known.entry))?.into_iter();
            let changes =
                entries.map(|entry| CheckInChange { id: entry.who.id.into(), present: entry.action != Action::Undo });
            return Ok(News { seen, trouble, changes: Some(changes.collect()), event: None });
        }
        let present = log.map(|log| log.present.clone()).unwrap_or_default();
        drop(session);
        let event = DeskEvent {
            id: self.folder.id(),
            title: snapshot.event().title.clone(),
            people: snapshot.desk_rows(&present),
            latecomers: snapshot.event().people[snapshot.loaded.first_late..]
                .iter()
                .map(|late| late.id.to_string())
                .collect(),
            questions: snapshot.questions(),
            others: snapshot.elsewhere(),
        };
        Ok(News { seen, trouble, changes: None, event: Some(event) })
    }

    pub(super) fn latest_with_present(&self) -> Result<(Snapshot, Present), Error> {
        let mut session = self.session();
        let snapshot = session.latest()?;
        session.present(&snapshot).map(|present| (snapshot, present))
    }
}

impl Snapshot {
    pub fn desk_row(&self, person: usize, present: &Present) -> DeskRow {
        let entry = self.event().entry(person, self.place_of(person));
        DeskRow {
            notes: Some(self.event().people[person].requests().notes.join("; ")).filter(|notes| !notes.is_empty()),
            present: present.contains_key(&entry.id),
            came_as: present
                .get(&entry.id)
                .map(|attendee| &attendee.who.name)
                .filter(|name| !could_be_one_person(name, &entry.name))
                .map(Field::to_string),
            paper: self.paper_of(person).map(str::to_owned),
            id: entry.id.into(),
            name: entry.name.into(),
            room: entry.room.into(),
            seat: entry.seat.into(),
        }
    }

    /// Somebody who came, and has since been taken off the roster, still has a row.
    pub(super) fn leaver(&self, id: &str, present: &Present) -> Option<DeskRow> {
        let who = &present.get(id.trim())?.who;
        self.loaded.find_exactly(&who.id).is_none().then(|| DeskRow::of_leaver(who))
    }

    pub(super) fn row_of(&self, id: &str, present: &Present) -> Result<DeskRow, Error> {
        self.leaver(id, present).map_or_else(|| Ok(self.desk_row(self.find(id)?, present)), Ok)
    }

    pub(super) fn desk_rows(&self, present: &Present) -> Vec<DeskRow> {
        let order = match self.seated() {
            Ok(plan) => Event::in_seat_order(&plan.seating),
            Err(_) => (0..self.event().people.len()).collect(),
        };
        let mut leavers: Vec<&Entry> = present
            .values()
            .map(|attendee| &attendee.who)
            .filter(|who| self.loaded.find_exactly(&who.id).is_none())
            .collect();
        leavers.sort_by_key(|who| &who.id);
        order
            .into_iter()
            .map(|person| self.desk_row(person, present))
            .chain(leavers.into_iter().map(DeskRow::of_leaver))
            .collect()
    }

    fn elsewhere(&self) -> Vec<Elsewhere> {
        let period = &self.reading.period;
        let other = |own: Vec<(usize, usize)>| {
            let person = &period.whole.event.people[period.week.sittings[own[0].0].rows[own[0].1]];
            self.loaded.find_exactly(&person.id).is_none().then(|| Elsewhere {
                id: person.id.to_string(),
                name: person.name.to_string(),
                sittings: list(own.iter().map(|&(sitting, _)| &period.week.sittings[sitting].name.text), 8),
            })
        };
        if period.week.sittings.is_empty() {
            Vec::new()
        } else {
            period.enrolments().into_iter().filter_map(other).collect()
        }
    }

    /// They list only needs that some seat can meet, so they say nothing of what anybody has.
    fn questions(&self) -> Vec<Question> {
        let (event, roles, tags) = (self.event(), &self.loaded.roles, self.event().seat_tags());
        let question = |column: usize, kind, values: BTreeSet<&str>| Question {
            column: event.columns[column].clone(),
            kind,
            values: values.into_iter().filter(|value| !value.is_empty()).map(str::to_owned).collect(),
        };
        let is_private = |column: usize| roles.of_needs_and_notes().any(|own| own == column);
        let groups = event.shown_groupings().into_iter().filter(|by| !is_private(by.column));
        let groups =
            groups.map(|by| question(by.column, QuestionKind::Group, by.values.iter().map(String::as_str).collect()));
        // Extra time needs an amount, so a latecomer's is offered with one.
        let amounts =
            if event.has_lengths() { self.reading.settings.extra_time_needs(&event.rooms) } else { Vec::new() };
        let needs =
            tags.iter().copied().filter(|&tag| amounts.is_empty() || tag != EXTRA_TIME).chain(amounts.iter().copied());
        let lists = roles
            .needs
            .iter()
            .find(|column| !roles.notes.contains(column))
            .map(|&column| (column, needs.collect::<BTreeSet<_>>()))
            .into_iter()
            .chain(roles.avoid.first().map(|&column| (column, tags.clone())))
            .filter(|(_, values)| !values.is_empty());
        let flags =
            roles.flags.iter().filter(|(need, _)| tags.contains(&*self.reading.settings.tag_of(&event.rooms, need)));
        // The course says how long a latecomer stays.
        let is_asked =
            |column: &usize| event.is_hidden(*column) || event.groupings().iter().any(|by| by.column == *column);
        let course = roles.course.filter(|column| !is_asked(column)).map(|column| {
            question(
                column,
                QuestionKind::Group,
                event.people.iter().map(|person| person.fields[column].as_str()).collect(),
            )
        });
        let is_own = |column: &usize| {
            !is_asked(column)
                && !is_private(*column)
                && !roles.id.iter().chain(&roles.name).chain(&roles.course).any(|own| own == column)
        };
        let number = event.order().map(|order| order.by).filter(is_own);
        course
            .into_iter()
            .chain(number.map(|column| question(column, QuestionKind::Group, BTreeSet::new())))
            .chain(groups)
            .chain(lists.map(|(column, values)| question(column, QuestionKind::Tags, values)))
            .chain(flags.map(|&(_, column)| question(column, QuestionKind::Flag, ["yes", "no"].into())))
            .collect()
    }
}
