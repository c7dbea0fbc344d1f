//! The Lagrange multipliers that give the best bound, by coordinate ascent on an entropy-smoothed dual.
//!
//! Each subproblem spreads its choice over its arrangements by a softmin. That makes tallies change smoothly with the
//! multipliers, so one at a time can be set by Newton's method while the temperature of the softmin falls.

use super::quotas::{Quota, Sense};
use super::subproblem::{SeatSet, Subproblem};
use crate::solve::budget::Budget;
use crate::solve::tuning::multipliers as tuning;

/// What any full plan costs at the least. It is true at any multipliers.
fn bound(quotas: &[Quota], parts: &[Subproblem], multipliers: &[f64]) -> f64 {
    dual_term(quotas, multipliers) + parts.iter().map(|part| part.least_reduced_cost(multipliers)).sum::<f64>()
}

fn dual_term(quotas: &[Quota], multipliers: &[f64]) -> f64 {
    quotas.iter().zip(multipliers).map(|(quota, multiplier)| quota.target as f64 * multiplier).sum()
}

/// The best bound that it finds, and its multipliers.
pub fn maximise_bound(quotas: &[Quota], parts: &[Subproblem], budget: &Budget) -> (f64, Vec<f64>) {
    let dearest = parts.iter().filter_map(|part| part.costs.get(1)).max().map_or(1, |&cost| cost.max(1));
    let arrangements: usize = parts.iter().map(|part| part.costs.len()).sum();
    let sweeps = (tuning::VISITS / arrangements.max(1)).clamp(tuning::SWEEP_RANGE.0, tuning::SWEEP_RANGE.1);
    let mut multipliers = vec![0.0; quotas.len()];
    let mut best = (f64::NEG_INFINITY, Vec::new());
    let mut temperature = dearest as f64 * tuning::HOTTEST;
    while temperature > tuning::COLDEST && !budget.must_stop() {
        let mut dual = SmoothedDual::new(quotas.len(), parts, &multipliers, temperature);
        let value = dual_term(quotas, &multipliers) + dual.least_costs;
        if value >= best.0 {
            best = (value, multipliers.clone());
        }
        for _ in 0..sweeps {
            let moves = quotas
                .iter()
                .zip(&mut multipliers)
                .enumerate()
                .map(|(index, (&quota, multiplier))| dual.adjust(index, quota, multiplier));
            if moves.fold(0.0, f64::max) < tuning::CONVERGED {
                break;
            }
        }
        temperature *= tuning::COOLING;
    }
    let last = bound(quotas, parts, &multipliers);
    if last >= best.0 { (last, multipliers) } else { best }
}

/// The arrangements that matter at one temperature.
struct SmoothedDual {
    temperature: f64,
    /// The sum of each subproblem's least reduced cost, before any multiplier is adjusted.
    least_costs: f64,
    weights: Vec<f64>,
    columns: Vec<Column>,
}

/// What one quota sees of the dual.
#[derive(Clone, Default)]
struct Column {
    /// The tally of the subproblems whose arrangements all agree.
    settled: f64,
    /// Each other subproblem's first weight and number of arrangements.
    parts: Vec<(u32, u32)>,
    counts: Vec<u8>,
    /// How far its multiplier has moved at this temperature, in temperatures.
    moved: f64,
}

impl SmoothedDual {
    fn new(quotas: usize, parts: &[Subproblem], multipliers: &[f64], temperature: f64) -> Self {
        let mut dual =
            Self { temperature, least_costs: 0.0, weights: Vec::new(), columns: vec![Column::default(); quotas] };
        let (mut kept, mut costs) = (Vec::new(), Vec::new());
        for part in parts {
            costs.clear();
            costs.extend(part.arrangements().map(|arrangement| part.reduced_cost(arrangement, multipliers)));
            let (least, first) = (costs.iter().copied().fold(f64::INFINITY, f64::min), dual.weights.len());
            dual.least_costs += least;
            kept.clear();
            for (arrangement, cost) in costs.iter().enumerate() {
                let excess = (cost - least) / temperature;
                if excess < tuning::HORIZON {
                    kept.push(arrangement);
                    dual.weights.push(libm::exp(-excess));
                }
            }
            for (place, &quota) in part.quotas.iter().enumerate() {
                let (column, count) =
                    (&mut dual.columns[quota as usize], |&arrangement: &usize| part.counts(arrangement)[place]);
                if kept.iter().all(|arrangement| count(arrangement) == count(&kept[0])) {
                    column.settled += f64::from(count(&kept[0]));
                } else {
                    column.parts.push((first as u32, kept.len() as u32));
                    column.counts.extend(kept.iter().map(count));
                }
            }
        }
        dual
    }

    /// Moves one multiplier towards where its quota is met, and returns how far, in temperatures.
    fn adjust(&mut self, index: usize, quota: Quota, multiplier: &mut f64) -> f64 {
        let column = &mut self.columns[index];
        let (mut mean, mut variance, mut counts) = (column.settled, tuning::LEAST_VARIANCE, column.counts.iter());
        for &(first, arrangements) in &column.parts {
            let mut sums = [0.0; 3];
            for (weight, &count) in self.weights[first as usize..][..arrangements as usize].iter().zip(&mut counts) {
                let count = f64::from(count);
                sums = [sums[0] + weight, sums[1] + weight * count, sums[2] + weight * count * count];
            }
            let average = sums[1] / sums[0];
            mean += average;
            variance += (sums[2] / sums[0] - average * average).max(0.0);
        }
        let gradient = quota.target as f64 - mean;
        let newton = if gradient.abs() < tuning::MET {
            0.0
        } else {
            (gradient / variance).clamp(-tuning::LONGEST_STEP, tuning::LONGEST_STEP)
        };
        let step = (column.moved + newton).clamp(-tuning::TRUST_REGION, tuning::TRUST_REGION) - column.moved;
        let new = *multiplier + step * self.temperature;
        let new = match quota.sense {
            Sense::Exactly => new,
            Sense::AtLeast => new.max(0.0),
            Sense::AtMost => new.min(0.0),
        };
        let step = (new - std::mem::replace(multiplier, new)) / self.temperature;
        column.moved += step;
        if step != 0.0 {
            let factor = libm::exp(step);
            let powers: Vec<f64> = std::iter::successors(Some(1.0), |power| Some(power * factor))
                .take(SeatSet::BITS as usize + 1)
                .collect();
            let mut counts = column.counts.iter();
            for &(first, arrangements) in &column.parts {
                let (weights, mut total) = (&mut self.weights[first as usize..][..arrangements as usize], 0.0);
                for (weight, &count) in weights.iter_mut().zip(&mut counts) {
                    *weight *= powers[usize::from(count)];
                    total += *weight;
                }
                if !tuning::WEIGHT_RANGE.contains(&total) {
                    for weight in weights {
                        *weight /= total;
                    }
                }
            }
        }
        step.abs()
    }
}
