//! The audit of a sitting against those that overlap it. Like the checker, it shares no logic with the search.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::check::{Breach, Broken, NamedSeat};
use super::{Event, Field, Moment, Place, Rule, Span, hour_of};
use crate::message::{Key, Message, Within, message};
use crate::text::{called, count, list};

/// Somebody who holds a seat in another sitting.
#[derive(Clone)]
pub struct Occupant {
    pub place: Place,
    pub hold: Span,
    pub id: Field,
    pub name: Field,
    pub sitting: Field,
}

impl Event {
    /// Its people as other sittings see them. Whoever has come but has left the roster may stay to the end.
    pub fn occupants(&self, seating: &[Option<Place>], leavers: &[Place]) -> Vec<Occupant> {
        let (Some(slot), Some(span)) = (&self.slot, self.span()) else { return Vec::new() };
        let occupant = |place, hold, id: &str, name: &str| Occupant {
            place,
            hold,
            id: id.into(),
            name: name.into(),
            sitting: Field::new(&slot.sitting),
        };
        let listed = self
            .people
            .iter()
            .zip(seating)
            .filter_map(|(own, place)| Some(occupant((*place)?, own.hold()?, &own.id, &own.name)));
        listed
            .chain(leavers.iter().map(|&place| occupant(place, span, "", "somebody who has left the roster")))
            .collect()
    }
}

/// Where a seat is held twice at once, or `spacing` or `max` is broken by the sittings together.
pub fn overlaps(event: &Event, seating: &[Option<Place>], others: &[Occupant]) -> Vec<Breach> {
    let mut on_seat: FxHashMap<Place, Vec<&Occupant>> = FxHashMap::default();
    for other in others {
        on_seat.entry(other.place).or_default().push(other);
    }
    let mut in_room = vec![Vec::new(); event.rooms.len()];
    for (person, place) in seating.iter().enumerate().filter(|_| !others.is_empty()) {
        if let (Some(place), Some(hold)) = (place, event.people[person].hold()) {
            in_room[place.room].push((person, *place, hold));
        }
    }
    let at_once = |place: Place, hold: Span| {
        on_seat.get(&place).into_iter().flatten().filter(move |other| other.hold.overlaps(hold))
    };
    let mut breaches = Vec::new();
    for &(person, place, hold) in in_room.iter().flatten() {
        breaches.extend(
            at_once(place, hold).map(|other| of_pair(event, (person, place, hold), other, "have the same seat".into())),
        );
    }
    for rule in &event.rules {
        match *rule {
            Rule::Spacing { room, within } => {
                for &(person, place, hold) in &in_room[room] {
                    let near = event.rooms[room]
                        .room
                        .near(place.seat, within)
                        .flat_map(|seat| at_once(Place { room, seat }, hold));
                    let what = || message!("sit too close ({} {})", Key::Spacing.word(), Within(within));
                    breaches.extend(near.map(|other| of_pair(event, (person, place, hold), other, what())));
                }
            }
            Rule::Limit { room, most } => breaches.extend(past_limit(event, &in_room[room], others, most)),
            _ => {}
        }
    }
    breaches
}

/// A person, their place and their hold.
type Sitter = (usize, Place, Span);

fn of_pair(event: &Event, (person, place, hold): Sitter, other: &Occupant, what: Message) -> Breach {
    let both = Span { start: hold.start.max(other.hold.start), end: hold.end.min(other.hold.end) };
    let message = message!(
        "{} at {} and {} of {} at {} {} during {both}",
        event.people[person].called(),
        event.describe(place),
        called(&other.name, &other.id),
        &other.sitting,
        event.describe(other.place),
        what
    );
    let ids =
        [&event.people[person].id, &other.id].into_iter().filter(|id| !id.is_empty()).map(Field::to_string).collect();
    Breach {
        indices: vec![person],
        ..Breach::new(
            Broken::Overlap,
            message,
            ids,
            [place, other.place].map(|own| NamedSeat::at(event, Some(own))).into(),
        )
    }
}

/// At the fullest moment. A room fills only when somebody starts.
fn past_limit(event: &Event, sitters: &[Sitter], others: &[Occupant], most: usize) -> Option<Breach> {
    let room = sitters.first()?.1.room;
    let others: Vec<&Occupant> = others.iter().filter(|other| other.place.room == room).collect();
    let starts: BTreeSet<Moment> = others.iter().map(|other| other.hold.start).chain([sitters[0].2.start]).collect();
    let there = |moment: Moment| {
        let own: Vec<&Sitter> = sitters.iter().filter(|(.., hold)| hold.contains(moment)).collect();
        (moment, own, others.iter().filter(|other| other.hold.contains(moment)).collect::<Vec<_>>())
    };
    let shared = starts.into_iter().rev().map(there).filter(|(_, own, others)| !own.is_empty() && !others.is_empty());
    let (moment, own, others) = shared.max_by_key(|(_, own, others)| own.len() + others.len())?;
    let people = Some(own.len() + others.len()).filter(|&people| people > most)?;
    let sittings = list(others.iter().map(|other| &other.sitting).collect::<BTreeSet<_>>(), 4);
    let (name, all) = (&event.rooms[room].name, count(people, "person"));
    let message = message!(
        "at {}, {name} has {all} with those of {sittings}, but its max is {most}",
        hour_of(moment).to_string()
    );
    let ids = own.iter().map(|&&(person, ..)| event.people[person].id.to_string()).collect();
    Some(Breach {
        indices: own.iter().map(|&&(person, ..)| person).collect(),
        excess: people - most,
        ..Breach::new(
            Broken::Overlap,
            message,
            ids,
            own.iter().map(|&&(_, place, _)| NamedSeat::at(event, Some(place))).collect(),
        )
    })
}
