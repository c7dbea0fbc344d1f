//! Plans, as their files have them and as they apply to an event.

use rustc_hash::FxHashSet;

use super::{Event, Field, Finder, Lookup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub room: usize,
    pub seat: usize,
}

/// Each person's place, if they have one.
pub type Seating = Vec<Option<Place>>;

/// Those who have a place, each with it.
pub fn seated(seating: &[Option<Place>]) -> impl Iterator<Item = (usize, Place)> {
    seating.iter().enumerate().filter_map(|(person, place)| Some((person, (*place)?)))
}

/// A row of a plan. Somebody left over has an empty room and seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub room: Field,
    pub seat: Field,
    pub id: Field,
    pub name: Field,
    pub paper: Field,
    /// A value for each of the plan's other columns, or none at all.
    pub others: Vec<String>,
}

impl Entry {
    pub fn has_seat(&self) -> bool {
        !self.room.is_empty() || !self.seat.is_empty()
    }
}

/// A plan's rows matched to an event's people and seats.
#[derive(Clone, Default)]
pub struct Plan {
    pub seating: Seating,
    /// Each person's row. It can name a seat that the event does not have.
    pub entries: Vec<Option<Entry>>,
    /// Rows of people who are not on the roster.
    pub strangers: Vec<Entry>,
    /// Further rows of people who have one already.
    pub repeats: Vec<(usize, Entry)>,
    /// If it was read from a file, the rooms that its rows name, in their order.
    pub room_names: Vec<String>,
    /// The columns that somebody has added to its file.
    pub other_columns: Vec<String>,
}

impl Plan {
    pub fn new(event: &Event, ids: &Lookup, rows: Vec<Entry>) -> Self {
        let count = event.people.len();
        let mut plan = Self { seating: vec![None; count], entries: vec![None; count], ..Self::default() };
        let finder = Finder::new(&event.rooms);
        plan.room_names = room_names(&rows);
        // Exact ids go first, so that the row of a leaver "7" is not taken for that of "007".
        let found = rows.into_iter().map(|entry| (ids.find(&entry.id), entry));
        let (exact, loose): (Vec<_>, Vec<_>) =
            found.partition(|(person, entry)| person.is_some_and(|person| event.people[person].id == entry.id));
        for (person, entry) in exact.into_iter().chain(loose) {
            match person {
                None => plan.strangers.push(entry),
                Some(person) if plan.entries[person].is_some() => plan.repeats.push((person, entry)),
                Some(person) => {
                    plan.seating[person] = finder.place(&entry.room, &entry.seat);
                    plan.entries[person] = Some(entry);
                }
            }
        }
        plan
    }

    /// The person is left with no paper.
    pub fn assign(&mut self, event: &Event, person: usize, place: Option<Place>) {
        let others = self.entries[person].take().map(|entry| entry.others).unwrap_or_default();
        (self.seating[person], self.entries[person]) = (place, Some(Entry { others, ..event.entry(person, place) }));
    }

    /// As its file has it; empty if it has none.
    pub fn paper(&self, person: usize) -> &str {
        self.entries[person].as_ref().map_or("", |entry| &entry.paper)
    }

    /// Takes the other columns from an older plan, and the papers of those who have the same seat.
    pub fn inherit(&mut self, old: &Self) {
        self.other_columns.clone_from(&old.other_columns);
        for (person, (entry, before)) in self.entries.iter_mut().zip(&old.entries).enumerate() {
            if let Some((entry, before)) = entry.as_mut().zip(before.as_ref()) {
                entry.others.clone_from(&before.others);
                if self.seating[person].is_some() && self.seating[person] == old.seating[person] {
                    entry.paper.clone_from(&before.paper);
                }
            }
        }
    }

    /// The same rows for an event with other people. `changed` is somebody's place in the old event and in the new.
    pub fn carried_to(&self, event: &Event, changed: Option<(usize, Option<usize>)>) -> Self {
        let mut entries = self.entries.clone();
        if let Some((old, new)) = changed {
            let renamed = |(entry, new): (Entry, usize)| Entry {
                id: event.people[new].id.clone(),
                name: event.people[new].name.clone(),
                ..entry
            };
            entries[old] = entries[old].take().zip(new).map(renamed);
        }
        let others = self.repeats.iter().map(|(_, entry)| entry).chain(&self.strangers).cloned();
        let rows = entries.into_iter().flatten().chain(others).collect();
        Self { other_columns: self.other_columns.clone(), ..Self::new(event, &event.ids(), rows) }
    }

    /// A plan that lists everyone.
    pub fn of(event: &Event, seating: Seating) -> Self {
        let entries = seating.iter().enumerate().map(|(person, &place)| Some(event.entry(person, place))).collect();
        Self { seating, entries, ..Self::default() }
    }
}

/// In the order in which they first come.
fn room_names(rows: &[Entry]) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let names = rows.iter().map(|row| &row.room);
    names.filter(|&room| !room.is_empty() && seen.insert(room)).map(Field::to_string).collect()
}

impl Event {
    pub fn entry(&self, person: usize, place: Option<Place>) -> Entry {
        let (room, seat) = self.labels(place);
        let person = &self.people[person];
        Entry {
            room: room.into(),
            seat: seat.into(),
            id: person.id.clone(),
            name: person.name.clone(),
            ..Entry::default()
        }
    }

    /// A paper's place among the event's, as a plan may have it after a spreadsheet or a typist.
    pub fn find_paper(&self, text: &str) -> Option<usize> {
        let exact = self.papers.iter().position(|paper| paper == text);
        let loose = || self.papers.iter().position(|paper| Lookup::loose_form(paper) == Lookup::loose_form(text));
        exact.or_else(|| if text.is_empty() { None } else { loose() })
    }

    /// The room's name and the seat's label, both empty for no place.
    pub fn labels(&self, place: Option<Place>) -> (&str, &str) {
        place.map_or(("", ""), |place| (&self.rooms[place.room].name, self.seat(place).label()))
    }

    /// Everyone in the order of rooms and seats, and then those without a seat.
    pub fn in_seat_order(seating: &[Option<Place>]) -> Vec<usize> {
        let mut people: Vec<usize> = (0..seating.len()).collect();
        people.sort_by_cached_key(|&person| {
            seating[person].map_or(u64::MAX, |place| (place.room as u64) << 32 | place.seat as u64)
        });
        people
    }
}
