//! Named pairs that cannot hold: one pair on any two seats, or several by counting.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::capacity::{fit, seats_of};
use crate::room::Effort;
use crate::solve::model::{IdVec, Model, PersonId, Reach, Scope, SeatId};
use crate::solve::reason::{PairObstacle, Reason};
use crate::solve::tuning::proof::{MOST_PAIR_TRIES, MOST_REASONS};

pub fn contradictions(model: &Model) -> Vec<Reason> {
    let Some(named) = model.named.as_ref().filter(|named| named.required.iter().any(|list| !list.is_empty())) else {
        return Vec::new();
    };
    let pairs = named.required.with_ids().flat_map(|(a, list)| list.iter().map(move |partner| [a, partner.person]));
    let pairs: BTreeSet<[PersonId; 2]> = pairs.filter(|[a, b]| a < b).collect();
    let seatless = pairs.into_iter().filter(|&pair| has_no_two_seats(model, pair)).take(MOST_REASONS);
    let mut found: Vec<_> = seatless.map(|pair| (pair.to_vec(), PairObstacle::NoTwoSeats)).collect();
    if found.is_empty() {
        found.extend(model.people.ids().filter_map(|person| too_many_partners(model, person)));
        for scope in [Scope::Room, Scope::Table] {
            found.extend(Zones::new(model, scope).contradiction());
        }
    }
    found.into_iter().map(|(people, obstacle)| Reason::PairsCannotHold { people, obstacle }).collect()
}

/// It gives up, and proves nothing, where the rooms are too large to try every two seats.
fn has_no_two_seats(model: &Model, [a, b]: [PersonId; 2]) -> bool {
    let lines = || model.required(a).iter().filter(|partner| partner.person == b);
    let nearest =
        lines().filter(|line| line.wants_near).map(|line| line.scope).min_by_key(|&scope| scope == Scope::Room);
    let will_do = |first: SeatId, second: SeatId| {
        first != second
            && model.allows(b, second)
            && lines().all(|line| model.meets(line, first, second))
            && !model.at_risk(first).any(|(other, closeness)| other == second && model.conflict(a, b, first, closeness))
    };
    let mut tries = 0..MOST_PAIR_TRIES;
    !model.class(a).seats.iter().any(|&first| {
        let ends = |second| tries.next().is_none() || will_do(first, second);
        match nearest {
            Some(scope) => model.in_scope(first, scope).any(ends),
            None => model.class(b).seats.iter().rev().copied().any(ends),
        }
    })
}

fn too_many_partners(model: &Model, person: PersonId) -> Option<(Vec<PersonId>, PairObstacle)> {
    let near = model.required(person).iter().filter(|partner| partner.wants_near);
    let near =
        near.filter_map(
            |partner| if let Scope::Within(reach) = partner.scope { Some((partner.person, reach)) } else { None },
        );
    near.clone().find_map(|(_, reach)| {
        let partners: BTreeSet<PersonId> =
            near.clone().filter(|&(_, own)| reach.includes(own)).map(|(other, _)| other).collect();
        let mut neighbours = model.class(person).seats.iter().map(|&seat| model.near(seat, reach).count());
        let most = neighbours.try_fold(0, |most, count| (count < partners.len()).then_some(count.max(most)))?;
        Some(([person].into_iter().chain(partners).collect(), PairObstacle::TooManyPartners { most }))
    })
}

/// The rooms or the tables, and the parties of people who must share one.
struct Zones<'a> {
    model: &'a Model,
    scope: Scope,
    /// Each person's party, by its first member.
    party_of: IdVec<PersonId, PersonId>,
}

impl<'a> Zones<'a> {
    fn new(model: &'a Model, scope: Scope) -> Self {
        let mut zones = Self { model, scope, party_of: model.people.ids().collect() };
        let touching_share_a_zone =
            model.seats.ids().all(|seat| model.near(seat, Reach::TOUCH).all(|other| zones.of(other) == zones.of(seat)));
        let binds = |own: Scope| match own {
            Scope::Within(reach) if Reach::TOUCH.includes(reach) => touching_share_a_zone,
            _ => scope == Scope::Room || own == scope,
        };
        let mut is_seen = IdVec::like(&model.people, false);
        for first in model.people.ids() {
            let mut pending = vec![first];
            while let Some(person) = pending.pop() {
                if !std::mem::replace(&mut is_seen[person], true) {
                    zones.party_of[person] = first;
                    let near =
                        model.required(person).iter().filter(|partner| partner.wants_near && binds(partner.scope));
                    pending.extend(near.map(|partner| partner.person));
                    pending.extend(
                        model.units[model.unit_of(person)]
                            .iter()
                            .filter(|&&mate| touching_share_a_zone && !is_seen[mate]),
                    );
                }
            }
        }
        zones
    }

    fn of(&self, seat: SeatId) -> usize {
        self.model.zone(seat, self.scope)
    }

    /// Those with whom the person must not share a zone.
    fn avoided(&self, person: PersonId) -> impl Iterator<Item = PersonId> {
        let parts = |scope: Scope| scope == self.scope || scope == Scope::Room;
        self.model
            .required(person)
            .iter()
            .filter(move |partner| !partner.wants_near && parts(partner.scope))
            .map(|partner| partner.person)
    }

    fn contradiction(&self) -> Option<(Vec<PersonId>, PairObstacle)> {
        let pairs = self.model.people.ids().flat_map(|a| self.avoided(a).map(move |b| [a, b]));
        let joined = pairs.into_iter().find(|&[a, b]| self.party_of[a] == self.party_of[b]);
        joined
            .map(|pair| (pair.into(), PairObstacle::JoinedByOthers(self.scope)))
            .or_else(|| self.party_too_large())
            .or_else(|| self.clique_too_large())
    }

    fn party_too_large(&self) -> Option<(Vec<PersonId>, PairObstacle)> {
        let (model, mut parties) = (self.model, BTreeMap::new());
        self.party_of
            .with_ids()
            .for_each(|(person, &party)| parties.entry(party).or_insert_with(Vec::new).push(person));
        let named =
            parties.into_values().filter(|party| party.iter().any(|&member| !model.required(member).is_empty()));
        let largest = named.max_by_key(Vec::len).filter(|party| party.len() > 1)?;
        let classes: BTreeSet<_> = largest.iter().map(|&member| model.people[member].class).collect();
        let mut seats = seats_of(classes.iter().map(|&class| &model.classes[class]));
        seats.sort_by_key(|&seat| self.of(seat));
        let mut fits = seats
            .chunk_by(|&a, &b| self.of(a) == self.of(b))
            .map(|zone| fit(model, zone, model.seats[zone[0]].spacing, Effort::Quick).at_most);
        let most = fits.try_fold(0, |most, fit| (fit < largest.len()).then_some(fit.max(most)))?;
        Some((largest, PairObstacle::TooManyTogether { scope: self.scope, most }))
    }

    /// People who must all avoid each other, found greedily from each of those who avoid the most.
    fn clique_too_large(&self) -> Option<(Vec<PersonId>, PairObstacle)> {
        let model = self.model;
        let avoided: IdVec<PersonId, BTreeSet<PersonId>> =
            model.people.ids().map(|person| self.avoided(person).collect()).collect();
        let mut people: Vec<PersonId> = model.people.ids().filter(|&person| !avoided[person].is_empty()).collect();
        people.sort_by_key(|&person| Reverse(avoided[person].len()));
        people.into_iter().take(MOST_REASONS).find_map(|first| {
            let mut clique = vec![first];
            for &other in &avoided[first] {
                clique.extend(clique.iter().all(|member| avoided[other].contains(member)).then_some(other));
            }
            let classes: BTreeSet<_> = clique.iter().map(|&member| model.people[member].class).collect();
            let zones: BTreeSet<usize> =
                classes.into_iter().flat_map(|class| &model.classes[class].seats).map(|&seat| self.of(seat)).collect();
            (clique.len() > zones.len())
                .then_some((clique, PairObstacle::TooManyApart { scope: self.scope, most: zones.len() }))
        })
    }
}
