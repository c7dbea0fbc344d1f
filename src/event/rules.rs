//! What a plan must keep to and what it aims for, and each rule's words.
//!
//! Match on [`Rule`] and [`Pairs`] without a wildcard, so that the compiler finds every reader of a new variant.

use super::grouping::Grouping;
use crate::room::{Near, Pattern};
use crate::text::quoted;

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
    /// Each group sits in one block.
    Together(Grouping),
    Pair(PairRule),
    /// Everyone's seat has this tag.
    Need(String),
    /// A seat with this tag goes only to somebody who needs it.
    Reserve(String),
}

/// A place in an event's list of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub usize);

/// Some pairs of people are not to be neighbours.
#[derive(Clone)]
pub struct PairRule {
    /// Its key under `[rules]`, which is also its name in messages and JSON.
    pub key: &'static str,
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
}

impl Rule {
    /// The groups that the rule is about, if it names a column.
    pub fn grouping(&self) -> Option<&Grouping> {
        match self {
            Self::Together(groups)
            | Self::Pair(PairRule { who: Pairs::Same(groups) | Pairs::Different(groups), .. }) => Some(groups),
            Self::Spacing { .. } | Self::Limit { .. } | Self::Need(_) | Self::Reserve(_) => None,
        }
    }

    /// Which seats the rule takes for neighbours, if it is about any.
    pub fn within(&self) -> Option<Near> {
        match self {
            Self::Spacing { within, .. } | Self::Pair(PairRule { within, .. }) => Some(*within),
            Self::Together(_) => Some(Pattern::Cross.into()),
            Self::Limit { .. } | Self::Need(_) | Self::Reserve(_) => None,
        }
    }

    /// The rule as the settings have it, such as "apart School `around`".
    pub fn name(&self, columns: &[String]) -> String {
        let column = self.grouping().map(|groups| format!(" {}", columns[groups.column])).unwrap_or_default();
        match self {
            Self::Spacing { within, .. } => format!("spacing `{within}`"),
            Self::Limit { most, .. } => format!("max {most}"),
            Self::Together(_) => format!("together{column}"),
            Self::Pair(rule) => format!("{}{column} `{}`", rule.key, rule.within),
            Self::Need(tag) => format!("needs `{tag}`"),
            Self::Reserve(tag) => format!("reserve `{tag}`"),
        }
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
    pub fn describe(&self, [person, _]: [usize; 2], columns: &[String]) -> String {
        match self {
            Self::Same(groups) => {
                format!("with the same {}, {}", columns[groups.column], quoted(groups.value_of(person)))
            }
            Self::Different(groups) => format!("who differ in {}", columns[groups.column]),
        }
    }
}
