//! Who is packed together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::problem::{Item, Pairs, Problem, Resource};
use crate::solve::board::Board;
use crate::solve::model::{Id, IdVec, Model, Partner, PersonId, Reach, Scope, SeatId};

/// Some atoms, by their numbers, with those of one group next to each other.
pub type Bundle = Vec<usize>;

/// The people who cannot be parted, and the other pairs.
pub fn atoms(model: &Model, scope: Scope, met: &Board) -> (Vec<Vec<PersonId>>, Pairs) {
    let (mut sets, mut pairs) = (DisjointSets::new(model.people.len()), IdVec::like(&model.people, Vec::new()));
    for members in model.units.iter() {
        for member in members {
            sets.join(members[0].index(), member.index());
        }
    }
    for (person, seat) in met.seated() {
        for &partner in model.required(person).iter().chain(model.wished(person)) {
            let Some(theirs) = met.seat_of(partner.person).filter(|&theirs| met.model.meets(&partner, seat, theirs))
            else {
                continue;
            };
            let shares = |scope| met.model.zone(seat, scope) == met.model.zone(theirs, scope);
            match (scope, partner.scope) {
                (Scope::Table, Scope::Room) => pairs[person].push(partner),
                _ if partner.wants_near && shares(scope) => sets.join(person.index(), partner.person.index()),
                (Scope::Table, _) if partner.wants_near => {
                    pairs[person].push(Partner { scope: Scope::Room, ..partner });
                }
                (Scope::Table, Scope::Within(reach)) if !spans_table(met.model, seat, reach) => {}
                (Scope::Table, _) if !shares(scope) => pairs[person].push(Partner { scope, ..partner }),
                (Scope::Room, Scope::Room) => pairs[person].push(partner),
                _ => {}
            }
        }
    }
    (sets.into_sets().into_iter().map(|set| set.into_iter().map(PersonId::new).collect()).collect(), pairs)
}

fn spans_table(model: &Model, seat: SeatId, reach: Reach) -> bool {
    model.room_of(seat).meets_at_tables && reach.includes(Reach::AROUND)
}

/// The atoms that groups link, where a zone holds them all; and the atoms that have the same groups. The largest are first.
pub fn bundlings(problem: &Problem, atoms: &[Item]) -> [Vec<Bundle>; 2] {
    let groups: Vec<Vec<Resource>> = atoms.iter().map(|atom| problem.gathered(atom).collect()).collect();
    let (mut sets, mut first_of) = (DisjointSets::new(atoms.len()), FxHashMap::default());
    for (atom, groups) in groups.iter().enumerate() {
        for &group in groups {
            sets.join(*first_of.entry(group).or_insert(atom), atom);
        }
    }
    let alike = |linked: &Bundle| {
        let mut alike: BTreeMap<_, Bundle> = BTreeMap::new();
        for &atom in linked {
            let mut zones = problem.zones_for(&atoms[atom]);
            let only_zone = zones.next().filter(|_| zones.next().is_none());
            alike.entry((&groups[atom], only_zone)).or_default().push(atom);
        }
        alike.into_values().collect::<Vec<_>>()
    };
    let size = |bundle: &Bundle| bundle.iter().map(|&atom| atoms[atom].people.len()).sum::<usize>();
    let (largest, mut bundlings) = (problem.largest(), [Vec::new(), Vec::new()]);
    for linked in sets.into_sets() {
        let mut parts = alike(&linked);
        for part in &mut parts {
            part.sort_by_key(|&atom| problem.model.classes[atoms[atom].narrowest].seats.len());
        }
        bundlings[0].extend(if size(&linked) <= largest { vec![parts.concat()] } else { parts.clone() });
        bundlings[1].extend(parts);
    }
    for bundles in &mut bundlings {
        bundles.sort_by_cached_key(|bundle| Reverse(size(bundle)));
    }
    bundlings
}

/// Each number has a parent, and those that are their own stand for their sets.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn new(end: usize) -> Self {
        Self((0..end).collect())
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    fn into_sets(mut self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.0.len()];
        (0..sets.len()).for_each(|number| sets[self.root(number)].push(number));
        sets.retain(|set| !set.is_empty());
        sets
    }
}
