//! Each day of a week as a timeline of its rooms, with the week's questions and conflicts.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::plan::repeats;
use super::state::{Choice, Schedule, Snapshot, Workspace};
use crate::draw::pages::{PackFile, week};
use crate::error::{Diagnostic, Error};
use crate::event::{Moment, Person, Span, hour_of};
use crate::formats::week::{Conflict, Sitting};
use crate::message::Message;
use crate::text::{count, list};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Timeline {
    days: Vec<Day>,
    questions: Vec<Diagnostic>,
    /// In words.
    conflicts: Vec<String>,
    /// Who meets again, once every round has a plan.
    repeats: Option<Message>,
    /// Of the pack for all sittings together.
    files: Vec<PackFile>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Day {
    title: String,
    sittings: Vec<Bar>,
    /// Those that are in use or closed at some time of it, each after its name.
    rooms: Vec<(String, Vec<Bar>)>,
}

/// Its times are in minutes after the day's midnight.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Bar {
    /// Its place among the day's sittings; none for a room that is closed.
    sitting: Option<usize>,
    name: String,
    start: i64,
    /// When the exams end for those who have no extra time.
    usual_end: i64,
    /// When the last seat is free.
    end: i64,
    label: String,
    says: String,
}

impl Workspace {
    pub fn timeline(&self) -> Result<Timeline, Error> {
        let schedule = self.schedule(Choice::All, None)?;
        let week = &schedule.reading.period.week;
        let mut by_day: BTreeMap<Moment, Vec<usize>> = BTreeMap::new();
        for (index, held) in week.sittings.iter().map(Sitting::held).enumerate() {
            if let Some(held) = held {
                by_day.entry(held.start.start_of_day()).or_default().push(index);
            }
        }
        let planned: Option<Vec<&Snapshot>> =
            schedule.sittings.iter().map(|own| own.snapshot.as_ref().ok().filter(|own| own.plan().is_ok())).collect();
        Ok(Timeline {
            files: week::contents(schedule.event()),
            repeats: planned.and_then(|rounds| Some(repeats(&rounds)?.sentence())),
            days: by_day.into_iter().map(|(midnight, sittings)| Day::of(&schedule, midnight, &sittings)).collect(),
            questions: schedule.require_answers().err().map(|open| open.diagnostics).unwrap_or_default(),
            conflicts: week.known_conflicts().iter().map(Conflict::in_words).collect(),
        })
    }
}

impl Day {
    fn of(schedule: &Schedule, midnight: Moment, sittings: &[usize]) -> Self {
        let (week, whole) = (&schedule.reading.period.week, schedule.event());
        let (mut all, mut rooms): (_, Vec<Vec<Bar>>) = (Vec::new(), whole.rooms.iter().map(|_| Vec::new()).collect());
        for (turn, &index) in sittings.iter().enumerate() {
            let (sitting, mut by_room) = (&week.sittings[index], BTreeMap::<usize, Vec<&Person>>::new());
            let bar = |people: &[&Person]| Bar::of(midnight, turn, &sitting.name.text, people);
            all.extend(bar(&sitting.rows.iter().map(|&row| &whole.people[row]).collect::<Vec<_>>()));
            let Ok(snapshot) = &schedule.sittings[index].snapshot else { continue };
            for (person, own) in snapshot.event().people.iter().enumerate() {
                snapshot
                    .place_of(person)
                    .into_iter()
                    .for_each(|place| by_room.entry(place.room).or_default().push(own));
            }
            for (room, people) in by_room {
                rooms[room].extend(bar(&people));
            }
        }
        let day = Span { start: midnight, end: midnight.end_of_day() };
        for (bars, closures) in rooms.iter_mut().zip(&week.closures) {
            bars.extend(
                closures.iter().filter(|closure| closure.overlaps(day)).map(|&closure| Bar::closed(midnight, closure)),
            );
        }
        let title = week.sittings[sittings[0]].slot.as_ref().map(|slot| slot.day.clone()).unwrap_or_default();
        let rooms = whole.rooms.iter().map(|venue| venue.name.clone()).zip(rooms).filter(|(_, bars)| !bars.is_empty());
        Self { title, sittings: all, rooms: rooms.collect() }
    }
}

impl Bar {
    fn of(midnight: Moment, turn: usize, name: &str, people: &[&Person]) -> Option<Self> {
        let stays = || people.iter().filter_map(|person| person.stay.as_deref());
        let held = stays().filter_map(|stay| stay.hold).reduce(Span::hull)?;
        let usual = stays().filter_map(|stay| Some(stay.exams[0].times?.usual)).reduce(Span::hull);
        let courses: BTreeSet<&str> =
            stays().map(|stay| stay.exams[0].course.as_str()).filter(|course| !course.is_empty()).collect();
        let hours = usual.map_or(format!("from {}", hour_of(held.start)), |usual| usual.to_string());
        let free = usual
            .filter(|usual| usual.end < held.end)
            .map(|_| format!("the last seat is free at {}", hour_of(held.end)));
        let label = format!("{hours}, {}", count(people.len(), "person"));
        let parts = [name.to_owned(), label.clone(), list(courses, 8)].into_iter().filter(|part| !part.is_empty());
        let [start, usual_end, end] =
            [held.start, usual.unwrap_or(held).end, held.end].map(|own| midnight.duration_until(own).as_mins());
        Some(Self {
            sitting: Some(turn),
            name: name.to_owned(),
            start,
            usual_end,
            end,
            label,
            says: parts.chain(free).collect::<Vec<_>>().join("; "),
        })
    }

    fn closed(midnight: Moment, closure: Span) -> Self {
        let [start, end] = [closure.start, closure.end].map(|own| midnight.duration_until(own).as_mins());
        let label = if end - start >= 24 * 60 { "Closed all day".to_owned() } else { format!("Closed {closure}") };
        Self { sitting: None, name: String::new(), start, usual_end: end, end, says: label.clone(), label }
    }
}
