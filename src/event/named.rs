//! Rules about particular people: the lines of a pairs file, and what earlier plans had.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;

use super::plan::{Place, Seating, seated};
use super::{Event, Venue};
use crate::message::{Message, Within, message};
use crate::room::{Near, Pattern, Room};

#[derive(Clone, Copy, Debug)]
pub struct NamedPair {
    pub people: [usize; 2],
    /// Otherwise they are to be apart.
    pub wants_near: bool,
    pub scope: Scope,
    /// What it costs if it is a wish that is not met. With none, it must hold.
    pub weight: Option<u32>,
}

/// What a pair is to be within, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Near(Near),
    Room,
    Met(Meet),
}

/// Who counts as having met: those within this, or by default those at one table or bench, and elsewhere all round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Meet(pub Option<Near>);

impl Meet {
    pub fn within(self, room: &Room) -> Near {
        self.0.unwrap_or(if room.has_benches || room.is_of_tables() { Near::Table } else { Pattern::Around.into() })
    }

    pub fn is_by_tables(self, rooms: &[Venue]) -> bool {
        rooms.iter().all(|venue| self.within(&venue.room) == Near::Table)
    }

    /// What every room must be able to tell. Those that go by tables can tell those anyway.
    pub fn asked(self) -> Near {
        self.0.unwrap_or(Pattern::Around.into())
    }

    /// The pairs who meet, each with the lower number first.
    pub fn pairs(self, rooms: &[Venue], seating: &[Option<Place>]) -> Vec<[usize; 2]> {
        let sitting: FxHashMap<Place, usize> = seated(seating).map(|(person, place)| (place, person)).collect();
        let (within, mut pairs) = (rooms.iter().map(|venue| self.within(&venue.room)).collect::<Vec<_>>(), Vec::new());
        for (person, place) in seated(seating) {
            let near = rooms[place.room].room.near(place.seat, within[place.room]);
            let others = near.filter_map(|seat| sitting.get(&Place { seat, ..place })).filter(|&&other| person < other);
            pairs.extend(others.map(|&other| [person, other]));
        }
        pairs
    }
}

/// What people had in earlier plans, each thing once.
#[derive(Clone, Default)]
pub struct Earlier {
    pub meet: Meet,
    pub seats: BTreeSet<(usize, Place)>,
    pub neighbours: BTreeSet<[usize; 2]>,
    /// The people who seem to have had a seat, but whose seat or neighbours cannot be told.
    pub unknown: BTreeSet<usize>,
}

impl Scope {
    /// Whether all that is within the other is within this, in any room.
    pub fn includes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Near(wide @ Near::Pattern(_)), Self::Near(narrow @ Near::Pattern(_)))
            | (Self::Near(wide @ Near::Distance(_)), Self::Near(narrow @ Near::Distance(_))) => wide >= narrow,
            _ => self == Self::Room || self == other,
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Near(near) => near.fmt(out),
            Self::Met(meet) => meet.asked().fmt(out),
            Self::Room => out.write_str("room"),
        }
    }
}

impl NamedPair {
    /// The definition, which the checker reads. The planner compiles its own.
    pub fn is_met(&self, event: &Event, [a, b]: [Place; 2]) -> bool {
        let room = &event.rooms[a.room].room;
        let is_within = a.room == b.room
            && match self.scope {
                Scope::Room => true,
                Scope::Met(meet) => room.near(a.seat, meet.within(room)).any(|seat| seat == b.seat),
                Scope::Near(Near::Table) => room.tables().of(a.seat) == room.tables().of(b.seat),
                Scope::Near(near) => room.near(a.seat, near).any(|seat| seat == b.seat),
            };
        is_within == self.wants_near
    }

    /// As the pairs file has it, such as "apart around".
    pub fn kind(&self) -> String {
        format!("{} {}", if self.wants_near { "near" } else { "apart" }, self.scope)
    }

    /// What is asked, to follow "must be" or "would like to be".
    pub fn asks(&self) -> Message {
        match (self.scope, self.wants_near) {
            (Scope::Room, true) => "in one room".into(),
            (Scope::Room, false) => "in different rooms".into(),
            (Scope::Near(Near::Table), true) => "at one table".into(),
            (Scope::Near(Near::Table), false) => "at different tables".into(),
            (Scope::Near(Near::Pattern(Pattern::Beside)), true) => "side by side".into(),
            (Scope::Near(Near::Distance(length)), true) => message!("within {length}"),
            (Scope::Near(Near::Distance(length)), false) => message!("at least {length} apart"),
            (scope, true) => message!("neighbours ({})", Within(scope)),
            (scope, false) => message!("apart ({})", Within(scope)),
        }
    }
}

impl Earlier {
    /// Adds a plan, as far as it is about these people and rooms.
    pub fn add(&mut self, rooms: &[Venue], seating: &Seating) {
        self.neighbours.extend(self.meet.pairs(rooms, seating));
        for (person, place) in seated(seating) {
            self.seats.insert((person, place));
            self.unknown.extend(rooms[place.room].room.is_undrawn().then_some(person));
        }
    }

    /// The earlier neighbours, as wishes to be apart.
    pub fn wishes(&self) -> impl Iterator<Item = NamedPair> {
        let scope = Scope::Met(self.meet);
        self.neighbours.iter().map(move |&people| NamedPair { people, wants_near: false, scope, weight: Some(1) })
    }
}
