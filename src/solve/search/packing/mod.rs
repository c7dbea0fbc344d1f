//! A table, room or building for each group: vector bin packing in which an item may be split.
//!
//! Whoever should share a zone is packed as one item, under annealing that lets zones overflow. What still overflows
//! is then split off, and ruin and recreate mends what splits it can. Further annealing serves the later aims, as far as the choice of zones bears on them.

mod bound;
mod bundles;
mod loads;
mod problem;
mod search;
mod splitting;
#[cfg(test)]
mod tests;

pub use bound::least_splits;
use bundles::Bundle;
use loads::Stage;
use problem::{Item, Problem};
use splitting::Packing;

use crate::event::Aim;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{IdVec, Model, PersonId, Scope, SeatId};
use crate::solve::tuning::packing as tuning;

/// For each of the smallest items, its zone if it fits anywhere.
type Zones = Vec<Option<usize>>;

pub struct Packer<'a> {
    problem: Problem<'a>,
    /// Teams and near pairs, and people on their own: nothing splits these.
    atoms: Vec<Item>,
    /// Two ways to make items of them: all who are linked by a group, and those who have the same groups.
    bundlings: [Vec<Bundle>; 2],
}

impl<'a> Packer<'a> {
    /// The wishes that a seating of the same event has `met` are to stay so.
    pub fn new(model: &'a Model, aim: Aim, scope: Scope, met: &Board) -> Self {
        let (atoms, pairs) = bundles::atoms(model, scope, met);
        let problem = Problem::new(model, aim, scope, pairs, met);
        let atoms: Vec<Item> = atoms.into_iter().map(|people| problem.item(&people)).collect();
        Self { bundlings: bundles::bundlings(&problem, &atoms), problem, atoms }
    }

    /// Whether the zones together hold everyone.
    pub fn may_fit(&self) -> bool {
        self.problem.holds.iter().sum::<usize>() >= self.problem.model.people.len()
    }

    /// For each person who has a group and fits, a seat of their zone.
    pub fn pack(&self, budget: &mut Budget) -> IdVec<PersonId, Option<SeatId>> {
        let (bundles, mut packing) = self.with_few_splits(budget);
        packing.mend_splits(bundles, budget);
        let mut zones = packing.zones;
        for stage in [Stage::Balance, Stage::Fill] {
            zones = self.improved(bundles, &zones, stage, budget);
        }
        let mut seats = IdVec::like(&self.problem.model.people, None);
        for (atom, zone) in self.atoms.iter().zip(zones).filter(|(atom, _)| self.problem.is_gathered(atom)) {
            for &person in &atom.people {
                seats[person] = zone.map(|zone| self.problem.seats[zone][0]);
            }
        }
        seats
    }

    /// The best of several attempts.
    fn with_few_splits(&self, budget: &mut Budget) -> (&[Bundle], Packing<'_>) {
        let limit = budget.spent() + budget.steps(tuning::SHARES).min(budget.fixed_steps(tuning::MOST_STEPS));
        let attempt = |turn: usize, budget: &mut Budget| {
            let bundles = &self.bundlings[turn % 2][..];
            let first = Packing::overflowing(&self.problem, &self.atoms, bundles, budget);
            let zones = self.improved(bundles, &first.zones, Stage::Fit, budget);
            let mut packing = Packing::new(&self.problem, &self.atoms, zones);
            packing.spill(bundles);
            budget.spend(packing.steps);
            (bundles, packing)
        };
        let mut best = attempt(0, budget);
        for turn in 1..tuning::ATTEMPTS {
            if best.1.standing() <= (0, self.problem.least, 0) || budget.spent() > limit {
                break;
            }
            best = std::cmp::min_by_key(best, attempt(turn, budget), |(_, packing)| packing.standing());
        }
        best
    }

    /// Learns from a seating that has not kept to a packing: a zone that somebody has left held as many as it can.
    /// Returns whether there is one.
    pub fn learn(&mut self, packed: &IdVec<PersonId, Option<SeatId>>, board: &Board) -> bool {
        let (model, scope) = (self.problem.model, self.problem.scope);
        let (mut sitting, mut is_full) = (vec![0; model.zones(scope)], vec![false; model.zones(scope)]);
        for (person, seat) in board.seated() {
            let zone = model.find(board.model.seats[seat].place).map(|seat| model.zone(seat, scope));
            if let Some(zone) = zone {
                sitting[zone] += 1;
            }
            if let Some(own) = packed[person].map(|seat| model.zone(seat, scope)).filter(|&own| Some(own) != zone) {
                is_full[own] = true;
            }
        }
        let has_failed = is_full.contains(&true);
        if has_failed {
            self.problem.learn(&sitting, &is_full);
        }
        has_failed
    }

    /// Anneals the parts that the zones cut the bundles into.
    fn improved(&self, bundles: &[Bundle], zones: &Zones, stage: Stage, budget: &mut Budget) -> Zones {
        let (mut parts, mut zones) = (Vec::new(), zones.clone());
        for bundle in bundles {
            let mut placed: Vec<_> = bundle.iter().filter_map(|&atom| Some((zones[atom]?, atom))).collect();
            placed.sort_unstable();
            let atoms = |part: &[(usize, usize)]| (part[0].0, part.iter().map(|&(_, atom)| atom).collect::<Vec<_>>());
            parts.extend(placed.chunk_by(|a, b| a.0 == b.0).map(atoms));
        }
        let items: Vec<Item> = parts.iter().map(|(_, atoms)| self.problem.joined(&self.atoms, atoms)).collect();
        let start = parts.iter().map(|&(zone, _)| zone).collect();
        for ((_, atoms), zone) in parts.iter().zip(search::improve(&self.problem, &items, start, stage, budget)) {
            for &atom in atoms {
                zones[atom] = Some(zone);
            }
        }
        zones
    }
}
