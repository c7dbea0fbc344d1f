//! A zone for each atom, so that a bundle may be split.

use std::cmp::Reverse;

use super::Zones;
use super::bundles::Bundle;
use super::loads::{Loads, Stage, Term};
use super::problem::{Item, Problem};
use crate::solve::budget::Budget;
use crate::solve::tuning::packing as tuning;

pub struct Packing<'a> {
    problem: &'a Problem<'a>,
    atoms: &'a [Item],
    pub zones: Zones,
    loads: Loads<'a>,
    unplaced: usize,
    pub steps: u64,
}

impl<'a> Packing<'a> {
    pub fn new(problem: &'a Problem<'a>, atoms: &'a [Item], zones: Zones) -> Self {
        let loads = Loads::new(problem, Stage::Fit);
        let mut packing =
            Self { problem, atoms, zones: vec![None; atoms.len()], loads, unplaced: atoms.len(), steps: 0 };
        zones.into_iter().enumerate().for_each(|(atom, zone)| packing.put(atom, zone));
        packing
    }

    /// Worst fit, in which only what no empty zone holds is split.
    pub fn overflowing(problem: &'a Problem<'a>, atoms: &'a [Item], bundles: &[Bundle], budget: &mut Budget) -> Self {
        let (mut packing, mut empty) = (Self::new(problem, atoms, Vec::new()), Loads::new(problem, Stage::Fit));
        for bundle in bundles {
            let mut rest = &bundle[..];
            while !rest.is_empty() {
                let item = problem.joined(atoms, rest);
                let mut choices = problem.choices(&item, budget);
                choices.sort_by_key(|&zone| Reverse(packing.loads.room_in(zone)));
                let Some(zone) = choices.iter().copied().find(|&zone| empty.would_hold(&item, zone)) else {
                    rest = &rest[packing.fill_one(rest, &mut choices).max(1)..];
                    continue;
                };
                for &atom in std::mem::take(&mut rest) {
                    packing.put(atom, Some(zone));
                }
            }
        }
        packing
    }

    /// Smaller is better.
    pub fn standing(&self) -> (usize, i64, i64) {
        (self.unplaced, self.loads.cost(Term::Splits), self.loads.cost(Term::FinerSplits))
    }

    fn put(&mut self, atom: usize, zone: Option<usize>) {
        let before = std::mem::replace(&mut self.zones[atom], zone);
        self.unplaced = self.unplaced + usize::from(zone.is_none()) - usize::from(before.is_none());
        for (zone, enters) in [(before, false), (zone, true)] {
            if let Some(zone) = zone {
                self.loads.change(&self.atoms[atom], zone, enters);
                self.steps += 3 + 2 * self.atoms[atom].amounts.len() as u64;
            }
        }
    }

    /// Puts atoms into a zone from the first on, while that adds no fault. Returns how many.
    fn fill(&mut self, atoms: &[usize], zone: usize) -> usize {
        let faults = self.loads.cost(Term::Faults);
        let fits = |&&atom: &&usize| {
            self.put(atom, Some(zone));
            let fits = self.loads.cost(Term::Faults) <= faults;
            if !fits {
                self.put(atom, None);
            }
            fits
        };
        atoms.iter().take_while(fits).count()
    }

    /// The same for the fullest of the zones that take the most.
    fn fill_one(&mut self, atoms: &[usize], choices: &mut [usize]) -> usize {
        let people = |atoms: &[usize]| atoms.iter().map(|&atom| self.atoms[atom].people.len() as i64).sum::<i64>();
        let all = people(atoms);
        choices.sort_unstable_by_key(|&zone| (-all.min(self.loads.room_in(zone)), self.loads.room_in(zone), zone));
        self.steps += 4 * choices.len() as u64;
        let mut best = (0, 0, 0);
        for &zone in &*choices {
            let most = all.min(self.loads.room_in(zone));
            if most <= best.0 {
                break;
            }
            let count = self.fill(atoms, zone);
            if people(&atoms[..count]) == most {
                return count;
            }
            best = std::cmp::max_by_key((people(&atoms[..count]), count, zone), best, |own| own.0);
            atoms[..count].iter().for_each(|&atom| self.put(atom, None));
        }
        self.fill(&atoms[..best.1], best.2)
    }

    /// Gives zones to a bundle's atoms that have none, first those that it has already.
    fn pour(&mut self, bundle: &Bundle, others: Option<&[usize]>) {
        let waiting: Vec<usize> = bundle.iter().copied().filter(|&atom| self.zones[atom].is_none()).collect();
        let mut rest = &waiting[..];
        while let Some(&first) = rest.first() {
            let mut count = self.fill_one(rest, &mut self.zones_of(bundle));
            if count == 0 {
                let any = || self.problem.zones_for(&self.atoms[first]).collect();
                count = self.fill_one(rest, &mut others.map_or_else(any, <[usize]>::to_vec));
            }
            rest = &rest[count.max(1)..];
        }
    }

    fn zones_of(&self, bundle: &Bundle) -> Vec<usize> {
        let mut zones: Vec<usize> = bundle.iter().filter_map(|&atom| self.zones[atom]).collect();
        zones.dedup();
        zones.sort_unstable();
        zones.dedup();
        zones
    }

    /// Takes people out of each zone that overflows, all of one bundle before the next, and puts them where they fit.
    pub fn spill(&mut self, bundles: &[Bundle]) {
        let mut bundles: Vec<&Bundle> = bundles.iter().collect();
        // Those who have no group split none, and a group that is split already may have room in its other zone.
        bundles.sort_by_cached_key(|bundle| {
            (self.problem.is_gathered(&self.atoms[bundle[0]]), self.zones_of(bundle).len() == 1)
        });
        for &atom in bundles.iter().flat_map(|bundle| bundle.iter().rev()) {
            let (zone, faults) = (self.zones[atom], self.loads.cost(Term::Faults));
            if faults > 0 {
                self.put(atom, None);
                if self.loads.cost(Term::Faults) == faults {
                    self.put(atom, zone);
                }
            }
        }
        bundles.sort_by_cached_key(|bundle| Reverse(bundle.iter().filter(|&&atom| self.zones[atom].is_none()).count()));
        for bundle in bundles {
            self.pour(bundle, None);
        }
    }

    /// Ruin and recreate: the zones of a split bundle and a few others are emptied, and filled again in another order.
    pub fn mend_splits(&mut self, bundles: &[Bundle], budget: &mut Budget) {
        let most = budget.steps(tuning::SHARES).min(budget.fixed_steps(tuning::MOST_STEPS));
        let (mut bundles_in, start) = (vec![Vec::new(); self.problem.holds.len()], self.steps);
        for (index, bundle) in bundles.iter().enumerate() {
            self.zones_of(bundle).into_iter().for_each(|zone| bundles_in[zone].push(index));
        }
        while self.standing() > (0, self.problem.least, 0) && self.steps - start < most && !budget.must_stop() {
            let zones = self.zones_to_empty(bundles, budget);
            let mut touched: Vec<usize> = zones.iter().flat_map(|&zone| &bundles_in[zone]).copied().collect();
            touched.sort_unstable();
            touched.dedup();
            if self.refill(&zones, touched.iter().map(|&index| &bundles[index]).collect(), budget) {
                for &zone in &zones {
                    bundles_in[zone].clear();
                }
                for &index in &touched {
                    for zone in self.zones_of(&bundles[index]) {
                        if !bundles_in[zone].contains(&index) {
                            bundles_in[zone].push(index);
                        }
                    }
                }
            }
        }
        budget.spend(self.steps - start);
    }

    /// Half of the others are the roomiest of a few.
    fn zones_to_empty(&mut self, bundles: &[Bundle], budget: &mut Budget) -> Vec<usize> {
        let mut zones = Vec::new();
        for _ in 0..=budget.below(2) {
            let drawn = (0..tuning::DRAWS).map(|_| self.zones_of(&bundles[budget.below(bundles.len())]));
            zones.extend(drawn.max_by_key(|zones| zones.len().min(2)).into_iter().flatten());
        }
        for _ in 0..=budget.below(tuning::MOST_OTHER_ZONES) {
            let sample = if budget.rng.bool() { 1 } else { tuning::DRAWS };
            let drawn = (0..sample).map(|_| budget.below(self.problem.holds.len()));
            zones.extend(drawn.max_by_key(|&zone| self.loads.room_in(zone)));
        }
        self.steps += (tuning::DRAWS * self.atoms.len() / bundles.len() + 200) as u64;
        zones.sort_unstable();
        zones.dedup();
        zones
    }

    /// Returns whether it is no worse. If it is, nothing changes.
    fn refill(&mut self, zones: &[usize], mut bundles: Vec<&Bundle>, budget: &mut Budget) -> bool {
        let atoms = || bundles.iter().copied().flatten().copied();
        let (before, had): (_, Vec<_>) = (self.standing(), atoms().map(|atom| (atom, self.zones[atom])).collect());
        for &(atom, _) in had.iter().filter(|(_, zone)| zone.is_some_and(|zone| zones.contains(&zone))) {
            self.put(atom, None);
        }
        budget.shuffle(&mut bundles);
        bundles.sort_by_key(|bundle| !self.problem.is_gathered(&self.atoms[bundle[0]]));
        for bundle in bundles {
            self.pour(bundle, Some(zones));
        }
        let is_kept = self.standing() <= before;
        for (atom, zone) in had.into_iter().filter(|_| !is_kept) {
            if self.zones[atom] != zone {
                self.put(atom, zone);
            }
        }
        is_kept
    }
}
