//! The primal-dual hybrid gradient method on some of a program's columns, with Halpern's anchoring and the step
//! sizes of Pock and Chambolle.

use super::Program;
use crate::solve::model::{ColumnId, IdVec, KindId, RowId};
use crate::solve::tuning::linear::MOST_REBALANCING;

/// A point of the saddle-point problem.
#[derive(Clone)]
pub struct Point {
    /// How much it takes of each of the method's columns.
    pub amounts: Vec<f32>,
    pub prices: IdVec<RowId, f32>,
    /// What a column of each kind earns.
    pub values: IdVec<KindId, f32>,
}

pub struct Method<'a> {
    program: &'a Program,
    columns: Vec<Packed>,
    entries: Vec<RowId>,
    price_steps: IdVec<RowId, f32>,
    value_steps: IdVec<KindId, f32>,
    /// How much faster prices move than amounts.
    balance: f32,
}

struct Packed {
    cost: f32,
    step: f32,
    kind: KindId,
    entries: u32,
}

impl<'a> Method<'a> {
    pub fn new(program: &'a Program, active: &[ColumnId], balance: f32) -> Self {
        let entries: Vec<RowId> = active.iter().flat_map(|&column| program.rows(column)).copied().collect();
        let pack = |&id: &ColumnId| {
            let (column, entries) = (&program.columns[id], program.rows(id).len() as u32);
            Packed {
                cost: column.cost as f32,
                step: 1.0 / (balance * (entries + 1) as f32),
                kind: column.kind,
                entries,
            }
        };
        let columns: Vec<Packed> = active.iter().map(pack).collect();
        let (mut in_row, mut in_kind) = (IdVec::like(&program.limits, 0), IdVec::like(&program.kinds, 0));
        for &row in &entries {
            in_row[row] += 1;
        }
        for column in &columns {
            in_kind[column.kind] += 1;
        }
        let step = |&count: &u32| balance / count.max(1) as f32;
        let (price_steps, value_steps) = (in_row.iter().map(step).collect(), in_kind.iter().map(step).collect());
        Self { program, columns, entries, price_steps, value_steps, balance }
    }

    pub fn steps_per_iteration(&self) -> u64 {
        (self.entries.len() + 2 * self.columns.len() + self.price_steps.len()) as u64
    }

    pub fn set_costs(&mut self, costs: impl Iterator<Item = f32>) {
        self.columns.iter_mut().zip(costs).for_each(|(column, cost)| column.cost = cost);
    }

    pub fn run(&self, anchor: &Point, iterations: u64) -> Point {
        let (mut point, mut stepped) = (anchor.clone(), anchor.clone());
        for iteration in 0..iterations {
            self.step(&point, &mut stepped);
            let pull = 1.0 / (iteration + 2) as f32;
            let reflect = |now: &mut [f32], stepped: &[f32], anchor: &[f32]| {
                for ((now, stepped), anchor) in now.iter_mut().zip(stepped).zip(anchor) {
                    *now = (1.0 - pull) * (2.0 * stepped - *now) + pull * anchor;
                }
            };
            reflect(&mut point.amounts, &stepped.amounts, &anchor.amounts);
            reflect(&mut point.prices, &stepped.prices, &anchor.prices);
            reflect(&mut point.values, &stepped.values, &anchor.values);
        }
        stepped
    }

    fn step(&self, from: &Point, to: &mut Point) {
        // These first gather each row's and each kind's load.
        to.prices.fill(0.0);
        to.values.fill(0.0);
        let mut entries = &self.entries[..];
        for ((column, &old), new) in self.columns.iter().zip(&from.amounts).zip(&mut to.amounts) {
            let rows;
            (rows, entries) = entries.split_at(column.entries as usize);
            let slope = column.cost - from.values[column.kind] + rows.iter().map(|&row| from.prices[row]).sum::<f32>();
            *new = (old - column.step * slope).clamp(0.0, 1.0);
            let extrapolated = 2.0 * *new - old;
            if extrapolated != 0.0 {
                to.values[column.kind] += extrapolated;
                for &row in rows {
                    to.prices[row] += extrapolated;
                }
            }
        }
        for (row, &limit) in self.program.limits.with_ids() {
            to.prices[row] = (from.prices[row] + self.price_steps[row] * (to.prices[row] - limit as f32)).max(0.0);
        }
        for (id, kind) in self.program.kinds.with_ids() {
            to.values[id] = from.values[id] + self.value_steps[id] * (kind.units.len() as f32 - to.values[id]);
        }
    }

    /// The balance at which prices and amounts would have moved equally far, if both moved.
    pub fn balance_between(&self, a: &Point, b: &Point) -> Option<f32> {
        let squares = |a: &[f32], b: &[f32], steps: &mut dyn Iterator<Item = f32>| -> f32 {
            a.iter().zip(b).zip(steps).map(|((a, b), step)| (a - b) * (a - b) / step).sum()
        };
        let primal = squares(&a.amounts, &b.amounts, &mut self.columns.iter().map(|column| column.step));
        let dual = squares(&a.prices, &b.prices, &mut self.price_steps.iter().copied())
            + squares(&a.values, &b.values, &mut self.value_steps.iter().copied());
        let ratio = (dual / primal).sqrt();
        ratio.is_normal().then(|| self.balance * ratio.clamp(1.0 / MOST_REBALANCING, MOST_REBALANCING))
    }
}
