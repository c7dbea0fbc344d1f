//! Branch and bound over the flow. Where that gives somebody two posts at once, they are barred from one or the other.
//! If it runs out of steps, a local search goes on from its best rota.

use super::flow::Flow;
use super::model::{CHANGE, Cost, Model, OPEN, SQUARE, rank};
use super::{Demand, Duty, Rota, exchange};

/// The arcs that the branches may look at. A repair gains more from them than from the local search.
const STEPS: u64 = 5_000_000;
const STEPS_OF_REPAIR: u64 = 25_000_000;
/// Those that the local search may try.
const MOVES: usize = 3_000_000;

/// What no other rota can better. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proved {
    Nothing,
    FewestOpen,
    FewestChanges,
    MostEven,
}

/// A part of the search that is still to be done.
struct Branch {
    mark: usize,
    bound: Cost,
    person: usize,
    barred: Vec<usize>,
}

struct Search<'a> {
    model: &'a Model<'a>,
    flow: Flow<'a>,
    branches: Vec<Branch>,
    last_step: u64,
    best: Rota,
    least: Cost,
}

impl Demand {
    /// The rota of least cost, by the aims in `model.rs`.
    pub(super) fn solve(&self, old: &Rota) -> (Rota, Proved) {
        self.solve_within(old, if old.duties.is_empty() { STEPS } else { STEPS_OF_REPAIR }, MOVES)
    }

    pub(super) fn solve_within(&self, old: &Rota, steps: u64, moves: usize) -> (Rota, Proved) {
        let model = &Model::new(self, old);
        let (flow, best) = (Flow::new(model), model.without_breaches(old.duties.iter().copied()));
        let (last_step, least) = (flow.steps + steps, rank(model.cost_of(&best)));
        let mut search = Search { model, flow, branches: Vec::new(), last_step, best, least };
        let bound = search.run();
        if bound < search.least {
            search.offer(exchange::improve(model, &search.best, bound, moves));
        }
        let levels = [(SQUARE, Proved::MostEven), (CHANGE, Proved::FewestChanges), (OPEN, Proved::FewestOpen)];
        let proved = levels.into_iter().find(|(unit, _)| bound / unit == search.least / unit);
        (search.best, proved.map_or(Proved::Nothing, |(_, proved)| proved))
    }
}

impl Search<'_> {
    /// Returns a cost that no rota is below.
    fn run(&mut self) -> Cost {
        let mut bound = self.dive();
        while let Some(branch) = self.branches.pop_if(|_| self.flow.steps < self.last_step) {
            if branch.bound < self.least {
                self.flow.undo(branch.mark);
                self.flow.bar(branch.person, &branch.barred);
                bound = self.dive();
            }
        }
        self.branches.iter().map(|branch| branch.bound).fold(bound.min(self.least), Cost::min)
    }

    fn offer(&mut self, rota: Rota) {
        let cost = rank(self.model.cost_of(&rota));
        if cost < self.least {
            (self.best, self.least) = (rota, cost);
        }
    }

    /// Branches until no overlap or no step is left. Returns the flow's cost by then.
    fn dive(&mut self) -> Cost {
        while rank(self.flow.cost) < self.least {
            let overlap = self.flow.duties().find_map(|duty| Some((duty, self.flow.overlapped(duty)?)));
            let Some((duty, other)) = overlap.filter(|_| self.flow.steps < self.last_step) else {
                self.offer(self.model.without_breaches(self.flow.duties()));
                break;
            };
            self.branch(duty, other);
        }
        rank(self.flow.cost)
    }

    /// Takes the cheaper side, and keeps the other for later.
    fn branch(&mut self, Duty { post, person }: Duty, other: usize) {
        let (flow, [mut first, mut second]) = (&mut self.flow, self.model.sides(other, post));
        let (mark, mut bound) = (flow.mark(), rank(flow.cost));
        flow.bar(person, &first);
        if rank(flow.cost) > bound {
            let of_first = rank(flow.cost);
            flow.undo(mark);
            flow.bar(person, &second);
            bound = rank(flow.cost).max(of_first);
            if of_first < rank(flow.cost) {
                flow.undo(mark);
                flow.bar(person, &first);
            } else {
                std::mem::swap(&mut first, &mut second);
            }
        }
        self.branches.push(Branch { mark, bound, person, barred: second });
    }
}
