//! People, rooms, rules and plans as values, and the checker.

mod aims;
mod check;
mod exception;
mod grouping;
mod kind;
mod lookup;
mod mix;
mod named;
mod order;
mod overlap;
mod plan;
mod rounds;
mod rules;
mod staff;
mod time;
mod unchecked;
mod zone;

pub use aims::{Aim, Figures, Split};
pub use check::{Breach, Broken, paper_clashes};
pub use exception::{Exception, Renamed, check};
pub use grouping::{Grouping, Placeholders, is_placeholder};
pub use kind::EventKind;
pub use lookup::{Finder, Lookup};
pub use mix::Uneven;
pub use named::{Earlier, Meet, NamedPair, Scope};
pub use order::{Order, Path, Side, Way};
pub use overlap::{Occupant, overlaps};
pub use plan::{Entry, Place, Plan, Seating, seated};
pub use rounds::{Guests, Repeats, Round};
pub use rules::{Effect, Fill, Only, POWER, PairRule, Pairs, Rule, RuleId, Spare};
pub use staff::{Away, Invigilator, Staffing};
pub use time::{Exam, Moment, Slot, Span, Stay, Times, hour_of};
pub use unchecked::Told;
pub use zone::{Level, Zone};

use std::sync::{Arc, LazyLock};

use crate::room::{Length, Near, Room, Seat};

/// The most different distances that an event's rules may name.
pub const MAX_DISTANCES: usize = 15;

#[derive(Clone)]
pub struct Event {
    pub title: String,
    /// The roster's columns, then those that joined files add.
    pub columns: Vec<String>,
    pub people: Vec<Person>,
    /// Other texts that stand for an id, each with its person: `72` for a cell that shows `S000072`.
    pub id_aliases: Vec<(String, usize)>,
    pub rooms: Vec<Venue>,
    /// Rules about one person, their needs and pins, are in their [`Person`].
    pub rules: Vec<Rule>,
    pub fill: Fill,
    pub public: Public,
    pub printing: Printing,
    /// The versions that are dealt; none, or two or more.
    pub papers: Vec<String>,
    /// Of a sitting that has a start.
    pub slot: Option<Slot>,
    /// If invigilators are counted.
    pub staffing: Option<Staffing>,
}

/// A value of the roster. Most are short, and then take no memory of their own.
pub type Field = compact_str::CompactString;

#[derive(Clone, Debug, Default)]
pub struct Person {
    pub id: Field,
    pub name: Field,
    /// The name with the family name first, if the roster has that in a column of its own.
    pub family_first: Option<Field>,
    /// A value for each of the event's columns.
    pub fields: Box<[Field]>,
    /// Most people have none, and then take half the memory.
    pub requests: Option<Box<Requests>>,
    /// If the roster has courses or starts.
    pub stay: Option<Arc<Stay>>,
    /// Whether they were added at the door, and so count against `spare`.
    pub is_late: bool,
}

/// What one person asks of a seat, or of the staff.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requests {
    /// The tags that the seat must have, beyond what everyone needs. Sorted.
    pub needs: Vec<String>,
    /// Those of them that only hidden columns give.
    pub hidden_needs: Vec<String>,
    /// The tags that the seat must not have. Sorted.
    pub avoids: Vec<String>,
    /// For the staff. They have no bearing on the seat.
    pub notes: Vec<String>,
    pub room: Option<usize>,
    /// A seat of that room.
    pub seat: Option<usize>,
    /// Or else a table of that room, on any chair.
    pub table: Option<Zone>,
}

/// A room as one event uses it.
#[derive(Clone)]
pub struct Venue {
    pub name: String,
    pub building: Option<String>,
    /// The first of the event's rooms that has the same building.
    pub first_in_building: Option<usize>,
    pub room: Arc<Room>,
    /// Other texts that stand for a label, each with its seat.
    pub label_aliases: Vec<(String, usize)>,
    /// Tags for all its seats.
    pub tags: Vec<String>,
    /// Tags for some seats, sorted by seat.
    pub seat_tags: Vec<(usize, String)>,
    /// Sorted.
    pub blocked: Vec<usize>,
    /// For each socket that is taken by somebody who is not among the event's people, its outlet.
    pub taken_sockets: Vec<usize>,
    pub private: bool,
    /// Whether it is for other sittings only, or closed when this one starts.
    pub is_closed: bool,
    /// The times under `closed` that fall in this sitting.
    pub closures: Vec<Span>,
}

/// What the organiser has chosen for the pack. No hidden column is among the others.
#[derive(Clone, Default)]
pub struct Printing {
    pub kind: EventKind,
    /// On cards and sign-in sheets.
    pub show: Vec<usize>,
    /// On cover sheets; by default those of the rules.
    pub count: Option<Vec<usize>>,
    pub hide: Vec<usize>,
    /// In the spreadsheets.
    pub merge: Vec<usize>,
}

/// What public pages and cards say of a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Public {
    #[default]
    Name,
    Id,
    Both,
}

impl Requests {
    /// As a [`Person`] holds them.
    pub fn if_any(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}

impl Person {
    pub fn requests(&self) -> &Requests {
        static NONE: LazyLock<Requests> = LazyLock::new(Requests::default);
        self.requests.as_deref().unwrap_or_else(|| &NONE)
    }

    pub fn shown_needs(&self) -> impl Iterator<Item = &str> {
        self.requests().needs.iter().filter(|need| !self.requests().hidden_needs.contains(need)).map(String::as_str)
    }

    /// The name and id, for messages.
    pub fn called(&self) -> String {
        crate::text::called(&self.name, &self.id)
    }

    pub fn name_or_id(&self) -> &Field {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

impl Venue {
    pub fn is_usable(&self, seat: usize) -> bool {
        !self.is_closed && self.room.seats()[seat].is_usable() && self.blocked.binary_search(&seat).is_err()
    }

    pub fn block(&mut self, seat: usize) {
        if let Err(place) = self.blocked.binary_search(&seat) {
            self.blocked.insert(place, seat);
        }
    }

    /// Of one of the room's outlets, if it or else the event has a number of sockets.
    pub fn free_sockets(&self, outlet: usize, usual: Option<usize>) -> Option<usize> {
        let taken = self.taken_sockets.iter().filter(|&&own| own == outlet).count();
        Some(self.room.outlets().list[outlet].sockets.or(usual)?.saturating_sub(taken))
    }

    pub fn usable(&self) -> impl Iterator<Item = usize> {
        (0..self.room.seats().len()).filter(|&seat| self.is_usable(seat))
    }

    /// Every tag of a seat. One may come twice.
    pub fn tags_of(&self, seat: usize) -> impl Iterator<Item = &str> {
        self.room.seats()[seat].tags().chain(self.tags.iter().map(String::as_str)).chain(self.own_tags(seat))
    }

    /// Those that `seat_tags` gives a seat.
    pub fn own_tags(&self, seat: usize) -> impl Iterator<Item = &str> {
        let first = self.seat_tags.partition_point(|&(tagged, _)| tagged < seat);
        self.seat_tags[first..].iter().take_while(move |&&(tagged, _)| tagged == seat).map(|(_, tag)| tag.as_str())
    }

    /// The tags of all seats, usable or not, with repeats.
    pub fn all_tags(&self) -> impl Iterator<Item = &str> {
        (0..self.room.seats().len()).flat_map(|seat| self.tags_of(seat))
    }
}

impl Event {
    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }

    /// One grouping for each column that a rule names.
    pub fn groupings(&self) -> Vec<&Grouping> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.rules.iter().filter_map(Rule::grouping).filter(|grouping| seen.insert(grouping.column)).collect()
    }

    pub fn is_hidden(&self, column: usize) -> bool {
        self.printing.hide.contains(&column)
    }

    /// Those whose column is not hidden.
    pub fn shown_groupings(&self) -> Vec<&Grouping> {
        self.groupings().into_iter().filter(|grouping| !self.is_hidden(grouping.column)).collect()
    }

    pub fn shown_columns(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| !self.is_hidden(column)).collect()
    }

    pub fn earlier(&self) -> Option<&Earlier> {
        self.rules.iter().find_map(|rule| if let Rule::Unlike(earlier) = rule { Some(&**earlier) } else { None })
    }

    pub fn without_earlier_plans(&self) -> Self {
        let mut event = self.clone();
        event.rules.retain(|rule| !matches!(rule, Rule::Unlike(_)));
        event
    }

    pub fn pair_rules(&self) -> impl Iterator<Item = &PairRule> {
        self.rules.iter().filter_map(|rule| if let Rule::Pair(rule) = rule { Some(rule) } else { None })
    }

    /// The distances that the rules name, shortest first and each once.
    pub fn distances(&self) -> Vec<Length> {
        let nears: std::collections::BTreeSet<Near> = self.rules.iter().flat_map(Rule::nears).collect();
        nears
            .into_iter()
            .filter_map(|near| if let Near::Distance(length) = near { Some(length) } else { None })
            .collect()
    }

    /// The tags that everyone's seat must have.
    pub fn common_needs(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter_map(|rule| if let Rule::Need(tag) = rule { Some(tag.as_str()) } else { None })
    }

    pub fn reserved_tags(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter_map(|rule| if let Rule::Reserve(tag) = rule { Some(tag.as_str()) } else { None })
    }

    /// The person's own, then those that everyone has.
    pub fn needs_of<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a str> {
        person.requests().needs.iter().map(String::as_str).chain(self.common_needs())
    }

    pub fn needs_power(&self, person: &Person) -> bool {
        self.needs_of(person).any(|need| need == POWER)
    }

    /// Whether the seat is usable, is in the person's room and at their table, has the tags that they need and is not reserved for others.
    pub fn suits(&self, person: usize, Place { room, seat }: Place) -> bool {
        let (venue, person) = (&self.rooms[room], &self.people[person]);
        let has = |wanted: &str| venue.tags_of(seat).any(|tag| tag == wanted);
        venue.is_usable(seat)
            && person.requests().room.is_none_or(|own| own == room)
            && person.requests().table.is_none_or(|own| own == self.zone(Place { room, seat }, Level::Table))
            && self.needs_of(person).all(has)
            && self.reserved_tags().all(|tag| !has(tag) || self.needs_of(person).any(|need| need == tag))
    }

    /// The groups that sit together.
    pub fn teams(&self) -> Option<&Grouping> {
        self.rules.iter().find_map(|rule| if let Rule::Together(teams) = rule { Some(teams) } else { None })
    }

    pub fn order(&self) -> Option<&Order> {
        self.rules.iter().find_map(|rule| if let Rule::Order(order) = rule { Some(order) } else { None })
    }

    /// The latecomers to leave room for.
    pub fn spare(&self) -> &[Spare] {
        self.rules
            .iter()
            .find_map(|rule| if let Rule::Spare(spare) = rule { Some(&spare[..]) } else { None })
            .unwrap_or_default()
    }

    /// The tags of all usable seats.
    pub fn seat_tags(&self) -> std::collections::BTreeSet<&str> {
        self.rooms.iter().flat_map(|venue| venue.usable().flat_map(move |seat| venue.tags_of(seat))).collect()
    }

    /// The first few of these people, for messages.
    pub fn names(&self, people: &[usize], most: usize) -> String {
        crate::text::list(people.iter().map(|&person| self.people[person].called()), most)
    }

    /// The seat, table or room that somebody is pinned to, for messages.
    pub fn pin_of(&self, person: &Person) -> Option<String> {
        let &Requests { room, seat, table, .. } = person.requests();
        let venue = &self.rooms[room?];
        Some(match (seat, table) {
            (Some(seat), _) => self.describe(Place { room: room?, seat }),
            (_, Some(Zone(first))) => format!("{} {}", venue.name, venue.room.table_name(first.seat)),
            _ => venue.name.clone(),
        })
    }

    pub fn seat(&self, place: Place) -> &Seat {
        &self.rooms[place.room].room.seats()[place.seat]
    }

    /// The room and seat, for messages.
    pub fn describe(&self, place: Place) -> String {
        format!("{} {}", self.rooms[place.room].name, self.seat(place).label())
    }

    /// For each room, how many of the places are in it.
    pub fn count_by_room<'a>(&self, places: impl Iterator<Item = &'a Place>) -> Vec<usize> {
        let mut counts = vec![0; self.rooms.len()];
        places.for_each(|place| counts[place.room] += 1);
        counts
    }

    pub fn total_walk(&self, seating: &[Option<Place>]) -> u64 {
        seating.iter().flatten().filter_map(|&place| self.seat(place).walk()).map(u64::from).sum()
    }
}
