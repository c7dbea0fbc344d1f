//! A room's papers with their cost kept up to date, improved by Kempe chains and by simulated annealing.

use super::graph::{Clash, Graph};
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::budget::{Budget, Options};
use crate::solve::tuning::papers as tuning;

#[derive(Clone)]
pub struct Colouring<'a> {
    pub graph: &'a Graph,
    kept: &'a [Option<usize>],
    pub papers: Vec<Option<usize>>,
    /// Of each version, with the other rooms'.
    pub counts: Vec<i64>,
    clashes: [i64; Clash::ALL.len()],
}

impl<'a> Colouring<'a> {
    /// With only the papers that are kept.
    pub fn new(graph: &'a Graph, kept: &'a [Option<usize>], counts: &[i64]) -> Self {
        let mut colouring =
            Self { graph, kept, papers: vec![None; kept.len()], counts: counts.to_vec(), clashes: [0; 3] };
        for (vertex, paper) in kept.iter().enumerate().filter_map(|(vertex, paper)| Some((vertex, (*paper)?))) {
            colouring.set(vertex, paper);
        }
        colouring
    }

    /// The clashes, the worst kind first, and then how uneven the counts are.
    pub fn cost(&self) -> ([i64; 3], i64) {
        (self.clashes, self.counts.iter().map(|count| count * count).sum())
    }

    pub fn set(&mut self, vertex: usize, paper: usize) {
        let old = self.papers[vertex].replace(paper);
        for &(other, clash) in &self.graph.edges[vertex] {
            if let Some(theirs) = self.papers[other] {
                self.clashes[clash as usize] += i64::from(theirs == paper) - i64::from(Some(theirs) == old);
            }
        }
        old.inspect(|&old| self.counts[old] -= 1);
        self.counts[paper] += 1;
    }

    /// Of equally good papers, it keeps the one that it has.
    pub fn set_best(&mut self, vertex: usize) {
        let (old, versions) = (self.papers[vertex], self.counts.len());
        let with = |&paper: &usize| {
            self.set(vertex, paper);
            (self.cost(), Some(paper) != old)
        };
        let best = (0..versions).min_by_key(with);
        self.set(vertex, best.unwrap_or(0));
    }

    fn free(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.kept.iter().enumerate().filter(|(_, kept)| kept.is_none()).map(|(vertex, _)| vertex)
    }

    /// Changes single papers and whole chains for as long as that gains anything.
    pub fn descend(&mut self) {
        let versions = self.counts.len();
        loop {
            let before = self.cost();
            self.free().for_each(|vertex| self.set_best(vertex));
            for (a, b) in (0..versions).flat_map(|b| (0..b).map(move |a| (a, b))) {
                for widest in Clash::ALL {
                    self.swap_chains([a, b], widest);
                }
            }
            if self.cost() == before {
                break;
            }
        }
    }

    /// A chain is a connected set of seats that have one of two papers. Swapping those makes no clash within it.
    fn swap_chains(&mut self, [a, b]: [usize; 2], widest: Clash) {
        let mut is_waiting: Vec<bool> = self.papers.iter().map(|&paper| paper == Some(a) || paper == Some(b)).collect();
        for start in self.free() {
            let (mut chain, mut visited) = (Vec::from_iter(std::mem::take(&mut is_waiting[start]).then_some(start)), 0);
            while let Some(&vertex) = chain.get(visited) {
                let linked = self.graph.edges[vertex].iter().filter(|&&(_, clash)| clash <= widest);
                chain.extend(linked.map(|&(other, _)| other).filter(|&other| std::mem::take(&mut is_waiting[other])));
                visited += 1;
            }
            if !chain.is_empty() && chain.iter().all(|&vertex| self.kept[vertex].is_none()) {
                let swap = |colouring: &mut Self| {
                    for &vertex in &chain {
                        colouring.set(vertex, if colouring.papers[vertex] == Some(a) { b } else { a });
                    }
                };
                let before = self.cost();
                swap(self);
                if self.cost() >= before {
                    swap(self);
                }
            }
        }
    }

    /// Tries every dealing of the free papers, if there are few, as in a repair. It says whether it did.
    pub fn exhaust(&mut self) -> bool {
        let (free, versions): (Vec<usize>, _) = (self.free().collect(), self.counts.len());
        let Some(dealings) = versions.checked_pow(free.len() as u32).filter(|&all| all <= tuning::MOST_DEALINGS) else {
            return false;
        };
        let mut deal = |number: usize| {
            (0..).zip(&free).for_each(|(digit, &vertex)| self.set(vertex, number / versions.pow(digit) % versions));
            self.cost()
        };
        let best = (0..dealings).min_by_key(|&number| deal(number));
        deal(best.unwrap_or(0));
        true
    }

    /// With two versions and no `cross` clash, only whole chains can change.
    pub fn could_gain_by_annealing(&self) -> bool {
        self.free().nth(1).is_some() && (self.clashes[0] > 0 || (self.counts.len() > 2 && self.clashes != [0; 3]))
    }

    /// Each free seat in turn tries another paper.
    pub fn anneal(&mut self) {
        let (free, versions): (Vec<usize>, _) = (self.free().collect(), self.counts.len());
        let (steps, mut turns) = (tuning::SWEEPS * free.len() as u64, free.into_iter().cycle());
        let energy = |own: &Self| own.clashes.iter().zip(tuning::WEIGHTS).map(|(a, b)| a * b).sum::<i64>();
        let try_move = |colouring: &mut Self, temperature, budget: &mut Budget| {
            let (before, vertex) = (energy(colouring), turns.next()?);
            let old = colouring.papers[vertex].unwrap_or(0);
            colouring.set(vertex, (old + budget.rng.u32(1..versions as u32) as usize) % versions);
            if !budget.accepts((energy(colouring) - before) as f64, temperature) {
                colouring.set(vertex, old);
            }
            Some(1)
        };
        let schedule = Schedule::new(tuning::TEMPERATURES, steps);
        anneal(self, schedule, &mut Budget::new(&Options::default(), 0), try_move, |_| {});
    }
}
