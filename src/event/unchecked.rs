//! Rooms that have a rule about neighbours, and no drawing to check it by.

use super::{Aim, Effect, Event, Fill, NamedPair, Place, Rule, Scope};

/// Where a plan's neighbours can be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Told {
    Everywhere,
    InDrawnRooms,
    Nowhere,
}

impl Event {
    /// For each room, whether it is not drawn and has one of these rules.
    fn undrawn_with(&self, counts: impl Fn(&Rule) -> bool) -> Vec<bool> {
        let is_shared = |rule: &Rule| !matches!(rule, Rule::Spacing { .. }) && counts(rule);
        let mut has_rule = vec![self.rules.iter().any(is_shared); self.rooms.len()];
        for rule in &self.rules {
            if let &Rule::Spacing { room, .. } = rule {
                has_rule[room] = true;
            }
        }
        self.rooms.iter().zip(has_rule).map(|(venue, has_rule)| has_rule && venue.room.is_undrawn()).collect()
    }

    fn unchecked(&self) -> Vec<bool> {
        self.undrawn_with(|rule| matches!(rule, Rule::Aim(Aim::Far, _)) || !rule.nears().is_empty())
    }

    /// No room is marked if all that are open would be.
    fn unless_all(&self, marks: Vec<bool>) -> Vec<bool> {
        let has_other = self.rooms.iter().zip(&marks).any(|(venue, &is_marked)| !venue.is_closed && !is_marked);
        marks.into_iter().map(|is_marked| is_marked && has_other).collect()
    }

    /// For each room, whether the others are better where no aim minds, since neighbours matter and it is not drawn.
    pub fn shunned(&self) -> Vec<bool> {
        let undrawn = || self.rooms.iter().map(|venue| venue.room.is_undrawn()).collect();
        self.unless_all(if self.fill == Fill::Spread { undrawn() } else { self.unchecked() })
    }

    /// For each room, whether it is used only once the others are full, since a rule could be broken there unseen.
    pub fn last_resorts(&self) -> Vec<bool> {
        let keeps_apart = |pair: &NamedPair| pair.weight.is_none() && !pair.wants_near && pair.scope != Scope::Room;
        self.unless_all(self.undrawn_with(|rule| match rule {
            Rule::Pair(rule) => rule.effect == Effect::Forbid,
            Rule::Named(pairs) => pairs.iter().any(keeps_apart),
            _ => false,
        }))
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
