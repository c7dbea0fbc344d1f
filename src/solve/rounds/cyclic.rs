//! A cyclic design, by the method of differences: each round is the first with everyone shifted along their cycle.
//!
//! Nobody meets twice if no two pairs of the first round are shifts of each other, so one round alone is searched for.

use crate::solve::budget::Budget;
use crate::solve::tuning::rounds as tuning;

/// Points in cycles of one length. Those that are left over are fixed.
#[derive(Clone, Copy)]
struct Cycles {
    points: usize,
    period: usize,
}

/// The first round, and how many of its pairs are in each orbit.
struct FirstRound<'a> {
    points: Vec<usize>,
    /// For each place among `points`.
    tables: &'a [usize],
    /// For each two points.
    orbits: Vec<Vec<usize>>,
    uses: Vec<u32>,
    repeats: u32,
}

/// From the tables of the first round's people, in rising order, those of the same people in each round.
pub fn design(tables: &[usize], rounds: usize, budget: &mut Budget) -> Option<Vec<Vec<usize>>> {
    (rounds..rounds + tuning::PERIODS).find_map(|period| {
        let cycles = Cycles { points: tables.len(), period };
        let points = FirstRound::new(cycles, tables).without_repeats(budget)?;
        let mut table_of = vec![0; points.len()];
        points.iter().zip(tables).for_each(|(&point, &table)| table_of[point] = table);
        Some(
            (0..rounds).map(|round| points.iter().map(|&own| table_of[cycles.shifted(own, round)]).collect()).collect(),
        )
    })
}

impl Cycles {
    fn shifted(self, point: usize, by: usize) -> usize {
        let first = point - point % self.period;
        if first + self.period > self.points { point } else { first + (point + by) % self.period }
    }

    /// The numbers of all shifts of a pair.
    fn orbit(self, pair: [usize; 2]) -> impl Iterator<Item = usize> {
        let shifts = (0..self.period).map(move |by| pair.map(|point| self.shifted(point, by)));
        shifts.map(move |[a, b]| a.min(b) * self.points + a.max(b))
    }
}

impl<'a> FirstRound<'a> {
    fn new(cycles: Cycles, tables: &'a [usize]) -> Self {
        let size = tables.len();
        let (mut orbits, mut uses) = (vec![vec![0; size]; size], vec![0; size * size]);
        for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let orbit = cycles.orbit([a, b]).min().unwrap_or(0);
            (orbits[a][b], orbits[b][a]) = (orbit, orbit);
            // A pair that a shift maps to itself repeats all alone.
            uses[orbit] = u32::from(cycles.orbit([a, b]).filter(|&other| other == orbit).count() > 1);
        }
        let mut round = Self { points: (0..size).collect(), tables, orbits, uses, repeats: 0 };
        (0..size).for_each(|place| round.count(place, 0..place, true));
        round
    }

    /// Adds the pairs of one place with those others that are at its table, or takes them away.
    fn count(&mut self, place: usize, others: impl Iterator<Item = usize>, meet: bool) {
        for other in others.filter(|&other| other != place && self.tables[other] == self.tables[place]) {
            let uses = &mut self.uses[self.orbits[self.points[place]][self.points[other]]];
            *uses -= u32::from(!meet);
            self.repeats = if meet { self.repeats + *uses } else { self.repeats - *uses };
            *uses += u32::from(meet);
        }
    }

    /// Of two places at different tables.
    fn swap(&mut self, places: [usize; 2]) {
        for meet in [false, true] {
            for place in places {
                let start = |table: usize| self.tables.partition_point(|&own| own < table);
                self.count(place, start(self.tables[place])..start(self.tables[place] + 1), meet);
            }
            if !meet {
                self.points.swap(places[0], places[1]);
            }
        }
    }

    /// The Metropolis algorithm.
    fn without_repeats(mut self, budget: &mut Budget) -> Option<Vec<usize>> {
        for _ in 0..tuning::CYCLIC_SWAPS {
            let (before, places) = (self.repeats, [(); 2].map(|()| budget.below(self.points.len())));
            if before == 0 {
                return Some(self.points);
            }
            if self.tables[places[0]] != self.tables[places[1]] {
                self.swap(places);
                if (before..self.repeats).any(|_| budget.below(tuning::ODDS_AGAINST_A_RISE) > 0) {
                    self.swap(places);
                }
            }
        }
        None
    }
}
