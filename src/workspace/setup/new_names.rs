//! Plans follow a change of the settings that only gives something a new name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::event::Venue;
use crate::formats::event::PartialReading;
use crate::proposal::summary::{Rename, Whereabouts};
use crate::text::key;
use crate::workspace::state::{Choice, NewLabels, Workspace, renames};

/// A plan may still have a removed room of the name that another now takes. Its people are kept apart under another
/// name, and get their own back once that is free again.
fn of_removed_rooms(renamed: &[Rename], old: &[Venue], new: &[Venue]) -> Vec<Rename> {
    let lacks = |rooms: &[Venue], name: &str| rooms.iter().all(|venue| key(&venue.name) != key(name));
    let apart = |name: &str| format!("{name} (removed)");
    let taken = renamed.iter().map(|rename| &rename.to).filter(|name| lacks(old, name));
    let freed = renamed.iter().map(|rename| &rename.from).filter(|name| lacks(new, name));
    let away = taken.map(|name| Rename { from: name.clone(), to: apart(name) });
    let back = freed.filter(|name| lacks(old, &apart(name))).map(|name| Rename { from: apart(name), to: name.clone() });
    away.chain(back).collect()
}

/// A seat's label after some changes, in their order.
fn relabelled<'a>(changes: &'a [NewLabels], mut room: &'a str, mut seat: &'a str) -> &'a str {
    for change in changes {
        if key(room) == key(&change.room.0) {
            (room, seat) = (&change.room.1, change.seats.get(seat).map_or(seat, String::as_str));
        }
    }
    seat
}

impl Workspace {
    /// Gives each plan the names that its rooms, seats and people have now. If that cannot be told, it is left to a repair.
    pub(super) fn rename_in_plans(
        &self,
        before: &PartialReading,
        after: &PartialReading,
        labels: &[NewLabels],
    ) -> Result<(), Error> {
        let (old, new) = (&before.rooms, &after.rooms);
        let names: FxHashMap<&str, &str> = before.people.iter().map(|person| (&*person.id, &*person.name)).collect();
        let has_new_names =
            after.people.iter().any(|person| names.get(&*person.id).is_some_and(|name| *name != person.name));
        let is_renamed = |(was, is): &(&Venue, &Venue)| {
            let is_redrawn = labels.iter().any(|own| own.room.0 == was.name);
            was.name != is.name
                && old.len() == new.len()
                && (is_redrawn || was.room.seats().len() == is.room.seats().len())
        };
        let rename = |(was, is): (&Venue, &Venue)| Rename { from: was.name.clone(), to: is.name.clone() };
        let mut renamed: Vec<Rename> = old.iter().zip(new).filter(is_renamed).map(rename).collect();
        renamed.extend(of_removed_rooms(&renamed, old, new));
        // While the event had a problem, no plan could be read to give it new names.
        let is_sure = has_new_names || !renamed.is_empty() || !labels.is_empty();
        let Some(Ok(schedule)) = (is_sure || !before.problems.is_empty()).then(|| self.schedule(Choice::All, None))
        else {
            return Ok(());
        };
        let known: FxHashSet<&str> = after.people.iter().map(|person| &*person.name).collect();
        for sitting in &schedule.sittings {
            let (workspace, Ok(now)) = (&sitting.workspace, &sitting.snapshot) else { continue };
            let Ok(plan) = now.plan().and(now.seated()) else { continue };
            if !is_sure && plan.entries.iter().flatten().all(|entry| known.contains(&*entry.name)) {
                continue;
            }
            let mut plan = plan.clone();
            for entry in plan.entries.iter_mut().flatten().chain(&mut plan.strangers) {
                entry.seat = relabelled(labels, &entry.room, &entry.seat).into();
            }
            let mut plan = renames::apply(now.event(), &plan, &renamed);
            for (entry, person) in plan.entries.iter_mut().zip(&now.event().people) {
                if let Some(entry) = entry {
                    entry.name.clone_from(&person.name);
                }
            }
            let mut session = workspace.session();
            session.save_plan(now, Arc::new(plan), |_| true)?;
            workspace.rename_first_seats(|Whereabouts { room, seat }| {
                let name = renamed.iter().find(|rename| rename.from == *room).map_or(room, |rename| &rename.to);
                Whereabouts { room: name.clone(), seat: relabelled(labels, room, seat).to_owned() }
            })?;
        }
        Ok(())
    }
}
