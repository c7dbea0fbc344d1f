//! All who are in the rooms at one moment, as one event. It has only the rules that hold across sittings, and those
//! about single people, so it can prove that the sittings have no plan, and draft seats that leave room for each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::occupancy::{Surroundings, keep_off, places_in};
use crate::event::{Event, Grouping, Moment, Occupant, Only, Place, Placeholders, Rule, Seating, Slot, Span};
use crate::message::{Message, message};
use crate::solve::{self, Options, Verdict};
use crate::text::list;

/// A sitting, and some of its people.
pub(super) struct Part<'a> {
    pub event: &'a Event,
    pub people: Vec<usize>,
    /// Rooms that are left to other sittings, each with a time.
    pub closures: Vec<(usize, Span)>,
}

impl Part<'_> {
    fn at(&self, moment: Moment) -> impl Iterator<Item = usize> {
        self.people
            .iter()
            .copied()
            .filter(move |&person| self.event.people[person].hold().is_some_and(|hold| hold.contains(moment)))
    }
}

/// One for each start, in order. Nobody comes at any other time.
fn slots<'a>(parts: &[Part<'a>]) -> Vec<&'a Slot> {
    let mut slots: Vec<&Slot> = parts.iter().filter_map(|part| part.event.slot.as_ref()).collect();
    slots.dedup_by_key(|slot| slot.hold.start);
    slots
}

/// Those who are there at a moment, each with their part's place.
fn there(parts: &[Part], moment: Moment) -> Vec<(usize, usize)> {
    parts.iter().enumerate().flat_map(|(index, part)| part.at(moment).map(move |person| (index, person))).collect()
}

fn joint(parts: &[Part], there: &[(usize, usize)]) -> Event {
    let (first, by_part) = (parts[there[0].0].event, || there.chunk_by(|a, b| a.0 == b.0));
    let people: Vec<_> = there.iter().map(|&(part, person)| parts[part].event.people[person].clone()).collect();
    let across_sittings = |rule: &Rule| match rule {
        Rule::Spacing { .. } | Rule::Limit { .. } | Rule::Need(_) | Rule::Reserve(_) => Some(rule.clone()),
        Rule::Only(Only { room, groups: Grouping { column, .. }, values, .. }) => {
            let groups =
                Grouping::new(*column, people.iter().map(|person| &person.fields[*column]), Placeholders::Alone);
            Some(Rule::Only(Only::new(*room, groups, values.clone())))
        }
        Rule::Together(_)
        | Rule::Pair(_)
        | Rule::Sockets(_)
        | Rule::Named(_)
        | Rule::Unlike(_)
        | Rule::Spare(_)
        | Rule::Aim(..)
        | Rule::Mix(..)
        | Rule::Order(_)
        | Rule::Rounds(_) => None,
    };
    let mut joint = Event { rules: first.rules.iter().filter_map(across_sittings).collect(), people, ..first.clone() };
    for (room, venue) in joint.rooms.iter_mut().enumerate() {
        venue.is_closed = by_part().all(|own| parts[own[0].0].event.rooms[room].is_closed);
        venue.closures.clear();
    }
    let mut by_closed_rooms: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for (index, &(part, person)) in there.iter().enumerate() {
        let (Part { event, closures, .. }, own) = (&parts[part], &parts[part].event.people[person]);
        let left = closures
            .iter()
            .filter(|(_, span)| own.hold().is_some_and(|hold| hold.overlaps(*span)))
            .map(|&(room, _)| room);
        let closed =
            (0..event.rooms.len()).filter(|&room| event.rooms[room].is_closed || event.rooms[room].is_closed_for(own));
        let mut rooms: Vec<usize> = closed.chain(left).filter(|&room| !joint.rooms[room].is_closed).collect();
        rooms.sort_unstable();
        rooms.dedup();
        by_closed_rooms.entry(rooms).or_default().push(index);
    }
    for (rooms, people) in by_closed_rooms.into_iter().filter(|(rooms, _)| !rooms.is_empty()) {
        let tag = list(rooms.iter().map(|&room| &first.rooms[room].name), rooms.len());
        keep_off(&mut joint, &people, rooms.iter().flat_map(|&room| places_in(first, room)).collect(), &tag);
    }
    joint
}

/// For each moment at which several sittings cannot all be seated, why. In the order of time.
pub(super) fn shortages(parts: &[Part]) -> Vec<Message> {
    let shortage = |slot: &Slot| {
        let there = there(parts, slot.hold.start);
        let names =
            there.chunk_by(|a, b| a.0 == b.0).filter_map(|own| Some(&parts[own[0].0].event.slot.as_ref()?.sitting));
        let names = Some(names.collect::<Vec<_>>()).filter(|names| names.len() > 1)?;
        let event = joint(parts, &there);
        let reason = solve::proofs(&event).first()?.message_at_once(&event);
        Some(message!("{}, {} The sittings {} overlap then.", slot.at(), reason, list(names, 6)))
    };
    slots(parts).into_iter().filter_map(shortage).collect()
}

/// For each part, seats for its people that keep clear of one another and of the `others`, and are near to `old`.
pub(super) fn draft(
    parts: &[Part],
    old: &[Seating],
    mut others: Vec<Occupant>,
    options: &Options,
) -> Option<Vec<Seating>> {
    let mut seatings: Vec<Seating> = parts.iter().map(|part| vec![None; part.event.people.len()]).collect();
    let mut busiest_first = slots(parts);
    busiest_first.sort_by_cached_key(|slot| Reverse(there(parts, slot.hold.start).len()));
    for slot in busiest_first {
        let mut there = there(parts, slot.hold.start);
        there.retain(|&(part, person)| seatings[part][person].is_none());
        if there.is_empty() {
            continue;
        }
        let (event, nobody) = (joint(parts, &there), vec![None; there.len()]);
        let old: Vec<Option<Place>> = there.iter().map(|&(part, person)| old[part][person]).collect();
        let old = Some(&old[..]).filter(|&old| old != nobody);
        let solution = solve::trial(&Surroundings::of(&others).narrow(&event, &nobody, old), old, options);
        if solution.verdict != Verdict::Planned {
            return None;
        }
        others.extend(event.occupants(&solution.seating, &[]));
        there.into_iter().zip(solution.seating).for_each(|((part, person), place)| seatings[part][person] = place);
    }
    Some(seatings)
}
