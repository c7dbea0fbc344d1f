//! A table, room or building for each group: vector bin packing in which an item may be split.
//!
//! Whoever should share a zone is packed as one item, under annealing that lets zones overflow. What still overflows
//! is then split off. Further annealing serves the later aims, as far as the choice of zones bears on them.

mod bound;
mod items;
mod loads;
mod problem;
mod search;

use std::cmp::Reverse;

pub use bound::least_splits;
use items::{Bundle, Item};
use loads::{Goal, Loads, Term};
use problem::Problem;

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
        let (atoms, pairs) = items::atoms(model, scope, met);
        let problem = Problem::new(model, aim, scope, pairs);
        let atoms: Vec<Item> = atoms.into_iter().map(|people| problem.item(&people)).collect();
        Self { bundlings: items::bundlings(&problem, &atoms), problem, atoms }
    }

    /// For each person who has a group and fits, a seat of their zone.
    pub fn pack(&self, budget: &mut Budget) -> IdVec<PersonId, Option<SeatId>> {
        let (mut bundles, mut zones, mut best) = (&self.bundlings[0], Vec::new(), None);
        let limit = budget.spent() + budget.steps(tuning::SHARES);
        for own in self.bundlings.iter().cycle().take(tuning::ATTEMPTS) {
            let packed = self.without_overflow(own, &self.improved(own, &self.first(own, budget), Goal::Fit, budget));
            let standing = self.standing(&packed);
            if best.is_none_or(|best| standing < best) {
                (bundles, zones, best) = (own, packed, Some(standing));
            }
            if standing <= (0, self.problem.least, 0) || budget.spent() > limit {
                break;
            }
        }
        for goal in [Goal::Balance, Goal::Fill] {
            zones = self.improved(bundles, &zones, goal, budget);
        }
        let mut seats = IdVec::like(&self.problem.model.people, None);
        for (atom, zone) in self.atoms.iter().zip(zones).filter(|(atom, _)| self.problem.is_gathered(atom)) {
            for &person in &atom.people {
                seats[person] = zone.map(|zone| self.problem.seats[zone][0]);
            }
        }
        seats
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

    fn loads(&self, zones: &Zones) -> Loads<'_> {
        let mut loads = Loads::new(&self.problem, Goal::Fit);
        for (atom, zone) in self.atoms.iter().zip(zones) {
            if let &Some(zone) = zone {
                loads.change(atom, zone, true);
            }
        }
        loads
    }

    /// Smaller is better.
    fn standing(&self, zones: &Zones) -> (usize, i64, i64) {
        let loads = self.loads(zones);
        (zones.iter().filter(|zone| zone.is_none()).count(), loads.cost(Term::Splits), loads.cost(Term::FinerSplits))
    }

    /// Worst fit, the largest first. Only what no empty zone holds is split.
    fn first(&self, bundles: &[Bundle], budget: &mut Budget) -> Zones {
        let (mut loads, mut zones) = (Loads::new(&self.problem, Goal::Fit), vec![None; self.atoms.len()]);
        let mut empty = Loads::new(&self.problem, Goal::Fit);
        for bundle in bundles {
            let mut rest = &bundle[..];
            while !rest.is_empty() {
                let item = self.item(rest);
                let mut choices = self.problem.choices(&item, budget);
                choices.sort_by_key(|&zone| Reverse(loads.room_in(zone)));
                let whole = choices.iter().find(|&&zone| empty.would_hold([&item], zone) == 1);
                let most = || self.zone_for_most(&mut loads, rest, &choices);
                let (zone, count) = whole.map_or_else(most, |&zone| (Some(zone), rest.len()));
                self.place(&mut loads, &mut zones, &rest[..count], zone);
                rest = &rest[count..];
            }
        }
        zones
    }

    /// Takes people out of each zone that overflows, all of one group before the next, and puts them where they fit.
    fn without_overflow(&self, bundles: &[Bundle], zones: &Zones) -> Zones {
        let (mut loads, mut zones) = (self.loads(zones), zones.clone());
        let mut bundles: Vec<&Bundle> = bundles.iter().collect();
        // Those who have no group split none, and a group that is split already may have room in its other zone.
        bundles.sort_by_cached_key(|bundle| {
            (
                self.problem.is_gathered(&self.atoms[bundle[0]]),
                bundle.iter().all(|&atom| zones[atom] == zones[bundle[0]]),
            )
        });
        let mut taken_out = Vec::new();
        for bundle in bundles {
            let is_left = |&&atom: &&usize| {
                zones[atom].take_if(|&mut zone| loads.take_out_if_at_fault(&self.atoms[atom], zone));
                zones[atom].is_none()
            };
            taken_out.push((bundle, bundle.iter().rev().filter(is_left).copied().collect::<Vec<_>>()));
        }
        taken_out.sort_by_key(|(_, out)| Reverse(out.len()));
        for (bundle, out) in taken_out {
            let mut rest = &out[..];
            while let Some(&first) = rest.first() {
                let mut used: Vec<usize> = bundle.iter().filter_map(|&atom| zones[atom]).collect();
                used.dedup();
                let (mut zone, mut count) = self.zone_for_most(&mut loads, rest, &used);
                if zone.is_none() {
                    let choices: Vec<usize> = self.problem.zones_for(&self.atoms[first]).collect();
                    (zone, count) = self.zone_for_most(&mut loads, rest, &choices);
                }
                self.place(&mut loads, &mut zones, &rest[..count], zone);
                rest = &rest[count..];
            }
        }
        zones
    }

    /// The fullest zone that takes the most of these from the first on, with their number; or no zone for the first.
    fn zone_for_most(&self, loads: &mut Loads, atoms: &[usize], choices: &[usize]) -> (Option<usize>, usize) {
        let takes = |&zone: &usize| {
            (loads.would_hold(atoms.iter().map(|&atom| &self.atoms[atom]), zone), Reverse(loads.room_in(zone)), zone)
        };
        let best = choices.iter().map(takes).max().filter(|&(count, ..)| count > 0);
        best.map_or((None, 1), |(count, _, zone)| (Some(zone), count))
    }

    fn place(&self, loads: &mut Loads, zones: &mut Zones, atoms: &[usize], zone: Option<usize>) {
        for &atom in atoms {
            if let Some(zone) = zone {
                loads.change(&self.atoms[atom], zone, true);
            }
            zones[atom] = zone;
        }
    }

    fn item(&self, atoms: &[usize]) -> Item {
        self.problem.item(&atoms.iter().flat_map(|&atom| &self.atoms[atom].people).copied().collect::<Vec<_>>())
    }

    /// Anneals the parts that the zones cut the bundles into.
    fn improved(&self, bundles: &[Bundle], zones: &Zones, goal: Goal, budget: &mut Budget) -> Zones {
        let (mut parts, mut zones) = (Vec::new(), zones.clone());
        for bundle in bundles {
            let mut placed: Vec<_> = bundle.iter().filter_map(|&atom| Some((zones[atom]?, atom))).collect();
            placed.sort_unstable();
            let atoms = |part: &[(usize, usize)]| (part[0].0, part.iter().map(|&(_, atom)| atom).collect::<Vec<_>>());
            parts.extend(placed.chunk_by(|a, b| a.0 == b.0).map(atoms));
        }
        let items: Vec<Item> = parts.iter().map(|(_, atoms)| self.item(atoms)).collect();
        let start = parts.iter().map(|&(zone, _)| zone).collect();
        for ((_, atoms), zone) in parts.iter().zip(search::improve(&self.problem, &items, start, goal, budget)) {
            for &atom in atoms {
                zones[atom] = Some(zone);
            }
        }
        zones
    }
}
