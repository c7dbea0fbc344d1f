//! The earlier plans that `unlike` names.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Answer, Error};
use crate::event::{Earlier, Entry, Event, Finder, Person, Place, Plan, Venue};
use crate::formats::plan;
use crate::formats::remarks::Remarks;
use crate::formats::settings::Settings;
use crate::formats::source::Source;
use crate::message::{Key, message};
use crate::text::{count, exact_list, has_alike, key, list, quoted};

pub(super) fn read(
    settings: &Settings,
    plans: &[Source],
    event: &Event,
    remarks: &mut Remarks,
) -> Result<Earlier, Error> {
    let (mut earlier, finder) =
        (Earlier { meet: settings.spec.rules.meet(), ..Earlier::default() }, Finder::new(&event.rooms));
    // An answer about a room holds for all the plans.
    let mut asked = BTreeSet::new();
    for source in plans {
        let mut plan = plan::read(source, settings.spec.encoding, event, remarks)?;
        for name in plan.room_names.clone().iter().filter(|name| finder.room(name).is_none()) {
            if let Some(room) = event.rooms.iter().position(|venue| settings.has_answer(&is_now(name, venue))) {
                move_to(&mut plan, name, room, &finder);
            }
        }
        let (lost, renumbered) = (lost(&plan), under_other_ids(event, &plan));
        let unasked = |&person: &usize| plan.entries[person].as_ref().is_some_and(|entry| !asked.contains(&entry.room));
        let new: Vec<usize> = lost.iter().copied().filter(unasked).collect();
        asked.extend(new.iter().filter_map(|&person| Some(plan.entries[person].as_ref()?.room.clone())));
        remarks.ask(about_places(source, event, &finder, &plan, &new).into_iter().chain(about_ids(
            source,
            event,
            &plan,
            &renumbered,
        )));
        earlier.unknown.extend(lost.into_iter().chain(renumbered));
        earlier.add(&event.rooms, &plan.seating);
    }
    Ok(earlier)
}

fn is_now(name: &str, venue: &Venue) -> Answer {
    Answer::stating(format!("It is now {}", venue.name), format!("{name} is now {}", venue.name))
}

/// Puts the people of the plan's room of this name on the same seats of another.
fn move_to(plan: &mut Plan, name: &str, room: usize, finder: &Finder) {
    for (place, entry) in plan.seating.iter_mut().zip(&plan.entries) {
        if let Some(entry) = entry.as_ref().filter(|entry| entry.room == name) {
            *place = finder.seat(room, &entry.seat).map(|seat| Place { room, seat });
        }
    }
}

/// Those whose seats this event does not have.
fn lost(plan: &Plan) -> Vec<usize> {
    let is_lost =
        |&person: &usize| plan.seating[person].is_none() && plan.entries[person].as_ref().is_some_and(Entry::has_seat);
    (0..plan.seating.len()).filter(is_lost).collect()
}

/// Those whom the plan has by name, but not by id.
fn under_other_ids(event: &Event, plan: &Plan) -> Vec<usize> {
    let names: BTreeSet<String> =
        plan.strangers.iter().map(|entry| key(&entry.name)).filter(|name| !name.is_empty()).collect();
    let is_there = |&person: &usize| plan.entries[person].is_none() && names.contains(&key(&event.people[person].name));
    (0..event.people.len()).filter(is_there).collect()
}

/// What cannot be compared must not pass for being different.
fn about_ids(source: &Source, event: &Event, plan: &Plan, renumbered: &[usize]) -> Option<Error> {
    let (question, statement) = if plan.entries.iter().all(Option::is_none) {
        let strangers = exact_list(plan.strangers.iter().map(|entry| &entry.id));
        (
            message!(
                "is this the right plan? Nobody in it has an id on the roster, so {} has nothing to avoid",
                Key::Unlike
            ),
            format!("nothing to avoid of {strangers}"),
        )
    } else {
        renumbered.first()?;
        let people = || renumbered.iter().map(|&person| &event.people[person]);
        let (who, ids) = (list(people().map(Person::called), 3), exact_list(people().map(|person| &person.id)));
        (
            message!(
                "it has the name of {who} with another id: is that the same person? If so, correct the id, for {} to know their seats",
                Key::Unlike
            ),
            format!("no earlier seat for {ids}"),
        )
    };
    Some(source.origin().error(question).asking([Answer::stating("Go on without those seats", statement)]))
}

/// One for each room.
fn about_places(source: &Source, event: &Event, finder: &Finder, plan: &Plan, lost: &[usize]) -> Vec<Error> {
    /// A small room's labels are those of many others.
    const MOST_CHOICES: usize = 6;
    let mut by_room = BTreeMap::<&str, Vec<&str>>::new();
    for entry in lost.iter().filter_map(|&person| plan.entries[person].as_ref()) {
        by_room.entry(&entry.room).or_default().push(&entry.seat);
    }
    let question = |(name, seats): (&str, Vec<&str>)| {
        let (people, is_known) = (count(seats.len(), "person"), finder.room(name).is_some());
        let question = if is_known {
            message!(
                "{people} sat on seats that {name} no longer has ({}): may a new plan be made without knowing their neighbours?",
                list(&seats, 5)
            )
        } else {
            message!(
                "which room is {}? {people} sat there, but this event has no such room, so a new plan cannot avoid their seats and neighbours. A room counts even if its {} is 0",
                quoted(name),
                Key::Max
            )
        };
        let is_new = |venue: &Venue| !has_alike(&plan.room_names, &venue.name);
        let fits = |&(room, venue): &(usize, &Venue)| {
            !is_known && is_new(venue) && seats.iter().all(|seat| finder.seat(room, seat).is_some())
        };
        let rooms =
            event.rooms.iter().enumerate().filter(fits).take(MOST_CHOICES).map(|(_, venue)| is_now(name, venue));
        let without = Answer::stating("Go on without those seats", format!("the earlier seats of {name} are gone"));
        source.origin().error(question).asking(rooms.chain([without]))
    };
    by_room.into_iter().map(question).collect()
}
