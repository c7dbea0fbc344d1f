//! Rules about pairs of people, as the planner evaluates them. Only this file looks inside a [`Relation`].

use std::sync::Arc;

use super::ids::{Id, PersonId};
use super::reach::{Closeness, Reach};
use crate::event::RuleId;

/// Two people in the relation are not to be within the reach.
pub struct PairConstraint {
    pub rule: RuleId,
    pub relation: Relation,
    pub reach: Reach,
}

/// It must be symmetric: which of two people comes first makes no difference.
pub enum Relation {
    SameGroup(Groups),
    DifferentGroups(Groups),
}

/// All that a constraint can tell of somebody.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Numbered(usize),
    /// Alone in their group, as any other loner is.
    Loner,
}

/// A partition of the people, whose groups are numbered from 0.
pub struct Groups {
    group_of: Arc<[u32]>,
    pub sizes: Vec<u32>,
}

impl Groups {
    pub fn new(group_of: Arc<[u32]>, groups: usize) -> Self {
        let mut sizes = vec![0; groups];
        group_of.iter().for_each(|&group| sizes[group as usize] += 1);
        Self { group_of, sizes }
    }

    #[inline]
    pub fn of(&self, person: PersonId) -> usize {
        self.group_of[person.index()] as usize
    }

    /// Whether nobody shares the person's group.
    #[inline]
    pub fn is_alone(&self, person: PersonId) -> bool {
        self.sizes[self.of(person)] == 1
    }

    pub fn kind_of(&self, person: PersonId) -> Kind {
        if self.is_alone(person) { Kind::Loner } else { Kind::Numbered(self.of(person)) }
    }

    /// One group of so many people.
    pub fn everyone(people: usize) -> Self {
        Self::new(vec![0; people].into(), 1)
    }

    pub fn members(&self) -> Vec<Vec<PersonId>> {
        let mut members = vec![Vec::new(); self.sizes.len()];
        self.group_of
            .iter()
            .enumerate()
            .for_each(|(person, &group)| members[group as usize].push(PersonId::new(person)));
        members
    }
}

impl PairConstraint {
    #[inline]
    pub fn is_broken_by(&self, a: PersonId, b: PersonId, closeness: Closeness) -> bool {
        self.reach.covers(closeness)
            && match &self.relation {
                Relation::SameGroup(groups) => groups.of(a) == groups.of(b),
                Relation::DifferentGroups(groups) => groups.of(a) != groups.of(b),
            }
    }

    /// Two people of one kind could swap seats in any seating without this constraint noticing. A wrong match lets
    /// the complete search "prove" a possible event impossible, so in doubt give each person a kind of their own.
    pub fn kind_of(&self, person: PersonId) -> Kind {
        match &self.relation {
            Relation::SameGroup(groups) | Relation::DifferentGroups(groups) => groups.kind_of(person),
        }
    }

    /// The groups, if the members of each must keep away from each other.
    pub fn scattered_groups(&self) -> Option<&Groups> {
        match &self.relation {
            Relation::SameGroup(groups) => Some(groups),
            Relation::DifferentGroups(_) => None,
        }
    }

    /// The groups, if each must keep away from all the others.
    pub fn rival_groups(&self) -> Option<&Groups> {
        match &self.relation {
            Relation::SameGroup(_) => None,
            Relation::DifferentGroups(groups) => Some(groups),
        }
    }
}
