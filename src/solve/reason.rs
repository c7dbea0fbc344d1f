//! Why an event has no plan, or somebody no seat, as data. [`wording`](super::wording) makes the sentences.

use std::collections::BTreeMap;

use super::model::{Class, PersonId, RoomId, Scope};
use crate::event::{Place, RuleId};

#[derive(Debug)]
pub enum Reason {
    /// These people, who are of one class, cannot have any seat at all.
    NoSuitableSeat(Vec<PersonId>),
    SamePin {
        people: [PersonId; 2],
        place: Place,
    },
    PinsBreakRules {
        people: [PersonId; 2],
        places: [Place; 2],
        rules: Vec<RuleId>,
    },
    TooFewSeats(Shortage),
    GroupTooLarge(LargeGroup),
    TeamCannotJoin {
        member: PersonId,
        size: usize,
        obstacle: TeamObstacle,
    },
    /// So many teams are at least this large, and the blocks of seats hold only `fit` of them.
    TooManyLargeTeams {
        teams: usize,
        size: usize,
        fit: usize,
    },
    /// In their teams, and with the room that the `rivals` rules ask for, only `fit` people can sit.
    TeamsDoNotFit {
        fit: usize,
        rivals: Vec<RuleId>,
    },
    /// So many people need power on seats whose outlets serve only `fit` of them.
    TooFewSockets {
        demands: Vec<Demand>,
        fit: usize,
    },
    PairsCannotHold {
        people: Vec<PersonId>,
        obstacle: PairObstacle,
    },
    /// The complete search found no plan, or the 0-1 program's relaxation has no solution.
    EverySeatingFails,
    /// No proof: only that the best seating found leaves so many out.
    NoneFound {
        unseated: usize,
    },
    /// How many of the seats that would suit each obstacle rules out.
    KeptOut {
        person: PersonId,
        obstacles: BTreeMap<SeatObstacle, usize>,
    },
    AlsoLeftOver(Vec<PersonId>),
}

/// A class, by one member whose needs and pins stand for all.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub example: PersonId,
    pub people: usize,
}

/// Some classes have more people than fit on the seats that suit them.
#[derive(Debug)]
pub struct Shortage {
    pub demands: Vec<Demand>,
    pub lacking: usize,
    pub suitable_seats: usize,
    pub all_seats: usize,
    /// The spacings on those seats.
    pub spacings: Vec<RuleId>,
    /// The rooms whose limit is under their suitable seats.
    pub limited_rooms: Vec<RoomId>,
}

/// A group has more people than can keep out of each other's reach.
#[derive(Debug)]
pub struct LargeGroup {
    pub rule: RuleId,
    pub member: PersonId,
    /// If only the group's members of this class are counted.
    pub class: Option<Demand>,
    pub size: usize,
    pub fit: usize,
}

#[derive(Debug)]
pub enum TeamObstacle {
    PinnedToRooms(Vec<RoomId>),
    MustSitApart(RuleId),
    BlocksTooSmall { largest: usize, has_spacing: bool },
    NoBlockHoldsPins(Vec<PersonId>),
}

#[derive(Clone, Copy, Debug)]
pub enum PairObstacle {
    /// No two seats that suit the two people keep their lines and the other rules.
    NoTwoSeats,
    /// The first must be near all the others, and no seat has more neighbours than this.
    TooManyPartners { most: usize },
    /// They must all share a table or room, and none holds more than this.
    TooManyTogether { scope: Scope, most: usize },
    /// The two must not share the table or room that other lines, or their teams, bind them to.
    JoinedByOthers(Scope),
    /// No two of them may share a table or room, and they have only so many.
    TooManyApart { scope: Scope, most: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeatObstacle {
    Taken,
    RoomIsFull,
    OutletIsFull,
    Rule(RuleId),
    TooSmallForTeam,
    AwayFromTeam,
}

impl Demand {
    pub fn of(class: &Class) -> Self {
        Self { example: class.people[0], people: class.people.len() }
    }
}
