//! Finding ids, rooms and seats as people and spreadsheets write them.

use std::cell::OnceCell;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Event, Field};
use crate::room::Seat;
use crate::text::key;

/// Each text's index, or `None` where several have it.
type Shared = FxHashMap<Field, Option<usize>>;

/// Finds a text exactly, or else by an alias, or else as the only one that differs from it just in leading zeros or
/// letter case.
pub struct Lookup {
    exact: FxHashMap<Field, usize>,
    aliases: Shared,
    loose: OnceLock<Shared>,
}

fn shared(texts: impl Iterator<Item = (String, usize)>) -> Shared {
    let mut shared = Shared::with_capacity_and_hasher(texts.size_hint().0, FxBuildHasher);
    for (text, index) in texts {
        shared
            .entry(text.into())
            .and_modify(|found| *found = found.filter(|&found| found == index))
            .or_insert(Some(index));
    }
    shared
}

impl Lookup {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut exact: FxHashMap<Field, usize> = texts.into_iter().map(Field::new).zip(0..).collect();
        exact.remove("");
        Self { exact, aliases: Shared::default(), loose: OnceLock::new() }
    }

    pub fn with_aliases(self, aliases: &[(String, usize)]) -> Self {
        Self { aliases: shared(aliases.iter().cloned()), ..self }
    }

    /// The aliases that stand for just one index, and are not themselves one of the texts.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, usize)> {
        self.aliases
            .iter()
            .filter(|(alias, _)| !self.exact.contains_key(alias.as_str()))
            .filter_map(|(alias, index)| Some((alias.as_str(), (*index)?)))
    }

    /// What is left of a text that has been through a spreadsheet or a typist.
    pub fn loose_form(text: &str) -> String {
        let bare = text.trim_start_matches('0');
        key(if bare.is_empty() { &text[..text.len().min(1)] } else { bare })
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.exact
            .get(text)
            .copied()
            .or_else(|| *self.aliases.get(text)?)
            .or_else(|| *self.loose().get(&*Self::loose_form(text))?)
    }

    /// Whether a text that was not found could be any of several.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        self.loose().get(&*Self::loose_form(text)) == Some(&None)
    }

    fn loose(&self) -> &Shared {
        self.loose.get_or_init(|| {
            let texts = self.exact.iter().map(|(text, &index)| (Self::loose_form(text), index));
            let mut loose = shared(texts);
            for (form, index) in shared(self.aliases().map(|(alias, index)| (Self::loose_form(alias), index))) {
                loose.entry(form).or_insert(index);
            }
            loose
        })
    }
}

/// Finds an event's rooms, and their seats.
pub struct Finder<'a> {
    event_rooms: &'a [super::Venue],
    rooms: Lookup,
    seats: Vec<OnceCell<Lookup>>,
    /// For each room, a seat of each named table.
    tables: Vec<OnceCell<Shared>>,
}

impl<'a> Finder<'a> {
    pub fn new(rooms: &'a [super::Venue]) -> Self {
        let names = Lookup::new(rooms.iter().map(|venue| venue.name.as_str()));
        let (seats, tables) = rooms.iter().map(|_| Default::default()).unzip();
        Self { event_rooms: rooms, rooms: names, seats, tables }
    }

    pub fn room(&self, name: &str) -> Option<usize> {
        self.rooms.find(name)
    }

    pub fn seat(&self, room: usize, label: &str) -> Option<usize> {
        let venue = &self.event_rooms[room];
        self.seats[room]
            .get_or_init(|| Lookup::new(venue.room.seats().iter().map(Seat::label)).with_aliases(&venue.label_aliases))
            .find(label)
    }

    /// "Table 3", "T3" and "3" are one table, and so are "Head table" and "Head".
    pub fn table(&self, room: usize, name: &str) -> Option<super::Zone> {
        let bare = |name: &str| {
            let name = key(name);
            let name = name.trim_start_matches("table").trim_end_matches("table").trim_matches([' ', '#', '-']);
            Lookup::loose_form(name.strip_prefix('t').filter(|rest| rest.parse::<u32>().is_ok()).unwrap_or(name))
        };
        let own = &self.event_rooms[room].room;
        let firsts =
            || (0..own.seats().len()).filter_map(|seat| Some((own.named_table(seat)?, own.tables().mates(seat)[0])));
        let forms = |name: &str| [format!("={}", key(name)), bare(name)];
        let known = self.tables[room]
            .get_or_init(|| shared(firsts().flat_map(|(name, seat)| forms(name).map(|form| (form, seat)))));
        let seat = forms(name).into_iter().find_map(|form| *known.get(&*form)?)?;
        Some(super::Zone(super::Place { room, seat }))
    }

    pub fn place(&self, room: &str, seat: &str) -> Option<super::Place> {
        let room = self.room(room)?;
        Some(super::Place { room, seat: self.seat(room, seat)? })
    }
}

impl Event {
    pub fn ids(&self) -> Lookup {
        Lookup::new(self.people.iter().map(|person| person.id.as_str())).with_aliases(&self.id_aliases)
    }
}
