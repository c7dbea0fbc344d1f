//! Simulated annealing: the loop that cools every kind of move.

use super::budget::Budget;
use super::tuning::budget::STAGES;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// The first and the last.
    pub temperatures: (f64, f64),
    pub steps: u64,
    pub stages: u64,
}

impl Schedule {
    pub fn new(temperatures: (f64, f64), steps: u64) -> Self {
        Self { temperatures, steps, stages: STAGES }
    }

    pub fn of((temperatures, shares): ((f64, f64), u64), budget: &Budget) -> Self {
        Self::new(temperatures, budget.steps(shares))
    }
}

/// The temperature falls geometrically, in stages of equal steps.
///
/// `try_move` draws a move and makes it if the Metropolis criterion allows. It returns the steps that it took, or `None`
/// once the search is done. `end_stage` is for what is too dear after every move, such as copying the best solution.
pub fn anneal<S>(
    search: &mut S,
    Schedule { temperatures: (first, last), steps, stages }: Schedule,
    budget: &mut Budget,
    mut try_move: impl FnMut(&mut S, f64, &mut Budget) -> Option<u64>,
    mut end_stage: impl FnMut(&mut S),
) {
    for stage in 0..stages {
        if budget.must_stop() {
            return;
        }
        let (temperature, mut spent) = (first * libm::pow(last / first, stage as f64 / (stages - 1) as f64), 0);
        while spent < steps / stages {
            let Some(more) = try_move(search, temperature, budget) else { return end_stage(search) };
            budget.spend(more);
            spent += more;
        }
        end_stage(search);
    }
}
