//! Tables, rooms and buildings: the zones that seats fall into.

use super::{Aim, Event, Fill, Person, Place, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Table,
    Room,
    Building,
}

/// One table, room or building, known by its first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zone(pub Place);

impl Level {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Room => "room",
            Self::Building => "building",
        }
    }
}

impl Event {
    pub fn zone(&self, Place { room, seat }: Place, level: Level) -> Zone {
        let venue = &self.rooms[room];
        Zone(match level {
            Level::Table => Place { room, seat: venue.room.tables().mates(seat)[0] },
            Level::Room => Place { room, seat: 0 },
            Level::Building => Place { room: venue.first_in_building.unwrap_or(room), seat: 0 },
        })
    }

    /// Whether a room has tables by name, or an aim is about tables.
    pub fn has_tables(&self) -> bool {
        let is_of_tables = |rule: &Rule| matches!(rule, Rule::Aim(Aim::SameTable, _) | Rule::Mix(_, Level::Table));
        matches!(self.fill, Fill::Even { .. })
            || self.rules.iter().any(is_of_tables)
            || self.rooms.iter().any(|venue| venue.room.has_named_tables())
    }

    /// Of somebody who is pinned to a table, or to one of its chairs.
    pub fn pinned_table(&self, person: &Person) -> Option<Zone> {
        let own = person.requests();
        own.room.zip(own.seat).map(|(room, seat)| self.zone(Place { room, seat }, Level::Table)).or(own.table)
    }

    /// With its room, if there are several.
    pub fn table_name(&self, Place { room, seat }: Place) -> String {
        let (venue, name) = (&self.rooms[room], self.rooms[room].room.table_name(seat));
        if self.rooms.len() == 1 { name } else { format!("{} {name}", venue.name) }
    }
}
