//! Up to 64 seats that choose their arrangement alone.

use crate::solve::board::set_bits;
use crate::solve::model::SeatId;

/// A set of a subproblem's seats.
pub type SeatSet = u64;

/// Its arrangements are numbered from 0, and the first leaves it empty.
pub struct Subproblem {
    seats: Vec<SeatId>,
    /// The quotas towards which its arrangements can count.
    pub quotas: Vec<u32>,
    pub costs: Vec<i64>,
    /// For each arrangement in turn, its count towards each of `quotas`.
    counts: Vec<u8>,
    /// Each arrangement's blocks in turn, and where they end.
    blocks: Vec<SeatSet>,
    ends: Vec<u32>,
}

impl Subproblem {
    /// With room for so many arrangements.
    pub fn new(seats: Vec<SeatId>, quotas: Vec<u32>, arrangements: usize) -> Self {
        let (costs, ends) = (Vec::with_capacity(arrangements), Vec::with_capacity(arrangements));
        Self { counts: Vec::with_capacity(arrangements * quotas.len()), seats, quotas, costs, blocks: Vec::new(), ends }
    }

    pub fn shrink_to_fit(&mut self) {
        self.blocks.shrink_to_fit();
    }

    /// Adds an arrangement, given how it counts towards a quota.
    pub fn push(&mut self, cost: i64, count: impl Fn(u32) -> u8, blocks: impl Iterator<Item = SeatSet>) {
        self.costs.push(cost);
        self.counts.extend(self.quotas.iter().map(|&quota| count(quota)));
        self.blocks.extend(blocks);
        self.ends.push(self.blocks.len() as u32);
    }

    pub fn arrangements(&self) -> std::ops::Range<usize> {
        0..self.costs.len()
    }

    pub fn counts(&self, arrangement: usize) -> &[u8] {
        &self.counts[arrangement * self.quotas.len()..][..self.quotas.len()]
    }

    /// An arrangement's cost, less what it earns towards the quotas.
    pub fn reduced_cost(&self, arrangement: usize, multipliers: &[f64]) -> f64 {
        let counts = self.quotas.iter().zip(self.counts(arrangement));
        let earnings: f64 = counts.map(|(&quota, &count)| multipliers[quota as usize] * f64::from(count)).sum();
        self.costs[arrangement] as f64 - earnings
    }

    pub fn least_reduced_cost(&self, multipliers: &[f64]) -> f64 {
        self.arrangements().map(|arrangement| self.reduced_cost(arrangement, multipliers)).fold(f64::INFINITY, f64::min)
    }

    fn sets(&self, arrangement: usize) -> &[SeatSet] {
        let start = arrangement.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.blocks[start as usize..self.ends[arrangement] as usize]
    }

    pub fn blocks(&self, arrangement: usize) -> impl Iterator<Item = Vec<SeatId>> {
        self.sets(arrangement).iter().map(|&block| set_bits(block).map(|index| self.seats[index]).collect())
    }

    pub fn most_people(&self) -> usize {
        let people = |arrangement| self.sets(arrangement).iter().map(|block| block.count_ones() as usize).sum();
        self.arrangements().map(people).max().unwrap_or(0)
    }
}
