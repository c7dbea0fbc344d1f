//! Who invigilates where. It stands above seating, and reads only finished plans.

mod changes;
mod check;
mod exchange;
mod flow;
mod model;
mod search;
mod shortage;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;

pub use summary::{Staffed, Summary};

use crate::event::{Away, Event, Invigilator, Person, Place, Span, Staffing, hour_of};

/// Those of one event.
pub const MAX_DUTIES: usize = 20_000;

/// A sitting that has a plan.
pub struct Seated<'a> {
    /// Empty for an event that has no sittings.
    pub name: &'a str,
    pub event: &'a Event,
    pub seating: &'a [Option<Place>],
    /// Where it has no start, any day or part of a day that it is on.
    pub day: Option<Span>,
    /// Whether anybody has checked in.
    pub has_begun: bool,
}

/// A room that is in use in one sitting.
#[derive(Clone)]
pub struct Post {
    pub sitting: usize,
    pub room: usize,
    pub people: usize,
    pub needed: usize,
    pub time: Time,
    pub has_begun: bool,
}

#[derive(Clone, Copy)]
pub enum Time {
    /// From the start until the room's last person ends.
    Hours(Span),
    /// The same where no length is given, so that the end is assumed.
    From(Span),
    /// It overlaps no other sitting.
    Untimed { day: Option<Span> },
}

/// What is to be staffed, and by whom.
pub struct Demand {
    pub staff: Arc<[Invigilator]>,
    /// In the order of sittings, and then of rooms.
    pub posts: Vec<Post>,
    pub sittings: Vec<String>,
    /// For each sitting that has a start, in words.
    pub days: Vec<String>,
    pub rooms: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duty {
    pub post: usize,
    pub person: usize,
}

/// A duty as `rota.csv` has it.
#[derive(Clone, Serialize)]
pub struct Line {
    pub sitting: String,
    pub room: String,
    pub id: String,
    pub name: String,
}

#[derive(Clone, Default)]
pub struct Rota {
    /// Sorted.
    pub duties: Vec<Duty>,
    /// The lines that name no post, or nobody of the staff.
    pub strays: Vec<Line>,
}

impl Post {
    pub fn span(&self) -> Option<Span> {
        if let Time::Hours(span) | Time::From(span) = self.time { Some(span) } else { None }
    }

    /// Empty if it has no start.
    pub fn hours(&self) -> String {
        match self.time {
            Time::Hours(span) => span.to_string(),
            Time::From(span) => format!("from {}", hour_of(span.start)),
            Time::Untimed { .. } => String::new(),
        }
    }

    pub fn is_missed_by(&self, person: &Invigilator) -> bool {
        let own = if let Time::Untimed { day } = self.time { day } else { self.span() };
        person.away.iter().any(|&away| match away {
            Away::Always => true,
            Away::Sitting(sitting) => sitting == self.sitting,
            Away::During(span) => own.is_some_and(|own| own.overlaps(span)),
        })
    }
}

impl Seated<'_> {
    fn posts(&self, sitting: usize, staffing: Staffing) -> impl Iterator<Item = Post> {
        let mut by_room: Vec<Vec<&Person>> = vec![Vec::new(); self.event.rooms.len()];
        for (person, place) in self.event.people.iter().zip(self.seating) {
            if let Some(place) = place {
                by_room[place.room].push(person);
            }
        }
        by_room.into_iter().enumerate().filter(|(_, people)| !people.is_empty()).map(move |(room, people)| {
            let span = people.iter().filter_map(|person| person.stay.as_ref()?.in_room()).reduce(Span::hull);
            let has_end = people.iter().flat_map(|person| person.exams()).all(|exam| exam.times.is_some());
            let time = span.map_or(Time::Untimed { day: self.day }, if has_end { Time::Hours } else { Time::From });
            Post {
                sitting,
                room,
                people: people.len(),
                needed: staffing.needed(people.len()),
                time,
                has_begun: self.has_begun,
            }
        })
    }
}

impl Demand {
    pub fn new(sittings: &[Seated], staffing: Staffing, staff: Arc<[Invigilator]>) -> Self {
        let rooms = sittings.first().into_iter().flat_map(|own| &own.event.rooms);
        Self {
            staff,
            posts: sittings.iter().enumerate().flat_map(|(index, own)| own.posts(index, staffing)).collect(),
            sittings: sittings.iter().map(|own| own.name.to_owned()).collect(),
            days: sittings
                .iter()
                .map(|own| own.event.slot.as_ref().map(|slot| slot.day.clone()).unwrap_or_default())
                .collect(),
            rooms: rooms.map(|venue| venue.name.clone()).collect(),
        }
    }

    pub fn needed(&self) -> usize {
        self.posts.iter().map(|post| post.needed).sum()
    }

    pub fn find_post(&self, sitting: usize, room: usize) -> Option<usize> {
        self.posts.binary_search_by_key(&(sitting, room), |post| (post.sitting, post.room)).ok()
    }

    pub fn line(&self, Duty { post, person }: Duty) -> Line {
        let (post, Invigilator { id, name, .. }) = (&self.posts[post], &self.staff[person]);
        let (sitting, room) = (self.sittings[post.sitting].clone(), self.rooms[post.room].clone());
        Line { sitting, room, id: id.clone(), name: name.clone() }
    }

    /// For messages.
    pub fn describe(&self, post: usize) -> String {
        place_in_words(&self.sittings[self.posts[post].sitting], &self.rooms[self.posts[post].room])
    }
}

fn place_in_words(sitting: &str, room: &str) -> String {
    if sitting.is_empty() { room.to_owned() } else { format!("{sitting}, {room}") }
}

impl Rota {
    pub fn of(mut duties: Vec<Duty>) -> Self {
        duties.sort_unstable();
        Self { duties, strays: Vec::new() }
    }

    pub fn at(&self, post: usize) -> &[Duty] {
        let before = |post: usize| self.duties.partition_point(|duty| duty.post < post);
        &self.duties[before(post)..before(post + 1)]
    }

    /// For each of the staff, their posts.
    pub fn by_person(&self, demand: &Demand) -> Vec<Vec<usize>> {
        let mut posts = vec![Vec::new(); demand.staff.len()];
        self.duties.iter().for_each(|duty| posts[duty.person].push(duty.post));
        posts
    }

    pub fn open_at(&self, demand: &Demand, post: usize) -> usize {
        demand.posts[post].needed.saturating_sub(self.at(post).len())
    }

    /// The duties that nobody has.
    pub fn unstaffed(&self, demand: &Demand) -> usize {
        (0..demand.posts.len()).map(|post| self.open_at(demand, post)).sum()
    }
}
