//! Local search with constraint weighting, in which each kind always has its number of columns but rows may overflow.
//!
//! A column in an overflowing row moves to the best place for its kind. Where no place is better, the row weighs more
//! from then on. Beating the best cost so far is one more constraint, with a weight of its own.

use std::ops::Range;

use super::{Linear, Program};
use crate::solve::budget::Budget;
use crate::solve::model::{ColumnId, Id, IdVec, KindId, RowId};
use crate::solve::tuning::weighting as tuning;

impl Program {
    /// The cheapest solution that it finds under `to_beat`, from one rounding of the relaxation after another.
    pub fn search(
        &self,
        linear: &Linear,
        mut to_beat: i64,
        mut steps: u64,
        budget: &mut Budget,
    ) -> Option<Vec<ColumnId>> {
        let (mut best, patience) = (None, steps / tuning::STARTS);
        while steps > 0 && to_beat > linear.least_cost() && !budget.must_stop() {
            let (columns, rounding) = self.round(linear, to_beat - 1, budget);
            let (mut search, mut limit) = (Search::new(self, &columns, to_beat - 1, budget), patience);
            while search.steps < limit && to_beat > linear.least_cost() {
                if search.overflowing.is_empty() && search.cost < to_beat {
                    best = Some(search.chosen.iter().map(|&index| search.columns[index]).collect());
                    (to_beat, search.target) = (search.cost, search.cost - 1);
                    limit = steps.min(search.steps + patience);
                    continue;
                }
                search.take_turn(budget);
                if search.turn.is_multiple_of(tuning::DECAY_PERIOD) {
                    search.decay();
                    limit = if budget.must_stop() { 0 } else { limit };
                }
            }
            steps = steps.saturating_sub(rounding + search.steps);
        }
        best
    }
}

/// Columns are named by their places in `columns`.
struct Search<'a> {
    program: &'a Program,
    columns: Vec<ColumnId>,
    costs: Vec<i64>,
    of_kind: IdVec<KindId, Range<usize>>,
    in_row: IdVec<RowId, Vec<u32>>,
    /// The weights of each column's rows that are full.
    pressures: Vec<i64>,
    /// The turn from which each column may be chosen: never, while it is.
    free_from: Vec<u64>,
    chosen: Vec<usize>,
    loads: IdVec<RowId, u32>,
    weights: IdVec<RowId, i64>,
    overflowing: Vec<RowId>,
    cost: i64,
    target: i64,
    cost_weight: i64,
    turn: u64,
    steps: u64,
}

const WHILE_CHOSEN: u64 = u64::MAX;

impl<'a> Search<'a> {
    fn new(program: &'a Program, amounts: &[(ColumnId, f32)], target: i64, budget: &mut Budget) -> Self {
        let columns: Vec<ColumnId> = amounts.iter().map(|&(column, _)| column).collect();
        let place = |index: usize| columns.partition_point(|column| column.index() < index);
        let mut search = Self {
            program,
            costs: columns.iter().map(|&column| program.columns[column].cost).collect(),
            of_kind: program.kinds.iter().map(|kind| place(kind.columns.start)..place(kind.columns.end)).collect(),
            in_row: IdVec::like(&program.limits, Vec::new()),
            pressures: vec![0; columns.len()],
            free_from: vec![0; columns.len()],
            chosen: Vec::new(),
            loads: IdVec::like(&program.limits, 0),
            weights: IdVec::like(&program.limits, tuning::FIRST_WEIGHT),
            overflowing: Vec::new(),
            cost: 0,
            target,
            cost_weight: 1,
            turn: 0,
            steps: 0,
            columns,
        };
        for index in 0..amounts.len() {
            for &row in search.rows(index) {
                search.in_row[row].push(index as u32);
                search.pressures[index] += if program.limits[row] == 0 { search.weights[row] } else { 0 };
            }
        }
        search.start_from(amounts, budget);
        search
    }

    fn rows(&self, index: usize) -> &'a [RowId] {
        let rows = self.program.rows(self.columns[index]);
        &rows[..rows.partition_point(|row| row.index() < self.program.first_cut)]
    }

    fn kind(&self, index: usize) -> KindId {
        self.program.columns[self.columns[index]].kind
    }

    /// Takes the columns of the largest amounts that fit, and then the best of the others.
    fn start_from(&mut self, amounts: &[(ColumnId, f32)], budget: &mut Budget) {
        let mut order: Vec<usize> = (0..amounts.len()).filter(|&index| amounts[index].1 > 0.0).collect();
        budget.shuffle(&mut order);
        order.sort_by(|&a, &b| amounts[b].1.total_cmp(&amounts[a].1));
        let mut lacking: IdVec<KindId, usize> = self.program.kinds.iter().map(|kind| kind.units.len()).collect();
        for index in order {
            if lacking[self.kind(index)] > 0 && self.pressures[index] == 0 {
                lacking[self.kind(index)] -= 1;
                self.add(index);
                self.chosen.push(index);
            }
        }
        for kind in lacking.with_ids().flat_map(|(kind, &lacking)| std::iter::repeat_n(kind, lacking)) {
            if let Some((_, index)) = self.best_of(kind) {
                self.add(index);
                self.chosen.push(index);
            }
        }
    }

    fn press(&mut self, row: RowId, weight: i64) {
        self.steps += self.in_row[row].len() as u64;
        self.in_row[row].iter().for_each(|&index| self.pressures[index as usize] += weight);
    }

    fn add(&mut self, index: usize) {
        self.free_from[index] = WHILE_CHOSEN;
        self.cost += self.costs[index];
        for &row in self.rows(index) {
            self.loads[row] += 1;
            if self.loads[row] == self.program.limits[row] {
                self.press(row, self.weights[row]);
            } else if self.loads[row] == self.program.limits[row] + 1 {
                self.overflowing.push(row);
            }
        }
    }

    /// The column is then tabu for a few turns.
    fn remove(&mut self, index: usize, budget: &mut Budget) {
        self.free_from[index] = self.turn + budget.rng.u64(tuning::TABU_TENURE);
        self.cost -= self.costs[index];
        for &row in self.rows(index) {
            if self.loads[row] == self.program.limits[row] {
                self.press(row, -self.weights[row]);
            } else if self.loads[row] == self.program.limits[row] + 1 {
                self.steps += self.overflowing.len() as u64 / 4;
                self.overflowing.retain(|&other| other != row);
            }
            self.loads[row] -= 1;
        }
    }

    /// What choosing the column would add to the weighted violations.
    fn penalty(&self, index: usize) -> i64 {
        self.pressures[index] + self.cost_weight * (self.costs[index] - (self.target - self.cost).max(0)).max(0)
    }

    /// The least penalty of a free column, and the one with it that has been free the longest.
    fn best_of(&mut self, kind: KindId) -> Option<(i64, usize)> {
        let (range, mut best) = (self.of_kind[kind].clone(), (i64::MAX, 0, None));
        self.steps += range.len() as u64 / 2 + tuning::STEPS_PER_TURN;
        for index in range {
            let penalty = self.penalty(index);
            if penalty <= best.0 && self.free_from[index] <= self.turn {
                best = best.min((penalty, self.free_from[index], Some(index)));
            }
        }
        Some((best.0, best.2?))
    }

    /// A chosen column of a row, or else one that costs something.
    fn culprit(&mut self, row: Option<RowId>, budget: &mut Budget) -> Option<usize> {
        let Some(row) = row else {
            let mut sample = (0..tuning::COST_SAMPLE).filter_map(|_| budget.pick(&self.chosen));
            return sample.find(|&index| self.costs[index] > 0);
        };
        self.steps += self.in_row[row].len() as u64;
        let columns = self.in_row[row].iter().map(|&index| index as usize);
        columns.filter(|&index| self.free_from[index] == WHILE_CHOSEN).min_by_key(|_| budget.rng.u32(..))
    }

    fn take_turn(&mut self, budget: &mut Budget) {
        (self.turn, self.steps) = (self.turn + 1, self.steps + tuning::STEPS_PER_TURN);
        let is_for_cost = self.cost > self.target && budget.rng.bool();
        let row = budget.pick(&self.overflowing).filter(|_| !is_for_cost);
        let Some(index) = self.culprit(row, budget) else { return };
        self.remove(index, budget);
        let before = self.penalty(index);
        let (after, best) =
            self.best_of(self.kind(index)).filter(|&(after, _)| after <= before).unwrap_or((before, index));
        self.add(best);
        if let Some(place) = self.chosen.iter().position(|&chosen| chosen == index).filter(|_| best != index) {
            self.chosen[place] = best;
        }
        match row {
            _ if after < before => {}
            Some(row) if self.loads[row] > self.program.limits[row] => self.change_weight(row, 1),
            Some(_) => {}
            None => self.cost_weight += i64::from(self.overflowing.is_empty()),
        }
    }

    fn change_weight(&mut self, row: RowId, change: i64) {
        self.weights[row] += change;
        if change != 0 && self.loads[row] >= self.program.limits[row] {
            self.press(row, change);
        }
    }

    fn decay(&mut self) {
        self.weights.ids().for_each(|row| self.change_weight(row, -self.weights[row] / tuning::DECAY_DIVISOR));
        self.cost_weight -= self.cost_weight / tuning::DECAY_DIVISOR;
    }
}
