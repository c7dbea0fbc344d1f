//! Rooms that have a rule about neighbours, and no drawing to check it by.

use super::{Aim, Event, NamedPair, Place, Rule, Scope};

/// Where a plan's neighbours can be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Told {
    Everywhere,
    InDrawnRooms,
    Nowhere,
}

impl Event {
    /// For each room.
    pub fn unchecked(&self) -> Vec<bool> {
        let is_shared = |rule: &Rule| match rule {
            Rule::Spacing { .. } => false,
            _ => matches!(rule, Rule::Aim(Aim::Far, _)) || !rule.nears().is_empty(),
        };
        let mut has_rule = vec![self.rules.iter().any(is_shared); self.rooms.len()];
        for rule in &self.rules {
            if let &Rule::Spacing { room, .. } = rule {
                has_rule[room] = true;
            }
        }
        self.rooms.iter().zip(has_rule).map(|(venue, has_rule)| has_rule && venue.room.is_undrawn()).collect()
    }

    /// For each room, whether it is used only once the others are full. None is, if they are all unchecked.
    pub fn last_resorts(&self) -> Vec<bool> {
        let unchecked = self.unchecked();
        let has_other =
            self.rooms.iter().zip(&unchecked).any(|(venue, &is_unchecked)| !venue.is_closed && !is_unchecked);
        unchecked.into_iter().map(|is_unchecked| is_unchecked && has_other).collect()
    }

    /// The names of the unchecked rooms in which somebody may have a neighbour.
    pub fn unchecked_in(&self, seating: &[Option<Place>]) -> Vec<String> {
        let rooms = self.rooms.iter().zip(self.unchecked()).zip(self.count_by_room(seating.iter().flatten()));
        rooms
            .filter(|&((_, is_unchecked), people)| is_unchecked && people > 1)
            .map(|((venue, _), _)| venue.name.clone())
            .collect()
    }

    pub fn told(&self, seating: &[Option<Place>]) -> Told {
        let rooms =
            self.rooms.iter().zip(self.count_by_room(seating.iter().flatten())).filter(|&(_, people)| people > 1);
        let (undrawn, drawn): (Vec<_>, Vec<_>) = rooms.partition(|(venue, _)| venue.room.is_undrawn());
        match (undrawn.is_empty(), drawn.is_empty()) {
            (true, _) => Told::Everywhere,
            (false, false) => Told::InDrawnRooms,
            (false, true) => Told::Nowhere,
        }
    }
}

impl Told {
    /// To follow a statement about neighbours.
    pub fn proviso(self) -> &'static str {
        if self == Self::Everywhere { "" } else { " in the rooms that are drawn" }
    }
}

impl NamedPair {
    /// Whether it is about nearness, and both people are in one room that is not drawn.
    pub fn is_unchecked(&self, event: &Event, seating: &[Option<Place>]) -> bool {
        let [a, b] = self.people.map(|person| seating[person].map(|place| place.room));
        self.scope != Scope::Room && a == b && a.is_some_and(|room| event.rooms[room].room.is_undrawn())
    }
}
