//! Seats somebody who turns up unannounced, and moves nobody.

use std::collections::BTreeMap;

use super::open::Opened;
use super::stamp::Stamps;
use super::store;
use crate::error::Error;
use crate::event::{Finder, Plan};
use crate::formats::event::{Folder, late};
use crate::solve::seat_latecomer;
use crate::text::{key, quoted, tidy};

#[derive(serde::Deserialize)]
pub struct Latecomer {
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub name: String,
    /// Values for any of the roster's columns.
    #[serde(default)]
    pub columns: BTreeMap<String, String>,
}

pub enum Admission {
    /// The event as it is now saved, and the person in it.
    Seated(Box<Opened>, usize),
    Refused(String),
}

/// Adds the person to `late.csv` unless they are known, and then to `plan.csv` unless they have a seat.
///
/// A run that is killed between the two leaves somebody whom [`mend`] or a repair will seat.
pub fn admit(folder: &Folder, who: &Latecomer) -> Result<Admission, Error> {
    let stamps = Stamps::of([folder.settings.clone(), folder.plan()]);
    let mut settings = folder.read_settings()?;
    let mut opened = Opened::with_settings(&settings, folder.plan(), true, stamps.clone())?;
    let name = tidy(&who.name);
    let id = if who.id.trim().is_empty() && opened.loaded.roles.id.is_none() { &name } else { who.id.trim() };
    if id.is_empty() || id.contains(char::is_control) {
        return Err(Error::new(format!("found the id {}, expected one line of text", quoted(id))));
    }
    if opened.plan.is_none() {
        return Ok(Admission::Refused("There is no plan yet.".to_owned()));
    }
    if let Some(known) = opened.event().ids().find(id).map(|known| &opened.event().people[known]) {
        if !name.is_empty() && !known.name.is_empty() && key(&known.name) != key(&name) {
            return Ok(Admission::Refused(format!("That id belongs to {}.", known.called())));
        }
    } else {
        let others = who
            .columns
            .iter()
            .map(|(column, value)| (column.as_str(), value.trim()))
            .filter(|(_, value)| !value.is_empty());
        settings.unsaved_late =
            Some(late::with_row(&settings, [("id", id), ("name", &name)].into_iter().chain(others))?);
        let earlier = opened.stamps.clone();
        opened = Opened::with_settings(&settings, folder.plan(), true, earlier)?;
    }
    let Some(person) = opened.event().ids().find(id) else {
        return Ok(Admission::Refused(format!("{} is left out by `ignore` in event.toml.", quoted(id))));
    };
    if opened.place_of(person).is_some() && settings.unsaved_late.is_none() {
        return Ok(Admission::Seated(Box::new(opened), person));
    }
    let plan = match with_seat(&opened, person) {
        Ok(plan) => plan,
        Err(reason) => return Ok(Admission::Refused(reason)),
    };
    if !opened.is_current() {
        return Ok(Admission::Refused("The event's files changed just now. Try again.".to_owned()));
    }
    if let Some(text) = &settings.unsaved_late {
        store::replace(&folder.late(), text.as_bytes())?;
        opened.stamps.renew(&folder.late());
    }
    opened.save_plan(plan)?;
    Ok(Admission::Seated(Box::new(opened), person))
}

/// The plan with a seat for one more person.
fn with_seat(opened: &Opened, person: usize) -> Result<Plan, String> {
    let (mut event, mut plan) = (opened.event().clone(), opened.plan.clone().unwrap_or_default());
    // Whoever the plan has but the roster no longer does may be sitting there all the same.
    let finder = Finder::new(&opened.event().rooms);
    for place in plan.strangers.iter().filter_map(|entry| finder.place(&entry.room, &entry.seat)) {
        let blocked = &mut event.rooms[place.room].blocked;
        blocked.insert(blocked.partition_point(|&seat| seat < place.seat), place.seat);
    }
    plan.seating[person] = None;
    let place = seat_latecomer(&event, &plan.seating, person).map_err(|reason| reason.display(&event).to_string())?;
    plan.assign(&event, person, Some(place));
    Ok(plan)
}

/// Seats those who are in `late.csv` but not yet in the plan, and returns what it did for each.
pub fn mend(opened: &mut Opened) -> Result<Vec<String>, Error> {
    let mut done = Vec::new();
    for person in opened.loaded.first_late..opened.event().people.len() {
        if opened.plan.as_ref().is_some_and(|plan| plan.entries[person].is_none()) {
            match with_seat(opened, person) {
                Ok(plan) => {
                    opened.save_plan(plan)?;
                    let (who, (room, seat)) =
                        (opened.event().people[person].called(), opened.event().labels(opened.place_of(person)));
                    done.push(format!("{who} was in late.csv but not in the plan, and now has {room} {seat}"));
                }
                Err(reason) => done.push(reason),
            }
        }
    }
    Ok(done)
}
