//! One option for each piece, so that the quotas are met exactly: a short annealing over the near-best ones.

use super::enumeration::Piece;
use super::quotas::Row;
use crate::solve::budget::Budget;

pub fn meet_quotas(rows: &[Row], pieces: &[Piece], multipliers: &[f64], bound: i64, budget: &mut Budget) -> Vec<usize> {
    let mut best: Option<((i64, i64), Vec<usize>)> = None;
    let (mut spent, mut attempt) = (0, 0);
    // Wider margins bring more options into play, which only hard cases need.
    while attempt < 3 || (spent < budget.steps(1) / 2 && attempt < 200) {
        let margin = [1.0, 3.0, 12.0, 2.0, 1.0, 200.0][attempt % 6];
        let mut choice = Choice::new(rows, pieces, multipliers, margin, budget);
        spent += choice.anneal(margin, budget) + pieces.len() as u64;
        if best.as_ref().is_none_or(|(score, _)| choice.best.0 < *score) {
            best = Some(choice.best);
        }
        if budget.is_late()
            || budget.is_hurried()
            || best.as_ref().is_some_and(|&(score, _)| score <= (0, bound + bound / 20_000))
        {
            break;
        }
        attempt += 1;
    }
    best.map(|(_, options)| options).unwrap_or_default()
}

struct Choice<'a> {
    rows: &'a [Row],
    pieces: &'a [Piece],
    multipliers: &'a [f64],
    /// The pieces that have a choice, each with its near-best options.
    open: Vec<(usize, Vec<usize>)>,
    chosen: Vec<usize>,
    tallies: Vec<i64>,
    /// The shortfall of all rows, and the cost.
    score: (i64, i64),
    best: ((i64, i64), Vec<usize>),
}

impl<'a> Choice<'a> {
    fn new(rows: &'a [Row], pieces: &'a [Piece], multipliers: &'a [f64], margin: f64, budget: &mut Budget) -> Self {
        let (mut open, mut chosen, mut tallies, mut cost) = (Vec::new(), Vec::new(), vec![0; rows.len()], 0);
        for (index, piece) in pieces.iter().enumerate() {
            let least = piece.least_net_cost(multipliers);
            let within = |margin: f64| {
                (0..piece.costs.len()).filter(move |&option| piece.net_cost(option, multipliers) <= least + margin)
            };
            let option = within(0.05).nth(budget.rng.usize(..within(0.05).count())).unwrap_or(0);
            piece
                .rows
                .iter()
                .zip(piece.counts(option))
                .for_each(|(&row, &count)| tallies[row as usize] += i64::from(count));
            cost += piece.costs[option];
            chosen.push(option);
            if within(margin).nth(1).is_some() {
                open.push((index, within(margin).collect()));
            }
        }
        let score = (rows.iter().zip(&tallies).map(|(row, &tally)| row.shortfall(tally)).sum(), cost);
        Self { rows, pieces, multipliers, open, best: (score, chosen.clone()), chosen, tallies, score }
    }

    /// Returns the steps taken.
    fn anneal(&mut self, margin: f64, budget: &mut Budget) -> u64 {
        const STAGES: i32 = 24;
        let steps = self.open.iter().map(|(_, options)| options.len().min(40)).sum::<usize>() * 2;
        let scale = margin.sqrt();
        for stage in 0..STAGES {
            let progress = f64::from(stage) / f64::from(STAGES - 1);
            let temperature = scale * 0.3 * libm::pow(0.1, progress);
            // The last stages meet the quotas whatever it costs.
            let fine = if stage >= STAGES - 2 { 4.0 * margin } else { scale * 0.2 * libm::pow(5.0, progress) };
            for _ in 0..steps {
                let (piece, options) = &self.open[budget.rng.usize(..self.open.len())];
                self.try_option(*piece, options[budget.rng.usize(..options.len())], fine, temperature, budget);
                if self.score < self.best.0 && self.pieces.len() < 1000 {
                    self.best = (self.score, self.chosen.clone());
                }
            }
            if self.score < self.best.0 {
                self.best = (self.score, self.chosen.clone());
            }
        }
        steps as u64 * STAGES as u64
    }

    fn try_option(&mut self, index: usize, option: usize, fine: f64, temperature: f64, budget: &mut Budget) {
        let (piece, old) = (&self.pieces[index], self.chosen[index]);
        let counts =
            piece.counts(option).iter().zip(piece.counts(old)).map(|(&new, &old)| i64::from(new) - i64::from(old));
        let changes = piece.rows.iter().map(|&row| row as usize).zip(counts);
        let dearer = piece.costs[option] - piece.costs[old];
        let (mut rise, mut shortfall) = (dearer as f64, 0);
        for (index, change) in changes.clone() {
            let (row, before) = (self.rows[index], self.tallies[index]);
            // While a row is not met, its price stands for what meeting it will cost or save.
            let owed = |tally: i64| {
                if row.shortfall(tally) > 0 { self.multipliers[index] * (row.quota - tally) as f64 } else { 0.0 }
            };
            rise += owed(before + change) - owed(before);
            shortfall += row.shortfall(before + change) - row.shortfall(before);
        }
        if budget.accepts(rise + fine * shortfall as f64, temperature) {
            changes.for_each(|(row, change)| self.tallies[row] += change);
            self.score = (self.score.0 + shortfall, self.score.1 + dearer);
            self.chosen[index] = option;
        }
    }
}
