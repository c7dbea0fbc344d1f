//! The multipliers at which the pieces, each choosing alone, together meet the quotas.
//!
//! Each piece spreads its choice over its options, the cheaper the likelier. That makes tallies change
//! smoothly with multipliers, so one price at a time can be set by Newton's method while the spread narrows.

use super::enumeration::Piece;
use super::quotas::{Row, Sense};
use crate::solve::budget::Budget;

/// What any full plan costs at the least. It is true at any multipliers.
pub fn bound(rows: &[Row], pieces: &[Piece], multipliers: &[f64]) -> f64 {
    let owed: f64 = rows.iter().zip(multipliers).map(|(row, price)| row.quota as f64 * price).sum();
    owed + pieces.iter().map(|piece| piece.least_net_cost(multipliers)).sum::<f64>()
}

pub fn find(rows: &[Row], pieces: &[Piece], budget: &Budget) -> Vec<f64> {
    const COLDEST: f64 = 0.01;
    let dearest = pieces.iter().filter_map(|piece| piece.costs.get(1)).max().map_or(1, |&cost| cost.max(1));
    let options: usize = pieces.iter().map(|piece| piece.costs.len()).sum();
    let sweeps = (1_000_000 / options.max(1)).clamp(8, 100);
    let mut multipliers = vec![0.0; rows.len()];
    let mut best = (bound(rows, pieces, &multipliers), multipliers.clone());
    let mut temperature = dearest as f64 / 4.0;
    while temperature > COLDEST && !budget.is_late() {
        let mut dual = SmoothedDual::new(rows.len(), pieces, &multipliers, temperature);
        for _ in 0..sweeps {
            let moves = rows
                .iter()
                .zip(&mut multipliers)
                .enumerate()
                .map(|(index, (&row, price))| dual.adjust(index, row, price));
            if moves.fold(0.0, f64::max) < 0.003 {
                break;
            }
        }
        let value = bound(rows, pieces, &multipliers);
        if value >= best.0 {
            best = (value, multipliers.clone());
        }
        temperature /= 2.0;
    }
    best.1
}

/// The options that matter at one temperature.
struct SmoothedDual {
    temperature: f64,
    weights: Vec<f64>,
    columns: Vec<Column>,
}

/// What one row sees of the dual.
#[derive(Clone, Default)]
struct Column {
    /// The tally of the pieces whose options all agree.
    settled: f64,
    /// Each other piece's first weight and number of options.
    pieces: Vec<(u32, u32)>,
    counts: Vec<u8>,
    moved: f64,
}

impl SmoothedDual {
    /// Options dearer than the best by this many temperatures are left out, and multipliers move less than that.
    const HORIZON: f64 = 24.0;

    fn new(rows: usize, pieces: &[Piece], multipliers: &[f64], temperature: f64) -> Self {
        let mut dual = Self { temperature, weights: Vec::new(), columns: vec![Column::default(); rows] };
        let mut kept = Vec::new();
        for piece in pieces {
            let (least, first) = (piece.least_net_cost(multipliers), dual.weights.len());
            kept.clear();
            for option in 0..piece.costs.len() {
                let excess = (piece.net_cost(option, multipliers) - least) / temperature;
                if excess < Self::HORIZON {
                    kept.push(option);
                    dual.weights.push(libm::exp(-excess));
                }
            }
            for (place, &row) in piece.rows.iter().enumerate() {
                let (column, count) = (&mut dual.columns[row as usize], |&option: &usize| piece.counts(option)[place]);
                if kept.iter().all(|option| count(option) == count(&kept[0])) {
                    column.settled += f64::from(count(&kept[0]));
                } else {
                    column.pieces.push((first as u32, kept.len() as u32));
                    column.counts.extend(kept.iter().map(count));
                }
            }
        }
        dual
    }

    /// Moves one price towards where its row is met, and returns how far, in temperatures.
    fn adjust(&mut self, index: usize, row: Row, price: &mut f64) -> f64 {
        let column = &mut self.columns[index];
        let (mut mean, mut variance, mut counts) = (column.settled, 1e-9, column.counts.iter());
        for &(first, options) in &column.pieces {
            let mut sums = [0.0; 3];
            for (weight, &count) in self.weights[first as usize..][..options as usize].iter().zip(&mut counts) {
                let count = f64::from(count);
                sums = [sums[0] + weight, sums[1] + weight * count, sums[2] + weight * count * count];
            }
            let average = sums[1] / sums[0];
            mean += average;
            variance += (sums[2] / sums[0] - average * average).max(0.0);
        }
        let wanting = row.quota as f64 - mean;
        let newton = if wanting.abs() < 1e-4 { 0.0 } else { (wanting / variance).clamp(-1.0, 1.0) };
        let step = (column.moved + newton).clamp(-8.0, 8.0) - column.moved;
        let new = *price + step * self.temperature;
        let new = match row.sense {
            Sense::Exactly => new,
            Sense::AtLeast => new.max(0.0),
            Sense::AtMost => new.min(0.0),
        };
        let step = (new - std::mem::replace(price, new)) / self.temperature;
        column.moved += step;
        if step != 0.0 {
            let factor = libm::exp(step);
            let powers: Vec<f64> = std::iter::successors(Some(1.0), |power| Some(power * factor)).take(65).collect();
            let mut counts = column.counts.iter();
            for &(first, options) in &column.pieces {
                let (weights, mut total) = (&mut self.weights[first as usize..][..options as usize], 0.0);
                for (weight, &count) in weights.iter_mut().zip(&mut counts) {
                    *weight *= powers[usize::from(count)];
                    total += *weight;
                }
                if !(1e-100..1e100).contains(&total) {
                    for weight in weights {
                        *weight /= total;
                    }
                }
            }
        }
        step.abs()
    }
}
