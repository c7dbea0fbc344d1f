//! Simulated annealing: the loop that cools every kind of move.

use super::budget::Budget;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// The first and the last.
    pub temperatures: (f64, f64),
    pub steps: u64,
    pub stages: u64,
}

/// A solution, with a kind of move that changes it.
pub trait Neighbourhood {
    /// A count that every move adds to.
    fn steps(&self) -> u64;

    /// Draws a move, and makes it if the Metropolis criterion allows.
    fn try_move(&mut self, temperature: f64, budget: &mut Budget);

    /// For what is too dear to do after every move, such as copying the best solution.
    fn end_stage(&mut self) {}

    fn is_done(&self) -> bool {
        false
    }
}

/// The temperature falls geometrically, in stages of equal steps.
pub fn anneal(search: &mut impl Neighbourhood, schedule: Schedule, budget: &mut Budget) {
    let Schedule { temperatures: (first, last), steps, stages } = schedule;
    for stage in 0..stages {
        if search.is_done() || budget.must_stop() {
            break;
        }
        let temperature = first * libm::pow(last / first, stage as f64 / (stages - 1) as f64);
        let limit = search.steps() + steps / stages;
        while search.steps() < limit && !search.is_done() {
            search.try_move(temperature, budget);
        }
        search.end_stage();
    }
}
