//! The counts that any plan's seats must meet: the coupling constraints of the relaxation.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::solve::board::Board;
use crate::solve::model::{Class, IdVec, Model, RoomId, SeatId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// So many blocks of each size.
    Units,
    /// So many seats in all.
    Heads,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Exactly,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Quota {
    pub sense: Sense,
    pub target: i64,
}

impl Quota {
    /// How far a tally is from meeting it.
    pub fn violation(self, tally: i64) -> i64 {
        match self.sense {
            Sense::Exactly => (self.target - tally).abs(),
            Sense::AtLeast => (self.target - tally).max(0),
            Sense::AtMost => (tally - self.target).max(0),
        }
    }
}

/// Quotas are named by their places in `list`.
pub struct Quotas {
    pub counting: Counting,
    pub list: Vec<Quota>,
    /// The quota of blocks of each size that some unit has.
    pub of_size: BTreeMap<usize, u32>,
    /// Seats that count towards the same quotas are of one kind. It is `None` if nobody who waits can have the seat.
    pub kind_of: IdVec<SeatId, Option<u32>>,
    pub of_kind: Vec<Vec<u32>>,
}

/// A class, and how many of its people are still to be seated.
type Waiting<'a> = (&'a Class, i64);

impl Quotas {
    /// The quotas for those whom `pinned` has not seated.
    pub fn new(pinned: &Board, counting: Counting) -> Self {
        let model = pinned.model;
        let waiting = |class: &Class| class.people.iter().filter(|&&person| !model.is_fixed(person)).count() as i64;
        let classes: Vec<Waiting> =
            model.classes.iter().map(|class| (class, waiting(class))).filter(|&(_, people)| people > 0).collect();
        let wanted = IdVec::marking(&model.seats, classes.iter().flat_map(|(class, _)| &class.seats).copied());
        let mut quotas =
            Self { counting, list: Vec::new(), of_size: BTreeMap::new(), kind_of: IdVec::new(), of_kind: Vec::new() };
        if counting == Counting::Units {
            model.movable_units().for_each(|unit| quotas.add_unit(model.units[unit].len()));
        }
        // Partition refinement: each quota splits every set of seats that have the same quotas so far.
        let (mut set_of, mut sets) = (IdVec::like(&model.seats, 0_u32), vec![Vec::new()]);
        let mut add = |sense, target, seats: &mut dyn Iterator<Item = SeatId>| {
            let mut split = FxHashMap::default();
            for seat in seats {
                set_of[seat] = *split.entry(set_of[seat]).or_insert_with_key(|&set| {
                    sets.push([&sets[set as usize][..], &[quotas.list.len() as u32]].concat());
                    sets.len() as u32 - 1
                });
            }
            quotas.list.push(Quota { sense, target });
        };
        if counting == Counting::Heads {
            add(Sense::Exactly, classes.iter().map(|(_, people)| people).sum(), &mut model.seats.ids());
        }
        for (class, people) in confined(model, &classes, wanted.iter().filter(|&&wanted| wanted).count()) {
            // Both are true of seats that nobody else may have, but a multiplier of either sign converges far sooner.
            let sense = if is_exclusive(model, class, &classes) { Sense::Exactly } else { Sense::AtLeast };
            add(sense, people, &mut class.seats.iter().copied());
        }
        for room in model.rooms.iter() {
            if let Some(limit) = room.limit.filter(|&limit| limit < room.seats().len()) {
                let fixed = room.seats().filter(|&seat| pinned.occupant(seat).is_some()).count();
                add(Sense::AtMost, (limit - fixed) as i64, &mut room.seats());
            }
        }
        // Where some need no power, an outlet's seats can hold more people than it has sockets.
        for outlet in model
            .sockets
            .iter()
            .flat_map(|sockets| &*sockets.outlets)
            .filter(|_| classes.iter().all(|(class, _)| class.needs_power))
        {
            let left = classes.first().and_then(|(class, _)| pinned.sockets_left(class, outlet.seats[0]));
            if let Some(left) = left.filter(|&left| left < outlet.seats.len()) {
                add(Sense::AtMost, left as i64, &mut outlet.seats.iter().copied());
            }
        }
        let mut kind_of_set = vec![None; sets.len()];
        let kind = |seat: SeatId| {
            let set = set_of[seat] as usize;
            (wanted[seat] && pinned.is_open(seat)).then(|| {
                *kind_of_set[set].get_or_insert_with(|| {
                    quotas.of_kind.push(std::mem::take(&mut sets[set]));
                    quotas.of_kind.len() as u32 - 1
                })
            })
        };
        quotas.kind_of = model.seats.ids().map(kind).collect();
        quotas
    }

    fn add_unit(&mut self, size: usize) {
        let quota = *self.of_size.entry(size).or_insert_with(|| {
            self.list.push(Quota { sense: Sense::Exactly, target: 0 });
            self.list.len() as u32 - 1
        });
        self.list[quota as usize].target += 1;
    }
}

/// Each class that cannot have all the wanted seats, with the number of people who can sit nowhere but on its seats.
fn confined<'a>(model: &Model, classes: &[Waiting<'a>], wanted_seats: usize) -> Vec<Waiting<'a>> {
    let mut by_room: FxHashMap<RoomId, Vec<Waiting>> = FxHashMap::default();
    for (room, entry) in classes.iter().filter_map(|&entry| Some((entry.0.room?, entry))) {
        by_room.entry(room).or_default().push(entry);
    }
    let with_people = |&(class, _): &Waiting<'a>| {
        let is_within = |other: &Class| {
            other.seats.len() <= class.seats.len() && other.seats.iter().all(|&seat| class.allows(&model.seats[seat]))
        };
        let candidates = class.room.map_or(classes, |room| &by_room[&room]);
        (class, candidates.iter().filter(|(other, _)| is_within(other)).map(|(_, people)| people).sum())
    };
    classes.iter().filter(|(class, _)| class.seats.len() < wanted_seats).map(with_people).collect()
}

/// Whether all who may have one of a class's seats may have no others, as with reserved seats.
fn is_exclusive(model: &Model, class: &Class, classes: &[Waiting]) -> bool {
    let is_inside_or_outside = |(other, _): &Waiting| {
        let mut inside = other.seats.iter().map(|&seat| class.allows(&model.seats[seat]));
        inside.next().is_none_or(|first| inside.all(|next| next == first))
    };
    class.room.is_none() && classes.iter().all(is_inside_or_outside)
}
