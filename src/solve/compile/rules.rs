//! An event's rules, sorted by what they compile to.

use std::collections::BTreeMap;

use super::geometry::reach;
use super::variant::Variant;
use crate::event::{Aim, Earlier, Effect, Event, Grouping, NamedPair, Only, Pairs, Rule, RuleId};
use crate::room::Length;
use crate::solve::model::{Groups, Id, IdVec, PairConstraint, PersonId, Reach, Relation, RoomId, Scope, UnitId};

pub(super) struct SortedRules<'a> {
    pub spacings: IdVec<RoomId, Option<(RuleId, Reach)>>,
    pub limits: IdVec<RoomId, Option<usize>>,
    pub only: BTreeMap<RoomId, Vec<&'a Only>>,
    teams: Option<Groups>,
    pub hard: Vec<PairConstraint>,
    pub soft: Vec<PairConstraint>,
    pub needs: Vec<&'a str>,
    pub reserved: Vec<&'a str>,
    pub counts_sockets: bool,
    pub usual_sockets: Option<usize>,
    pub pairs: Option<(RuleId, &'a [NamedPair])>,
    pub earlier: Option<&'a Earlier>,
    pub aims: Vec<(Aim, Groups)>,
    pub mixes: Vec<(Groups, Scope)>,
}

impl<'a> SortedRules<'a> {
    pub fn of(event: &'a Event, variant: &Variant, distances: &[Length]) -> Self {
        let mut sorted = Self {
            spacings: event.rooms.iter().map(|_| None).collect(),
            limits: event.rooms.iter().map(|_| None).collect(),
            only: BTreeMap::new(),
            teams: None,
            hard: Vec::new(),
            soft: Vec::new(),
            needs: Vec::new(),
            reserved: Vec::new(),
            counts_sockets: false,
            usual_sockets: None,
            pairs: None,
            earlier: None,
            aims: Vec::new(),
            mixes: Vec::new(),
        };
        let groups = |grouping| groups(grouping, variant.latecomers.len());
        for (rule, id) in event.rules.iter().zip((0..).map(RuleId)) {
            match rule {
                Rule::Spacing { room, within } => {
                    sorted.spacings[RoomId::new(*room)] = Some((id, reach(*within, distances)));
                }
                Rule::Limit { room, most } => sorted.limits[RoomId::new(*room)] = Some(*most),
                Rule::Only(only) => sorted.only.entry(RoomId::new(only.room)).or_default().push(only),
                Rule::Together(teams) => sorted.teams = Some(groups(teams)),
                Rule::Pair(pair) => {
                    let relation = match &pair.who {
                        Pairs::Same(grouping) => Relation::SameGroup(groups(grouping)),
                        Pairs::Different(grouping) => Relation::DifferentGroups(groups(grouping)),
                    };
                    let constraint = PairConstraint { rule: id, relation, reach: reach(pair.within, distances) };
                    match pair.effect {
                        Effect::Avoid if !variant.no_clashes => sorted.soft.push(constraint),
                        Effect::Avoid | Effect::Forbid => sorted.hard.push(constraint),
                    }
                }
                Rule::Need(tag) => sorted.needs.push(tag),
                Rule::Reserve(tag) => sorted.reserved.push(tag),
                Rule::Sockets(usual) => (sorted.counts_sockets, sorted.usual_sockets) = (true, *usual),
                Rule::Named(pairs) => sorted.pairs = Some((id, pairs)),
                Rule::Unlike(earlier) => sorted.earlier = Some(earlier),
                Rule::Aim(aim, grouping) => sorted.aims.push((*aim, groups(grouping))),
                Rule::Mix(grouping, level) => sorted.mixes.push((groups(grouping), (*level).into())),
                // Latecomers are compiled with the people. The order and the rounds have searches of their own.
                Rule::Spare(_) | Rule::Order(_) | Rule::Rounds(_) => {}
            }
        }
        sorted
    }

    pub fn units(&self, people: usize) -> IdVec<UnitId, Vec<PersonId>> {
        match &self.teams {
            Some(teams) => teams.members().into_iter().collect(),
            None => (0..people).map(|person| vec![PersonId::new(person)]).collect(),
        }
    }
}

/// Each latecomer is in a group of their own.
fn groups(grouping: &Grouping, latecomers: usize) -> Groups {
    let (own, all) = (grouping.values.len(), grouping.values.len() + latecomers);
    let with_latecomers = || grouping.group_of.iter().copied().chain(own as u32..all as u32).collect();
    Groups::new(if latecomers == 0 { grouping.group_of.clone() } else { with_latecomers() }, all)
}
