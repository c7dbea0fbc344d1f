//! An event as far as other sittings and closed rooms leave it.
//!
//! The planner has no clock. A seat that nobody could have becomes a blocked one, and a seat that only those who leave
//! early could have gets a tag that the others avoid.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::leavers::spaced_from;
use crate::event::{Event, Moment, Occupant, Person, Place, Rule, Span, Stay, hour_of};

/// What an event's people must keep clear of.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    pub others: &'a [Occupant],
    /// Rooms that are left to other sittings, each with a time.
    pub closures: &'a [(usize, Span)],
}

/// Seats that cannot be had by whoever is there at some time.
#[derive(Default)]
struct Obstacle {
    rooms: BTreeSet<usize>,
    places: Vec<Place>,
}

/// Which of somebody's times an obstacle is about. A closed room can have its changeover later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Against {
    Hold(Span),
    Exam(Span),
}

impl<'a> Surroundings<'a> {
    pub fn of(others: &'a [Occupant]) -> Self {
        Self { others, closures: &[] }
    }

    /// Those who are `staying` keep their seats, whatever is in the way. `old` has the seats that the others would
    /// rather keep.
    pub fn narrow<'e>(
        self,
        event: &'e Event,
        staying: &[Option<Place>],
        old: Option<&[Option<Place>]>,
    ) -> Cow<'e, Event> {
        let movers: Vec<usize> = (0..staying.len()).filter(|&person| staying[person].is_none()).collect();
        self.narrow_for(event, &movers, staying, old)
    }

    /// The same where only the `movers` are to get a seat.
    pub fn narrow_for<'e>(
        self,
        event: &'e Event,
        movers: &[usize],
        staying: &[Option<Place>],
        old: Option<&[Option<Place>]>,
    ) -> Cow<'e, Event> {
        let (mut narrowed, obstacles) = (Cow::Borrowed(event), self.obstacles(event));
        if obstacles.is_empty() {
            return narrowed;
        }
        let mut by_obstacles: BTreeMap<Vec<Against>, Vec<usize>> = BTreeMap::new();
        for &person in movers {
            let stay = event.people[person].stay.as_deref();
            let (hold, exam) = (stay.and_then(|stay| stay.hold), stay.and_then(Stay::in_room));
            let is_met = |against: &Against| match *against {
                Against::Hold(span) => hold.is_some_and(|own| own.overlaps(span)),
                Against::Exam(span) => exam.is_some_and(|own| own.overlaps(span)),
            };
            by_obstacles.entry(obstacles.keys().copied().filter(is_met).collect()).or_default().push(person);
        }
        let is_for_all = |against: &Against| !movers.is_empty() && by_obstacles.keys().all(|met| met.contains(against));
        let spared: FxHashSet<Place> = staying.iter().flatten().copied().collect();
        for (_, obstacle) in obstacles.iter().filter(|(against, _)| is_for_all(against)) {
            obstacle.block(narrowed.to_mut(), &spared);
        }
        for (met, people) in &by_obstacles {
            let own = met.iter().filter(|against| !is_for_all(against)).map(|against| &obstacles[against]);
            let places: Vec<Place> = own.flat_map(|obstacle| obstacle.all_places(event)).collect();
            if let Some(hold) = event.people[people[0]].hold().filter(|_| !places.is_empty()) {
                keep_off(narrowed.to_mut(), people, places, &format!("seats that are closed or taken during {hold}"));
            }
        }
        self.lower_limits(&mut narrowed, staying, old, movers);
        narrowed
    }

    /// For a latecomer who has no extra time.
    pub fn narrow_for_spare<'e>(self, event: &'e Event, seating: &[Option<Place>]) -> Cow<'e, Event> {
        let Some(slot) = event.slot.as_ref().filter(|_| !event.spare().is_empty() && !self.obstacles(event).is_empty())
        else {
            return Cow::Borrowed(event);
        };
        let (mut with_one_more, stay) = (event.clone(), Stay { hold: Some(slot.hold), ..Stay::default() });
        with_one_more.people.push(Person { stay: Some(Arc::new(stay)), ..Person::default() });
        let mut narrowed =
            self.narrow_for(&with_one_more, &[seating.len()], &[seating, &[None]].concat(), None).into_owned();
        narrowed.people.pop();
        Cow::Owned(narrowed)
    }

    fn obstacles(self, event: &Event) -> BTreeMap<Against, Obstacle> {
        let mut obstacles: BTreeMap<Against, Obstacle> = BTreeMap::new();
        for (room, venue) in event.rooms.iter().enumerate().filter(|(_, venue)| !venue.is_closed) {
            for &span in &venue.closures {
                obstacles.entry(Against::Exam(span)).or_default().rooms.insert(room);
            }
        }
        for &(room, span) in self.closures {
            obstacles.entry(Against::Hold(span)).or_default().rooms.insert(room);
        }
        for &Occupant { hold, place, .. } in self.others {
            obstacles.entry(Against::Hold(hold)).or_default().places.extend(spaced_from(event, place).chain([place]));
        }
        obstacles
    }

    /// A room has one limit, so where it holds for only some of the people, just so many of those are let in.
    fn lower_limits(
        self,
        event: &mut Cow<Event>,
        staying: &[Option<Place>],
        old: Option<&[Option<Place>]>,
        movers: &[usize],
    ) {
        let holds: Vec<Option<Span>> = event.people.iter().map(Person::hold).collect();
        let own_starts: BTreeSet<Moment> = holds.iter().flatten().map(|hold| hold.start).collect();
        let mut times_let_in = vec![0_usize; holds.len()];
        for rule in 0..event.rules.len() {
            let Rule::Limit { room, most } = event.rules[rule] else { continue };
            let others: Vec<Span> =
                self.others.iter().filter(|other| other.place.room == room).map(|other| other.hold).collect();
            let is_in_room =
                |seating: &[Option<Place>], person: usize| seating[person].is_some_and(|place| place.room == room);
            let stayers: Vec<usize> =
                (0..holds.len()).filter(|&person| !others.is_empty() && is_in_room(staying, person)).collect();
            let (mut limit, mut queue) = (most, if others.is_empty() { Vec::new() } else { movers.to_vec() });
            queue.sort_by_key(|&person| (!old.is_some_and(|old| is_in_room(old, person)), times_let_in[person]));
            for &moment in own_starts.union(&others.iter().map(|hold| hold.start).collect()) {
                let is_there = |person: &usize| holds[*person].is_some_and(|hold| hold.contains(moment));
                let of_others = others.iter().filter(|hold| hold.contains(moment)).count();
                let free = most.saturating_sub(of_others + stayers.iter().filter(|person| is_there(person)).count());
                let there: Vec<usize> =
                    queue.iter().copied().filter(|person| of_others > 0 && is_there(person)).collect();
                if !there.is_empty() && there.len() == movers.len() {
                    limit = limit.min(free + stayers.len());
                } else if there.len() > free && free + stayers.len() < limit {
                    there[..free].iter().for_each(|&person| times_let_in[person] += 1);
                    let tag = format!("{}, which is full at {}", event.rooms[room].name, hour_of(moment));
                    let places = places_in(event, room).collect();
                    keep_off(event.to_mut(), &there[free..], places, &tag);
                }
            }
            if limit < most {
                event.to_mut().rules[rule] = Rule::Limit { room, most: limit };
            }
        }
    }
}

pub(super) fn places_in(event: &Event, room: usize) -> impl Iterator<Item = Place> + use<> {
    (0..event.rooms[room].room.seats().len()).map(move |seat| Place { room, seat })
}

impl Obstacle {
    fn all_places(&self, event: &Event) -> Vec<Place> {
        self.rooms.iter().flat_map(|&room| places_in(event, room)).chain(self.places.iter().copied()).collect()
    }

    fn block(&self, event: &mut Event, spared: &FxHashSet<Place>) {
        let (in_use, empty): (Vec<usize>, _) =
            self.rooms.iter().partition(|&&room| spared.iter().any(|place| place.room == room));
        for room in empty {
            event.rooms[room].is_closed = true;
        }
        let places: Vec<Place> = in_use.into_iter().flat_map(|room| places_in(event, room)).collect();
        for place in places.iter().chain(&self.places).filter(|place| !spared.contains(place)) {
            event.rooms[place.room].block(place.seat);
        }
    }
}

/// Gives the places a tag, and has the people avoid it.
pub(super) fn keep_off(event: &mut Event, people: &[usize], mut places: Vec<Place>, tag: &str) {
    places.sort_unstable();
    places.dedup();
    for in_room in places.chunk_by(|a, b| a.room == b.room) {
        let venue = &mut event.rooms[in_room[0].room];
        if in_room.len() == venue.room.seats().len() {
            venue.tags.push(tag.to_owned());
        } else {
            venue.seat_tags.extend(in_room.iter().map(|place| (place.seat, tag.to_owned())));
            venue.seat_tags.sort();
        }
    }
    for &person in people {
        let avoids = &mut event.people[person].requests.get_or_insert_default().avoids;
        avoids.push(tag.to_owned());
        avoids.sort();
    }
}
