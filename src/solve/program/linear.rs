//! The linear relaxation, by a restarted first-order method with sifting, and its rounding by a concave penalty.
//!
//! It need not converge: any prices on the rows give a true bound, and good prices a good one.

use super::Program;
use super::gradient::{Method, Point};
use crate::solve::budget::Budget;
use crate::solve::model::{ColumnId, Id, IdVec, RowId};
use crate::solve::tuning::linear as tuning;
use crate::text::scrambled;

/// Allowed for in every conclusion, so that an error of floating point cannot make one false.
const TOLERANCE: f64 = 1e-3;

pub struct Linear {
    best: Priced,
    /// Where the method stopped.
    active: Vec<ColumnId>,
    point: Point,
    balance: f32,
}

struct Priced {
    /// No solution costs less.
    bound: f64,
    /// A solution that has the column costs at least this much more than the bound.
    reduced_costs: IdVec<ColumnId, f64>,
}

impl Linear {
    pub fn least_cost(&self) -> i64 {
        (self.best.bound - TOLERANCE).ceil() as i64
    }
}

impl Program {
    /// It stops once the bound is `enough` or has settled, or the steps are spent. `None` proves that there is no solution.
    pub fn relax(&self, enough: i64, mut steps: u64, budget: &Budget) -> Option<Linear> {
        let (prices, columns) = (IdVec::like(&self.limits, 0.0), self.columns.len());
        let mean_cost = self.columns.iter().map(|column| column.cost as f32).sum::<f32>() / columns.max(1) as f32;
        let mut linear = Linear {
            best: self.price(&prices, 1.0),
            active: self.columns.ids().collect(),
            point: Point { amounts: vec![0.0; columns], prices, values: IdVec::like(&self.kinds, 0.0) },
            balance: mean_cost.max(1.0),
        };
        let (mut iterations, mut settled) = (tuning::FIRST_ITERATIONS, 0);
        while linear.least_cost() < enough && steps > 0 && settled < tuning::PATIENCE && !budget.must_stop() {
            let method = Method::new(self, &linear.active, linear.balance);
            let point = method.run(&linear.point, iterations);
            steps = steps.saturating_sub(iterations * method.steps_per_iteration() + tuning::PASSES * self.size());
            iterations += tuning::MORE_ITERATIONS;
            // By Farkas's lemma: with no costs, any solution would cost nothing.
            if self.price(&point.prices, 0.0).bound > TOLERANCE {
                return None;
            }
            let (now, balance) = (self.price(&point.prices, 1.0), method.balance_between(&linear.point, &point));
            let taken = linear.active.iter().zip(&point.amounts);
            let cost: f64 = taken.map(|(&column, &amount)| self.columns[column].cost as f64 * f64::from(amount)).sum();
            let is_close = |value: f64| (value - now.bound).abs() <= tuning::CLOSE_ENOUGH * value.abs().max(1.0);
            settled = if is_close(cost) && is_close(linear.best.bound) { settled + 1 } else { 0 };
            linear.balance = (linear.balance * balance.unwrap_or(linear.balance)).sqrt();
            let amounts = self.of_all_columns(&linear.active, &point.amounts);
            let wanted = (linear.active.len() as f64 * tuning::SIFTING) as usize;
            linear.active = self.most_promising(&now, &amounts, wanted, f64::INFINITY);
            linear.point = Point { amounts: linear.active.iter().map(|&column| amounts[column]).collect(), ..point };
            if now.bound > linear.best.bound {
                linear.best = now;
            }
        }
        Some(linear)
    }

    fn of_all_columns(&self, active: &[ColumnId], amounts: &[f32]) -> IdVec<ColumnId, f32> {
        let mut all = IdVec::like(&self.columns, 0.0);
        active.iter().zip(amounts).for_each(|(&column, &amount)| all[column] = amount);
        all
    }

    /// The Lagrangian bound: with the rows priced and dropped, each kind takes its cheapest columns.
    fn price(&self, prices: &IdVec<RowId, f32>, cost_factor: f64) -> Priced {
        let with_rows = |column: ColumnId| {
            let of_rows: f64 = self.rows(column).iter().map(|&row| f64::from(prices[row])).sum();
            cost_factor * self.columns[column].cost as f64 + of_rows
        };
        let mut reduced_costs: IdVec<ColumnId, f64> = self.columns.ids().map(with_rows).collect();
        let mut bound: f64 =
            prices.iter().zip(&*self.limits).map(|(&price, &limit)| -f64::from(price) * f64::from(limit)).sum();
        for kind in self.kinds.iter() {
            let mut costs = reduced_costs.get(kind.columns.clone()).unwrap_or_default().to_vec();
            let (cheaper, &mut dearest, _) = costs.select_nth_unstable_by(kind.units.len() - 1, f64::total_cmp);
            // The order of a sum must not depend on how the library selects.
            cheaper.sort_unstable_by(f64::total_cmp);
            bound += cheaper.iter().sum::<f64>() + dearest;
            kind.columns().for_each(|column| reduced_costs[column] -= dearest);
        }
        Priced { bound, reduced_costs }
    }

    /// In order: the columns in use, enough for each kind, and about `wanted` with no reduced cost over `most`.
    fn most_promising(
        &self,
        priced: &Priced,
        amounts: &IdVec<ColumnId, f32>,
        wanted: usize,
        most: f64,
    ) -> Vec<ColumnId> {
        // A hash settles ties, which are common, without favouring any room.
        let rank = |column: ColumnId| (priced.reduced_costs[column], scrambled([column.index()]) as u32);
        let nth = |columns: &mut dyn Iterator<Item = ColumnId>, place: usize| {
            let mut ranks: Vec<(f64, u32)> = columns.map(rank).collect();
            let order = |a: &(f64, u32), b: &(f64, u32)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
            if place < ranks.len() { *ranks.select_nth_unstable_by(place, order).1 } else { (f64::INFINITY, 0) }
        };
        let last = nth(&mut self.columns.ids(), wanted.max(tuning::COLUMNS_PER_ROW * self.limits.len()));
        let of_kinds = self.kinds.iter().flat_map(|kind| {
            let needed = nth(&mut kind.columns(), kind.units.len() - 1);
            let is_promising = move |rank: (f64, u32)| rank <= needed || (rank <= last && rank.0 <= most + TOLERANCE);
            kind.columns().filter(move |&column| amounts[column] > 0.0 || is_promising(rank(column)))
        });
        of_kinds.collect()
    }

    /// The columns worth searching for a solution that costs `most` or less, each with an amount near 0 or 1.
    ///
    /// For that, a column gets cheaper the more is taken of it, round after round. It returns the steps too.
    pub(super) fn round(&self, linear: &Linear, most: i64, budget: &mut Budget) -> (Vec<(ColumnId, f32)>, u64) {
        let (mut method, mut point) = (Method::new(self, &linear.active, linear.balance), linear.point.clone());
        let noise: Vec<f32> = linear.active.iter().map(|_| tuning::NOISE * budget.rng.f32()).collect();
        let (mut reward, mut steps) = (tuning::REWARD.0, tuning::PASSES * self.size());
        let iterations = (tuning::STEPS_PER_ROUND / method.steps_per_iteration()).min(tuning::ITERATIONS_PER_ROUND);
        while reward < tuning::REWARD.1 && point.amounts.iter().any(|amount| tuning::FRACTIONAL.contains(amount)) {
            let costs = linear.active.iter().map(|&column| self.columns[column].cost as f32);
            method.set_costs(
                costs.zip(&point.amounts).zip(&noise).map(|((cost, amount), noise)| cost - reward * (amount + noise)),
            );
            point = method.run(&point, iterations);
            steps += iterations * method.steps_per_iteration();
            reward *= tuning::REWARD_GROWTH;
        }
        let amounts = self.of_all_columns(&linear.active, &point.amounts);
        let columns = self.most_promising(&linear.best, &amounts, 0, most as f64 - linear.best.bound);
        (columns.into_iter().map(|column| (column, amounts[column])).collect(), steps)
    }
}
