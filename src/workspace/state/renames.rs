//! Rooms that a plan knows by an older name. A plan has only names and labels, so this is a guess, and is reported.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::snapshot::Snapshot;
use crate::event::{Entry, Event, Field, Finder, Place, Plan, Renamed, Rule};
use crate::proposal::summary::Rename;
use crate::text::key;

/// A renamed room may have lost one in this many of the seats that people had.
const LOST_SEATS_DIVISOR: usize = 10;
/// A name this few keystrokes from another is a slip.
const SLIP: usize = 2;

/// Smaller is better, and each field outweighs those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    /// A room is named after its file until it is given a name.
    file_has_other_name: bool,
    /// The people who could not sit there.
    misfits: usize,
    names_are_unlike: bool,
}

/// One of the plan's rooms, with its people's rows.
struct OldRoom<'a> {
    name: &'a str,
    /// Among the plan's rooms.
    place: usize,
    rows: Vec<(usize, &'a Entry)>,
    /// The rooms that it could be, the likeliest first.
    choices: Vec<(Doubt, usize)>,
}

impl OldRoom<'_> {
    fn has_seats_in(&self, room: usize, finder: &Finder) -> bool {
        let mut lost = self.rows.iter().filter(|(_, entry)| finder.seat(room, &entry.seat).is_none());
        lost.nth(self.rows.len() / LOST_SEATS_DIVISOR).is_none()
    }

    fn doubt(&self, event: &Event, room: usize, file: Option<&str>, finder: &Finder) -> Doubt {
        let venue = &event.rooms[room];
        let fits = |&(index, entry): &(usize, &Entry)| {
            finder.seat(room, &entry.seat).is_some_and(|seat| event.suits(index, Place { room, seat }))
        };
        let admits = |rule: &Rule| match rule {
            Rule::Limit { room: own, most } if *own == room => Some(*most),
            Rule::Only(only) if only.room == room => Some(self.rows.iter().filter(|row| only.admits(row.0)).count()),
            _ => None,
        };
        let fitting =
            event.rules.iter().filter_map(admits).fold(self.rows.iter().filter(|row| fits(row)).count(), usize::min);
        let (old, new) = (key(self.name), key(&venue.name));
        Doubt {
            file_has_other_name: file.and_then(|file| Path::new(file).file_stem()?.to_str()).map(key)
                != Some(old.clone()),
            misfits: self.rows.len() - fitting,
            names_are_unlike: !new.contains(&old) && !old.contains(&new),
        }
    }

    fn likeliest(&self, used: &FxHashSet<usize>) -> Vec<usize> {
        let free = self.choices.iter().filter(|(_, room)| !used.contains(room));
        let least = free.clone().next().map(|&(doubt, _)| doubt);
        free.take_while(|&&(doubt, _)| Some(doubt) == least).map(|&(_, room)| room).collect()
    }
}

fn old_rooms(plan: &Plan) -> Vec<OldRoom<'_>> {
    let mut rows: FxHashMap<&str, Vec<(usize, &Entry)>> = FxHashMap::default();
    for (person, entry) in plan.entries.iter().enumerate().filter_map(|(person, entry)| Some((person, entry.as_ref()?)))
    {
        rows.entry(&entry.room).or_default().push((person, entry));
    }
    let named = plan.room_names.iter().enumerate();
    named
        .filter_map(|(place, name)| Some(OldRoom { name, place, rows: rows.remove(&**name)?, choices: Vec::new() }))
        .collect()
}

/// Matches the rooms that the plan has lost to those that it does not use. `files` has each room's file.
pub fn guess(event: &Event, files: &[Option<&str>], plan: &Plan) -> Vec<Rename> {
    let finder = Finder::new(&event.rooms);
    if plan.room_names.iter().all(|name| finder.room(name).is_some()) {
        return Vec::new();
    }
    // Where rooms are renumbered, a name that is still there may be another room's by now.
    let (kept, mut lost): (Vec<OldRoom>, Vec<OldRoom>) = old_rooms(plan)
        .into_iter()
        .partition(|old| finder.room(old.name).is_some_and(|room| old.has_seats_in(room, &finder)));
    let mut used: FxHashSet<usize> = kept.iter().filter_map(|old| finder.room(old.name)).collect();
    let (taken, mut matched): (FxHashSet<Place>, _) = (plan.seating.iter().flatten().copied().collect(), Vec::new());
    lost.retain(|old| {
        let is_meant = |&room: &usize| {
            let is_free = |(_, entry): &(_, &Entry)| {
                finder.seat(room, &entry.seat).is_some_and(|seat| !taken.contains(&Place { room, seat }))
            };
            old.rows.len() <= SLIP
                && strsim::osa_distance(old.name, &event.rooms[room].name) <= SLIP
                && old.rows.iter().all(is_free)
        };
        let meant = kept.iter().filter_map(|old| finder.room(old.name)).find(is_meant);
        matched.extend(meant.map(|room| (room, old.name)));
        meant.is_none()
    });
    for old in &mut lost {
        let is_free = |room: &usize| !used.contains(room) && !event.rooms[*room].is_closed;
        let rooms = (0..event.rooms.len()).filter(|room| is_free(room) && old.has_seats_in(*room, &finder));
        old.choices = rooms.map(|room| (old.doubt(event, room, files[room], &finder), room)).collect();
        old.choices.retain(|(doubt, _)| 2 * doubt.misfits < old.rows.len());
        old.choices.sort_unstable();
    }
    // A small room's labels fit a large one too, so whoever has the least choice goes first.
    lost.sort_by_key(|old| {
        (old.choices.first().map(|(doubt, _)| doubt.file_has_other_name), old.likeliest(&used).len())
    });
    for (turn, old) in lost.iter().enumerate() {
        let rooms = old.likeliest(&used);
        let keep_order = lost[turn..].iter().take(rooms.len()).filter(|other| other.likeliest(&used) == rooms).count()
            == rooms.len();
        let misfit =
            |room: &usize| (!keep_order).then(|| (event.rooms[*room].room.seats().len(), room.abs_diff(old.place)));
        let room = rooms.iter().copied().min_by_key(misfit);
        used.extend(room);
        matched.extend(room.map(|room| (room, old.name)));
    }
    matched.sort_unstable();
    matched
        .into_iter()
        .map(|(room, from)| Rename { from: from.to_owned(), to: event.rooms[room].name.clone() })
        .collect()
}

/// The plan with the new names.
pub fn apply(event: &Event, plan: &Plan, renames: &[Rename]) -> Plan {
    let new_names: FxHashMap<String, &String> = renames.iter().map(|rename| (key(&rename.from), &rename.to)).collect();
    let (mut plan, finder) = (plan.clone(), Finder::new(&event.rooms));
    let repeats = plan.repeats.iter_mut().map(|(_, entry)| entry);
    for entry in plan.entries.iter_mut().flatten().chain(repeats).chain(&mut plan.strangers) {
        if let Some(name) = new_names.get(&key(&entry.room)) {
            entry.room = Field::new(name);
        }
    }
    plan.seating =
        plan.entries.iter().map(|entry| finder.place(&entry.as_ref()?.room, &entry.as_ref()?.seat)).collect();
    let rooms = renames.iter().map(|rename| (&*rename.to, &*rename.from)).collect();
    plan.renew_exceptions(event, &Renamed { rooms, ..Renamed::default() });
    plan
}

impl Snapshot {
    /// A plan with the names that its rooms have now, and the rooms that were renamed.
    pub fn with_renames<'a>(&self, plan: &'a Plan) -> (Cow<'a, Plan>, Vec<Rename>) {
        let renamed = guess(self.event(), &self.room_files(), plan);
        let plan =
            if renamed.is_empty() { Cow::Borrowed(plan) } else { Cow::Owned(apply(self.event(), plan, &renamed)) };
        (plan, renamed)
    }
}
