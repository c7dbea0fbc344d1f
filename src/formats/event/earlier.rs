//! The earlier plans that `unlike` names.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::event::{Earlier, Entry, Event, Finder, Plan};
use crate::formats::plan;
use crate::formats::settings::Settings;
use crate::formats::source::Source;
use crate::message::{Key, Message, message};
use crate::text::{count, key, list, quoted};

pub(super) fn read(
    settings: &Settings,
    plans: &[Source],
    event: &Event,
    warnings: &mut Vec<Message>,
) -> Result<Earlier, Error> {
    let mut earlier = Earlier::default();
    for source in plans {
        let plan = plan::read(source, settings.spec.encoding, event, warnings)?;
        let (lost, renumbered) = (lost(&plan), under_other_ids(event, &plan));
        let doubts = of_places(event, &plan, &lost).into_iter().chain(of_ids(event, &plan, &renumbered));
        warnings.extend(doubts.map(|doubt| source.origin().remark(doubt)));
        earlier.unknown.extend(lost.into_iter().chain(renumbered));
        earlier.add(&event.rooms, &plan.seating);
    }
    Ok(earlier)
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
fn of_ids(event: &Event, plan: &Plan, renumbered: &[usize]) -> Option<Message> {
    if plan.entries.iter().all(Option::is_none) {
        return Some(message!(
            "nobody in this earlier plan has an id on the roster, so {} has nothing to avoid",
            Key::Unlike
        ));
    }
    let who = list(renumbered.iter().map(|&person| event.people[person].called()), 3);
    (!renumbered.is_empty())
        .then(|| message!("it has the name of {who} with another id, so {} does not know their seats", Key::Unlike))
}

fn of_places(event: &Event, plan: &Plan, lost: &[usize]) -> Option<Message> {
    let finder = Finder::new(&event.rooms);
    let places: BTreeSet<String> = lost
        .iter()
        .filter_map(|&person| plan.entries[person].as_ref())
        .map(|entry| match finder.room(&entry.room) {
            Some(_) => quoted(&format!("{} {}", entry.room, entry.seat)),
            None => quoted(&entry.room),
        })
        .collect();
    (!lost.is_empty()).then(|| {
        message!(
            "{} sat in rooms or on seats that this event does not have ({}), so {} does not know their \
             neighbours; a room counts if it has the same name, even if its {} is 0",
            count(lost.len(), "person"),
            list(places, 5),
            Key::Unlike,
            Key::Max
        )
    })
}
