//! Rules about particular people: named pairs, and the seats and neighbours of earlier plans.

use super::ids::{IdVec, PersonId, SeatId};
use super::reach::Reach;
use crate::event::{Level, RuleId};

pub struct Named {
    /// Of the pairs file, if there is one.
    pub rule: Option<RuleId>,
    /// Each pair stands under both its people.
    pub required: IdVec<PersonId, Vec<Partner>>,
    pub wished: IdVec<PersonId, Vec<Partner>>,
    /// Each is a clash if they have it again.
    pub earlier_seats: IdVec<PersonId, Vec<SeatId>>,
}

/// The other person of a pair.
#[derive(Clone, Copy)]
pub struct Partner {
    pub person: PersonId,
    pub scope: Scope,
    pub wants_near: bool,
    /// The clashes that it counts as, if it is a wish.
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Within(Reach),
    Table,
    Room,
    Building,
    /// The one that each room has for who has met, where the rooms differ in that.
    Meeting,
}

impl From<Level> for Scope {
    fn from(level: Level) -> Self {
        match level {
            Level::Table => Self::Table,
            Level::Room => Self::Room,
            Level::Building => Self::Building,
        }
    }
}
