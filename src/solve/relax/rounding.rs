//! Rounds the relaxation to one arrangement for each subproblem that meets the quotas, by simulated annealing with a
//! penalty over the arrangements of near-least reduced cost.

use super::quotas::Quota;
use super::subproblem::Subproblem;
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::budget::Budget;
use crate::solve::tuning::rounding as tuning;

pub fn meet_quotas(
    quotas: &[Quota],
    parts: &[Subproblem],
    multipliers: &[f64],
    bound: i64,
    budget: &mut Budget,
) -> Vec<usize> {
    let mut best: Option<((i64, i64), Vec<usize>)> = None;
    let (mut spent, mut attempt) = (0, 0);
    while attempt < tuning::ATTEMPT_RANGE.0
        || (spent < budget.steps(1) / tuning::SHARE_DIVISOR && attempt < tuning::ATTEMPT_RANGE.1)
    {
        let margin = tuning::MARGINS[attempt % tuning::MARGINS.len()];
        let mut choice = Choice::new(quotas, parts, multipliers, margin, budget);
        spent += choice.anneal(margin, budget) + parts.len() as u64;
        if best.as_ref().is_none_or(|(score, _)| choice.best.0 < *score) {
            best = Some(choice.best);
        }
        if budget.must_stop()
            || budget.is_for_partial()
            || best.as_ref().is_some_and(|&(score, _)| score <= (0, bound + bound / tuning::CLOSE_ENOUGH))
        {
            break;
        }
        attempt += 1;
    }
    best.map(|(_, arrangements)| arrangements).unwrap_or_default()
}

struct Choice<'a> {
    quotas: &'a [Quota],
    parts: &'a [Subproblem],
    multipliers: &'a [f64],
    /// The subproblems that have a choice, each with its near-best arrangements.
    open: Vec<(usize, Vec<usize>)>,
    chosen: Vec<usize>,
    tallies: Vec<i64>,
    /// The violation of all quotas, and the cost.
    score: (i64, i64),
    best: ((i64, i64), Vec<usize>),
    /// On each unit by which a quota is missed.
    penalty: f64,
}

impl<'a> Choice<'a> {
    fn new(
        quotas: &'a [Quota],
        parts: &'a [Subproblem],
        multipliers: &'a [f64],
        margin: f64,
        budget: &mut Budget,
    ) -> Self {
        let (mut open, mut chosen, mut tallies, mut cost) = (Vec::new(), Vec::new(), vec![0; quotas.len()], 0);
        for (index, part) in parts.iter().enumerate() {
            let least = part.least_reduced_cost(multipliers);
            let within = |margin: f64| {
                part.arrangements()
                    .filter(move |&arrangement| part.reduced_cost(arrangement, multipliers) <= least + margin)
            };
            let arrangement = within(tuning::TIE).nth(budget.below(within(tuning::TIE).count())).unwrap_or(0);
            part.quotas
                .iter()
                .zip(part.counts(arrangement))
                .for_each(|(&quota, &count)| tallies[quota as usize] += i64::from(count));
            cost += part.costs[arrangement];
            chosen.push(arrangement);
            if within(margin).nth(1).is_some() {
                open.push((index, within(margin).collect()));
            }
        }
        let score = (quotas.iter().zip(&tallies).map(|(quota, &tally)| quota.violation(tally)).sum(), cost);
        Self {
            quotas,
            parts,
            multipliers,
            open,
            best: (score, chosen.clone()),
            chosen,
            tallies,
            score,
            penalty: penalty(margin, 0),
        }
    }

    /// Returns the steps taken.
    fn anneal(&mut self, margin: f64, budget: &mut Budget) -> u64 {
        let counted: usize = self.open.iter().map(|(_, open)| open.len()).sum();
        let (per_stage, parts, mut moves, mut stage) = (counted * tuning::SWEEPS, self.open.len(), 0, 0);
        let try_move = |choice: &mut Self, temperature, budget: &mut Budget| {
            // Many subproblems do not fit the cache, so they take turns.
            let is_in_turn = parts > tuning::SUBPROBLEMS_IN_CACHE;
            let place = if is_in_turn { moves % per_stage * parts / per_stage } else { budget.below(parts) };
            let (part, arrangements) = &choice.open[place];
            choice.try_arrangement(*part, arrangements[budget.below(arrangements.len())], temperature, budget);
            moves += 1;
            if choice.parts.len() < tuning::FEW_SUBPROBLEMS {
                choice.keep_if_best();
            }
            Some(1)
        };
        let temperatures = (tuning::TEMPERATURES.0 * margin.sqrt(), tuning::TEMPERATURES.1 * margin.sqrt());
        let steps = per_stage as u64 * tuning::STAGES;
        anneal(self, Schedule { temperatures, steps, stages: tuning::STAGES }, budget, try_move, |choice| {
            stage += 1;
            choice.penalty = penalty(margin, stage);
            choice.keep_if_best();
        });
        steps
    }

    fn keep_if_best(&mut self) {
        if self.score < self.best.0 {
            self.best = (self.score, self.chosen.clone());
        }
    }

    fn try_arrangement(&mut self, index: usize, arrangement: usize, temperature: f64, budget: &mut Budget) {
        let (part, old) = (&self.parts[index], self.chosen[index]);
        let counts =
            part.counts(arrangement).iter().zip(part.counts(old)).map(|(&new, &old)| i64::from(new) - i64::from(old));
        let changes = part.quotas.iter().map(|&quota| quota as usize).zip(counts);
        let dearer = part.costs[arrangement] - part.costs[old];
        let (mut rise, mut violation) = (dearer as f64, 0);
        for (index, change) in changes.clone() {
            let (quota, before) = (self.quotas[index], self.tallies[index]);
            // While a quota is not met, its multiplier stands for what meeting it will cost or save.
            let dual_term = |tally: i64| {
                if quota.violation(tally) > 0 { self.multipliers[index] * (quota.target - tally) as f64 } else { 0.0 }
            };
            rise += dual_term(before + change) - dual_term(before);
            violation += quota.violation(before + change) - quota.violation(before);
        }
        if budget.accepts(rise + self.penalty * violation as f64, temperature) {
            changes.for_each(|(quota, change)| self.tallies[quota] += change);
            self.score = (self.score.0 + violation, self.score.1 + dearer);
            self.chosen[index] = arrangement;
        }
    }
}

fn penalty(margin: f64, stage: u64) -> f64 {
    margin.sqrt() * tuning::PENALTY.0 * libm::pow(tuning::PENALTY.1, stage as f64 / (tuning::STAGES - 1) as f64)
}
