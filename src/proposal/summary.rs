//! What a new plan comes to, and how it differs from the old one.

use serde::{Deserialize, Serialize};

use super::aims::Aims;
use super::cures::TriedCure;
use super::request::Seated;
use crate::event::{Entry, Event, Occupant, Person, Plan};
use crate::message::{Message, message};
use crate::solve::Verdict;
use crate::text::count;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub status: Verdict,
    pub people: usize,
    pub seated: usize,
    pub walk: u64,
    pub lower_bound: u64,
    #[serde(flatten)]
    pub aims: Aims,
    /// A sentence on the aims in which a better plan may exist.
    pub unproved: Option<Message>,
    /// People who had a seat before and have another now.
    pub moved: Vec<Change>,
    /// No repair that seats everyone moves fewer.
    pub moves_at_least: usize,
    /// Rooms that the old plan had under another name. Their people have not moved.
    pub renamed: Vec<Rename>,
    pub reasons: Vec<Message>,
    pub cures: Vec<TriedCure>,
    /// The people who have two exams at once. If there are any, the first reason is about them.
    #[serde(skip)]
    pub in_conflict: usize,
    /// In a repair, people who had no seat before.
    pub joined: Vec<Change>,
    pub left: Vec<Change>,
    pub unseated: Vec<Change>,
    pub rooms: Vec<RoomUse>,
    pub cut_short: bool,
    /// Whether the plan differs from the old one, or there was none.
    pub changed: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Change {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Whereabouts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Whereabouts>,
    #[serde(skip)]
    pub name: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Whereabouts {
    pub room: String,
    pub seat: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomUse {
    pub name: String,
    pub people: usize,
    pub seats: usize,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rename {
    pub from: String,
    pub to: String,
}

/// A summary as programs get it.
#[derive(Serialize)]
pub struct WithSeats<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    /// Everyone who has a seat, in the roster's order.
    seats: Vec<Assignment<'a>>,
}

#[derive(Serialize)]
struct Assignment<'a> {
    id: &'a str,
    room: &'a str,
    seat: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    paper: &'a str,
}

impl Change {
    pub fn new(who: &Entry, from: Option<&Entry>, to: Option<&Entry>) -> Self {
        let place = |entry: Option<&Entry>| {
            entry
                .filter(|entry| entry.has_seat())
                .map(|entry| Whereabouts { room: entry.room.to_string(), seat: entry.seat.to_string() })
        };
        Self { id: who.id.to_string(), name: who.name.to_string(), from: place(from), to: place(to) }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let places: Vec<String> =
            self.from.iter().chain(&self.to).map(|place| format!("{} {}", place.room, place.seat)).collect();
        formatter.write_str(&crate::text::called(&self.name, &self.id))?;
        if places.is_empty() { Ok(()) } else { write!(formatter, ": {}", places.join(" → ")) }
    }
}

fn room_uses(event: &Event, plan: &Plan) -> Vec<RoomUse> {
    let mut rooms: Vec<RoomUse> = event
        .rooms
        .iter()
        .map(|venue| RoomUse { name: venue.name.clone(), people: 0, seats: venue.usable().count() })
        .collect();
    plan.seating.iter().flatten().for_each(|place| rooms[place.room].people += 1);
    rooms.into_iter().zip(&event.rooms).filter(|(_, venue)| !venue.is_closed).map(|(room, _)| room).collect()
}

/// The people whose seats are gone, broken or blocked.
fn seats_lost(event: &Event, old: &Plan) -> usize {
    let places = old.entries.iter().zip(&old.seating).filter(|(entry, _)| entry.as_ref().is_some_and(Entry::has_seat));
    places.filter(|(_, place)| !place.is_some_and(|place| event.rooms[place.room].is_usable(place.seat))).count()
}

impl Summary {
    pub fn with_seats<'a>(&'a self, entries: impl Iterator<Item = &'a Entry>) -> WithSeats<'a> {
        let seated = entries.filter(|entry| entry.has_seat());
        let seats = seated.map(|Entry { id, room, seat, paper, .. }| Assignment { id, room, seat, paper });
        WithSeats { summary: self, seats: seats.collect() }
    }

    /// The people who have two exams at once go before all other reasons.
    pub(super) fn with_conflicts(mut self, people: &[&Person]) -> Self {
        let each = people.iter().filter_map(|person| Some(format!("{} has {}", person.called(), person.conflict()?)));
        if !people.is_empty() {
            let (many, have) = (count(people.len(), "person"), if people.len() == 1 { "has" } else { "have" });
            let first = each.take(3).collect::<Vec<_>>().join("; ");
            self.reasons.insert(
                0,
                message!(
                    "{many} {have} two exams at once{} {first}.",
                    if people.len() > 3 { ". The first:" } else { ":" }
                ),
            );
            (self.status, self.in_conflict) = (Verdict::Impossible, people.len());
        }
        self
    }

    pub(super) fn new(event: &Event, old: Option<&Plan>, new: &Plan, seated: &Seated, others: &[Occupant]) -> Self {
        let (solution, reasons) = (&seated.solution, seated.reasons.clone());
        let mut summary = Self {
            status: solution.verdict,
            people: event.people.len(),
            seated: new.seating.iter().flatten().count(),
            walk: event.total_walk(&new.seating),
            lower_bound: solution.lower_bound,
            aims: Aims::new(event, new, others, true),
            unproved: None,
            moved: Vec::new(),
            moves_at_least: solution.moves_at_least + old.map_or(0, |old| seats_lost(event, old)),
            renamed: Vec::new(),
            reasons,
            cures: Vec::new(),
            in_conflict: 0,
            joined: Vec::new(),
            left: old
                .iter()
                .flat_map(|old| &old.strangers)
                .map(|entry| Change::new(entry, Some(entry), None))
                .collect(),
            unseated: Vec::new(),
            rooms: room_uses(event, new),
            cut_short: solution.cut_short,
            changed: old.is_none_or(|old| !old.strangers.is_empty() || !old.repeats.is_empty()),
        };
        if summary.seated == summary.people && !solution.is_best {
            summary.unproved = summary.aims.unproved(event, &new.seating);
        }
        let has_moved = |person: usize| old.is_some_and(|old| old.seating[person] != new.seating[person]);
        let ended = old.iter().flat_map(|old| old.exceptions(event));
        let ended = ended.filter(|own| own.holders.iter().any(|&(person, _)| has_moved(person)));
        summary.aims.sentences.extend(ended.map(|own| message!("This ends an exception: {}.", own.breach.message)));
        for (person, now) in
            new.entries.iter().enumerate().filter_map(|(person, entry)| Some((person, entry.as_ref()?)))
        {
            let before = old.and_then(|old| old.entries[person].as_ref());
            let had_seat = before.is_some_and(Entry::has_seat);
            let is_same = old.is_some_and(|old| old.seating[person] == new.seating[person])
                && before.is_some()
                && had_seat == now.has_seat();
            summary.changed |= !is_same
                || before.is_some_and(|before| {
                    event.find_paper(&before.paper) != event.find_paper(&now.paper)
                        || (!before.name.is_empty() && before.name != now.name)
                });
            let list = match (now.has_seat(), had_seat) {
                (false, _) => &mut summary.unseated,
                _ if is_same || old.is_none() => continue,
                (true, true) => &mut summary.moved,
                (true, false) => &mut summary.joined,
            };
            list.push(Change::new(now, before, Some(now)));
        }
        summary
    }
}
