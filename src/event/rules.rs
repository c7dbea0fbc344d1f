//! What a plan must keep to and what it aims for, and each rule's words.
//!
//! Match on [`Rule`] and [`Pairs`] without a wildcard, so that the compiler finds every reader of a new variant.

use std::sync::Arc;

use super::aims::Aim;
use super::grouping::Grouping;
use super::named::{Earlier, NamedPair, Scope};
use super::{Event, Level, Meet, Order, Path};
use crate::message::{Key, Message, Owner, Tag, Within, message};
use crate::room::{Near, Pattern};
use crate::text::{list, quoted};

/// The need that takes a socket.
pub const POWER: &str = "power";

#[derive(Clone)]
pub enum Rule {
    /// Nobody in the room has a neighbour.
    Spacing {
        room: usize,
        within: Near,
    },
    /// The room holds no more people than this.
    Limit {
        room: usize,
        most: usize,
    },
    Only(Only),
    /// Each group sits in one block.
    Together(Grouping),
    Pair(PairRule),
    /// Everyone's seat has this tag.
    Need(String),
    /// A seat with this tag goes only to somebody who needs it.
    Reserve(String),
    /// An outlet serves no more people who need power than it has sockets: its own number, or else this.
    Sockets(Option<usize>),
    Named(Arc<[NamedPair]>),
    /// An aim: as few earlier seats and neighbours as can be.
    Unlike(Arc<Earlier>),
    /// An aim: room for these latecomers.
    Spare(Vec<Spare>),
    /// An aim for the groups of a column.
    Aim(Aim, Grouping),
    /// An aim: each table or room has its share of each group.
    Mix(Grouping, Level),
    /// An aim, which takes the place of the fill.
    Order(Order),
    /// An aim for all the rounds together: people meet new people.
    Rounds(Meet),
}

/// Nobody sits in the room but people with one of these values.
#[derive(Clone)]
pub struct Only {
    pub room: usize,
    pub groups: Grouping,
    pub values: Vec<String>,
    /// The groups that have them.
    pub admitted: Vec<u32>,
}

/// So many latecomers, each with this need and no value in any column.
#[derive(Clone)]
pub struct Spare {
    /// As the settings have it.
    pub key: String,
    pub need: Option<String>,
    pub people: usize,
}

/// A place in an event's list of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub usize);

/// Some pairs of people are not to be neighbours.
#[derive(Clone)]
pub struct PairRule {
    /// Under `[rules]`. Its name is also that of a breach in JSON.
    pub key: Key,
    pub who: Pairs,
    pub within: Near,
    pub effect: Effect,
}

#[derive(Clone)]
pub enum Pairs {
    Same(Grouping),
    Different(Grouping),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Forbid,
    /// Each such pair of neighbours is a clash, and the fewer the better.
    Avoid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Near,
    Spread,
    InOrder,
    FewestRooms,
    /// At as few tables as will do, or at this many if that is more.
    Even {
        least_tables: usize,
    },
    /// Under `order`.
    Along(Path),
}

impl Rule {
    /// The groups that the rule is about, if it names a column.
    pub fn grouping(&self) -> Option<&Grouping> {
        match self {
            Self::Together(groups)
            | Self::Aim(_, groups)
            | Self::Mix(groups, _)
            | Self::Only(Only { groups, .. })
            | Self::Pair(PairRule { who: Pairs::Same(groups) | Pairs::Different(groups), .. }) => Some(groups),
            Self::Order(order) => order.groups.as_ref(),
            Self::Spacing { .. }
            | Self::Limit { .. }
            | Self::Need(_)
            | Self::Reserve(_)
            | Self::Sockets(_)
            | Self::Named(_)
            | Self::Unlike(_)
            | Self::Rounds(_)
            | Self::Spare(_) => None,
        }
    }

    /// As much of a rule that names people as is about those whom `own` finds.
    pub fn about_named_people(&self, own: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let both = |[a, b]: [usize; 2]| Some([own(a)?, own(b)?]);
        match self {
            Self::Named(pairs) => Some(Self::Named(
                pairs.iter().filter_map(|pair| Some(NamedPair { people: both(pair.people)?, ..*pair })).collect(),
            )),
            Self::Unlike(earlier) => Some(Self::Unlike(Arc::new(Earlier {
                meet: earlier.meet,
                seats: earlier.seats.iter().filter_map(|&(person, place)| Some((own(person)?, place))).collect(),
                neighbours: earlier.neighbours.iter().filter_map(|&pair| both(pair)).collect(),
                unknown: earlier.unknown.iter().filter_map(|&person| own(person)).collect(),
            }))),
            _ => None,
        }
    }

    /// Which seats the rule takes for neighbours. Named pairs may have several kinds, and some more than once.
    pub fn nears(&self) -> Vec<Near> {
        match self {
            Self::Spacing { within, .. } | Self::Pair(PairRule { within, .. }) => vec![*within],
            Self::Together(_) => vec![Pattern::Cross.into()],
            Self::Rounds(meet) => vec![meet.asked()],
            Self::Unlike(earlier) => vec![earlier.meet.asked()],
            Self::Named(pairs) => pairs
                .iter()
                .filter_map(|pair| if let Scope::Near(near) = pair.scope { Some(near) } else { None })
                .collect(),
            Self::Limit { .. }
            | Self::Only(_)
            | Self::Need(_)
            | Self::Reserve(_)
            | Self::Sockets(_)
            | Self::Spare(_)
            | Self::Aim(..)
            | Self::Mix(..)
            | Self::Order(_) => Vec::new(),
        }
    }

    /// The rule as the settings have it, such as "apart School `around`".
    pub fn name(&self, columns: &[String]) -> Message {
        let column = self.grouping().map(|groups| format!(" {}", columns[groups.column])).unwrap_or_default();
        let of_room = |key: Key, room: &usize| key.word().of(Owner::Room(*room));
        match self {
            Self::Spacing { within, .. } => message!("{} {}", Key::Spacing.word(), Within(within)),
            Self::Limit { room, most } => message!("{} {most}", of_room(Key::Max, room)),
            Self::Together(_) => message!("{}{column}", Key::Together.word()),
            Self::Pair(rule) => message!("{}{column} {}", rule.key.word(), Within(rule.within)),
            Self::Need(tag) => message!("{} {}", Key::CommonNeeds.word(), Tag(tag)),
            Self::Reserve(tag) => message!("{} {}", Key::Reserve.word(), Tag(tag)),
            Self::Only(Only { room, values, .. }) => {
                message!("{}{column} {}", of_room(Key::Only, room), list(values.iter().map(|value| quoted(value)), 4))
            }
            Self::Sockets(_) => Key::Sockets.word().into(),
            Self::Named(_) => Key::Pairs.word().into(),
            Self::Unlike(_) => Key::Unlike.word().into(),
            Self::Spare(_) => Key::Spare.word().into(),
            Self::Aim(Aim::SameRoom, _) => message!("{}{column}", Key::SameRoom.word()),
            Self::Aim(Aim::SameTable, _) => message!("{}{column}", Key::SameTable.word()),
            Self::Aim(Aim::SameBuilding, _) => message!("{}{column}", Key::SameBuilding.word()),
            Self::Aim(Aim::Far, _) => message!("{}{column}", Key::Far.word()),
            Self::Mix(..) => message!("{}{column}", Key::Mix.word()),
            Self::Rounds(_) => Key::Rounds.word().into(),
            Self::Order(_) => Key::Order.word().into(),
            Self::Aim(..) => message!("the aim for{column}"),
        }
    }
}

impl Only {
    pub fn new(room: usize, groups: Grouping, values: Vec<String>) -> Self {
        let admitted = values.iter().filter_map(|value| groups.find(value)).collect();
        Self { room, groups, values, admitted }
    }

    pub fn admits(&self, person: usize) -> bool {
        self.admitted.contains(&self.groups.group_of[person])
    }
}

impl Pairs {
    /// The definition, which the checker reads. The planner compiles its own.
    pub fn contains(&self, a: usize, b: usize) -> bool {
        match self {
            Self::Same(groups) => groups.same(a, b),
            Self::Different(groups) => !groups.same(a, b),
        }
    }

    /// Why the rule is about this pair, to follow "are neighbours".
    pub fn describe(&self, [person, _]: [usize; 2], event: &Event) -> String {
        let columns = &event.columns;
        match self {
            Self::Same(groups) if event.is_hidden(groups.column) => {
                format!("with the same {}", columns[groups.column])
            }
            Self::Same(groups) => {
                format!("with the same {}, {}", columns[groups.column], quoted(groups.value_of(person)))
            }
            Self::Different(groups) => format!("who differ in {}", columns[groups.column]),
        }
    }
}
