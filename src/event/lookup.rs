//! Finding ids, rooms and seats as people and spreadsheets write them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Event;
use crate::room::Seat;
use crate::text::key;

/// Finds a text exactly, or else the only one that differs from it just in leading zeros or letter case.
pub struct Lookup<'a> {
    exact: FxHashMap<&'a str, usize>,
    loose: OnceCell<FxHashMap<String, Option<usize>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            exact: texts.into_iter().zip(0..).filter(|(text, _)| !text.is_empty()).collect(),
            loose: OnceCell::new(),
        }
    }

    /// What is left of a text that has been through a spreadsheet or a typist.
    pub fn loose_form(text: &str) -> String {
        let bare = text.trim_start_matches('0');
        key(if bare.is_empty() { &text[..text.len().min(1)] } else { bare })
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.exact.get(text).copied().or_else(|| *self.loose().get(&Self::loose_form(text))?)
    }

    /// Whether a text that was not found could be any of several.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        self.loose().get(&Self::loose_form(text)) == Some(&None)
    }

    fn loose(&self) -> &FxHashMap<String, Option<usize>> {
        self.loose.get_or_init(|| Self::loosely(self.exact.iter().map(|(&text, &index)| (text, index))))
    }

    /// Each loose form's index, or `None` where several texts have that form.
    pub fn loosely(texts: impl Iterator<Item = (&'a str, usize)>) -> FxHashMap<String, Option<usize>> {
        let mut loose = FxHashMap::default();
        for (text, index) in texts {
            loose.entry(Self::loose_form(text)).and_modify(|found| *found = None).or_insert(Some(index));
        }
        loose
    }
}

/// Finds an event's rooms, and their seats.
pub struct Finder<'a> {
    event_rooms: &'a [super::Venue],
    rooms: Lookup<'a>,
    seats: Vec<OnceCell<Lookup<'a>>>,
}

impl<'a> Finder<'a> {
    pub fn new(rooms: &'a [super::Venue]) -> Self {
        let names = Lookup::new(rooms.iter().map(|venue| venue.name.as_str()));
        Self { event_rooms: rooms, rooms: names, seats: rooms.iter().map(|_| OnceCell::new()).collect() }
    }

    pub fn room(&self, name: &str) -> Option<usize> {
        self.rooms.find(name)
    }

    pub fn seat(&self, room: usize, label: &str) -> Option<usize> {
        self.seats[room]
            .get_or_init(|| Lookup::new(self.event_rooms[room].room.seats().iter().map(Seat::label)))
            .find(label)
    }

    pub fn place(&self, room: &str, seat: &str) -> Option<super::Place> {
        let room = self.room(room)?;
        Some(super::Place { room, seat: self.seat(room, seat)? })
    }
}

impl Event {
    pub fn ids(&self) -> Lookup<'_> {
        Lookup::new(self.people.iter().map(|person| person.id.as_str()))
    }
}
