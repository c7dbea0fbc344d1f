//! Simulated annealing in which two zones trade some of their items.

use super::loads::{Costs, Loads, Stage, Term};
use super::problem::{Demand, Item, Problem};
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::budget::Budget;
use crate::solve::tuning::packing as tuning;

/// From a zone for each item to the best that was seen.
pub fn improve(problem: &Problem, items: &[Item], start: Vec<usize>, stage: Stage, budget: &mut Budget) -> Vec<usize> {
    let bears_on_balance = |&(_, demand): &(_, Demand)| match demand {
        Demand::Gather { .. } => false,
        Demand::Scatter(_) => problem.has_failed,
        Demand::Spread | Demand::Mix(_) => true,
    };
    if items.is_empty() || (stage == Stage::Balance && !problem.columns.iter().any(bears_on_balance)) {
        return start;
    }
    let mut search = Search::new(problem, items, start, stage);
    let (per_item, shares, runs) = tuning::STEPS[stage as usize];
    let in_all = budget.steps(shares).min(budget.fixed_steps(tuning::MOST_STEPS));
    let steps = budget.fixed_steps(per_item * items.len() as u64).min(in_all);
    for _ in 0..(in_all / steps.max(1)).min(runs) {
        let schedule = Schedule::new(search.temperatures(), steps);
        anneal(&mut search, schedule, budget, Search::try_move, Search::end_stage);
    }
    search.best.1
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    items: &'a [Item],
    stage: Stage,
    loads: Loads<'a>,
    weights: [f64; Term::Fill as usize + 1],
    zone_of: Vec<usize>,
    items_in: Vec<Vec<usize>>,
    /// Every zone that overflows, and some that do not.
    suspects: Vec<usize>,
    best: (Costs, Vec<usize>),
    /// Each item with the zone that it leaves and the one that it enters.
    moves: Vec<(usize, usize, usize)>,
    steps: u64,
    copy_after: u64,
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem<'a>, items: &'a [Item], zone_of: Vec<usize>, stage: Stage) -> Self {
        let (mut loads, mut items_in) = (Loads::new(problem, stage), vec![Vec::new(); problem.holds.len()]);
        let sizes = || items.iter().map(|item| item.people.len() as i64);
        loads.surcharge =
            sizes().map(|size| size * size).sum::<i64>() / sizes().sum::<i64>() / tuning::SURCHARGE_DIVISOR;
        for (index, &zone) in zone_of.iter().enumerate() {
            loads.change(&items[index], zone, true);
            items_in[zone].push(index);
        }
        let (split, people) = (1.0 + loads.surcharge as f64, problem.model.people.len() as f64);
        // One too many of the largest group then counts about as much as one too many for a mix.
        let largest = problem.columns.iter().filter(|own| matches!(own.1, Demand::Spread | Demand::Scatter(_)));
        let largest = largest.flat_map(|(groups, _)| &groups.sizes).copied().max().unwrap_or(1);
        let crowding = tuning::CROWDING_WEIGHT * people / f64::from(largest) / tuning::CROWDING_UNIT as f64;
        let weights = match stage {
            Stage::Fit => [1.0, split, split / 2.0, 0.0, 0.0, 0.0],
            Stage::Balance => [1.0, 2.0 * split, split, crowding, tuning::MIX_WEIGHT, 0.0],
            Stage::Fill => [f64::MAX, 0.0, 0.0, 0.0, 0.0, 1.0],
        };
        let mut search = Self {
            best: (Costs::default(), zone_of.clone()),
            problem,
            items,
            stage,
            loads,
            weights,
            zone_of,
            items_in,
            suspects: Vec::new(),
            moves: Vec::new(),
            steps: 0,
            copy_after: 0,
        };
        search.best.0 = search.standing();
        search.end_stage();
        search
    }

    fn temperatures(&self) -> (f64, f64) {
        let ((first, last), split) = (tuning::TEMPERATURES[self.stage as usize], 1.0 + self.loads.surcharge as f64);
        (first * split, last)
    }

    /// The costs of the stage's terms and the earlier ones.
    fn standing(&self) -> Costs {
        let last = [Term::FinerSplits, Term::Mix, Term::Fill][self.stage as usize];
        let mut costs = self.loads.costs;
        costs[last as usize + 1..].fill(0);
        costs
    }

    fn keep_if_best(&mut self) {
        if self.standing() < self.best.0 {
            self.best.0 = self.standing();
            self.best.1.clone_from(&self.zone_of);
        }
    }

    fn end_stage(&mut self) {
        self.keep_if_best();
        self.suspects = (0..self.items_in.len()).filter(|&zone| self.loads.room_in(zone) < 0).collect();
    }

    fn is_done(&self) -> bool {
        let best = self.standing().min(self.best.0);
        let is_none = |terms: &[Term]| terms.iter().all(|&term| best[term as usize] == 0);
        match self.stage {
            Stage::Fit => {
                is_none(&[Term::Faults, Term::FinerSplits]) && best[Term::Splits as usize] <= self.problem.least
            }
            Stage::Balance => is_none(&[Term::Faults, Term::Crowding, Term::Mix]),
            Stage::Fill => false,
        }
    }

    fn try_move(&mut self, temperature: f64, budget: &mut Budget) -> Option<u64> {
        if self.is_done() {
            return None;
        }
        let (start, allowed_rise) = (self.steps, budget.allowed_rise(temperature));
        self.steps += tuning::STEPS_PER_TURN;
        if self.propose(budget).is_some_and(|overflow| overflow as f64 <= allowed_rise + self.most_gain()) {
            self.make_moves(allowed_rise);
        }
        // A copy costs about a step for each item, so they are spaced to match.
        if self.steps > self.copy_after && self.standing() < self.best.0 {
            self.copy_after = self.steps + self.items.len() as u64 / 8;
            self.keep_if_best();
        }
        Some(self.steps - start)
    }

    /// A guess at what the other terms can make up for.
    fn most_gain(&self) -> f64 {
        if self.stage == Stage::Fill { 0.0 } else { 2.0 * self.weights[Term::Splits as usize] }
    }

    /// Returns what the moves add to the overflow of the two zones.
    fn propose(&mut self, budget: &mut Budget) -> Option<i64> {
        let item = match budget.pick(&self.suspects).filter(|_| budget.rng.bool()) {
            Some(zone) => budget.pick(&self.items_in[zone])?,
            None => budget.below(self.items.len()),
        };
        let (here, there) = (self.zone_of[item], self.problem.any_zone_for(&self.items[item], budget)?);
        self.moves.clear();
        let (leaving, coming) = budget.pick(&tuning::TRADES).filter(|_| here != there)?;
        self.moves.push((item, here, there));
        for (count, from, to) in [(leaving - 1, here, there), (coming, there, here)] {
            let all = &self.items_in[from];
            for turn in 0..count.min(all.len()) {
                let other = if count >= all.len() { all[turn] } else { all[budget.below(all.len())] };
                let is_new = other != item && (count >= all.len() || self.moves.iter().all(|own| own.0 != other));
                if is_new && self.problem.capacities.of(self.items[other].narrowest, to) > 0 {
                    self.moves.push((other, from, to));
                }
            }
        }
        self.steps += 4 * self.moves.len() as u64;
        let more = |&(item, from, _): &(usize, usize, usize)| {
            self.items[item].people.len() as i64 * if from == here { 1 } else { -1 }
        };
        let more: i64 = self.moves.iter().map(more).sum();
        let rise = |zone, more| self.loads.overflow(zone, more) - self.loads.overflow(zone, 0);
        Some(rise(here, -more) + rise(there, more))
    }

    fn make_moves(&mut self, allowed_rise: f64) {
        let before = self.loads.costs;
        self.follow_moves(true);
        let after = self.loads.costs;
        let rise: f64 = (0..after.len()).map(|term| (after[term] - before[term]) as f64 * self.weights[term]).sum();
        let earlier = ..Term::Fill as usize;
        if rise > allowed_rise || (self.stage == Stage::Fill && after[earlier] > before[earlier]) {
            return self.follow_moves(false);
        }
        for &(item, from, to) in &self.moves {
            self.items_in[from].retain(|&other| other != item);
            self.items_in[to].push(item);
            self.zone_of[item] = to;
            self.steps += self.items_in[from].len() as u64 / 2;
        }
    }

    fn follow_moves(&mut self, forwards: bool) {
        for enters in [false, true] {
            for &(item, from, to) in &self.moves {
                let item = &self.items[item];
                self.loads.change(item, if enters == forwards { to } else { from }, enters);
                self.steps +=
                    (4 + 2 * item.amounts.len() + 4 * item.paired.len() + 8 * self.problem.model.mixes.len()) as u64;
            }
        }
    }
}
