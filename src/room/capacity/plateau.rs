//! A larger arrangement of any block, by plateau search: people shift to seats that only they are in the way of,
//! until a seat comes free.

use fastrand::Rng;

use super::Capacity;
use super::graph::Graph;

struct Arrangement<'a> {
    graph: &'a Graph,
    is_taken: Vec<bool>,
    /// For each vertex, how many of its neighbours are taken.
    blockers: Vec<u32>,
    size: usize,
    steps: usize,
}

/// The seats of an arrangement that is at least as large as the one found.
pub(super) fn improve(graph: &Graph, found: &Capacity, steps: usize) -> Vec<usize> {
    /// After so many tries for each vertex have gained nothing, one may unseat two, which leaves a dead end.
    const PATIENCE: usize = 10;
    let (mut rng, mut best) = (Rng::with_seed(0), found.seats.clone());
    let mut now =
        Arrangement { graph, is_taken: vec![false; graph.len()], blockers: vec![0; graph.len()], size: 0, steps: 0 };
    best.sort_unstable();
    (0..graph.len())
        .filter(|&vertex| best.binary_search(&graph.seat(vertex)).is_ok())
        .for_each(|vertex| now.flip(vertex));
    let mut best = now.is_taken.clone();
    let (mut largest, mut is_saved, mut fruitless) = (now.size, true, 0);
    while now.steps < steps && largest < found.at_most {
        let vertex = rng.u32(..graph.len() as u32) as usize;
        now.steps += 2;
        let is_kick = now.blockers[vertex] == 2 && fruitless > PATIENCE * graph.len();
        let before = now.size;
        if is_kick && !std::mem::replace(&mut is_saved, true) {
            best.clone_from(&now.is_taken);
        }
        if !now.is_taken[vertex] && (now.blockers[vertex] <= 1 || is_kick) {
            now.take(vertex);
        }
        fruitless = if now.size == before && !is_kick { fruitless + 1 } else { 0 };
        if now.size > largest {
            (largest, is_saved) = (now.size, false);
        }
    }
    let best = if is_saved { best } else { now.is_taken };
    (0..graph.len()).filter(|&vertex| best[vertex]).map(|vertex| graph.seat(vertex)).collect()
}

impl Arrangement<'_> {
    fn flip(&mut self, vertex: usize) {
        self.is_taken[vertex] ^= true;
        let change: i32 = if self.is_taken[vertex] { 1 } else { -1 };
        self.size = self.size.wrapping_add_signed(change as isize);
        self.steps += self.graph.edges(vertex).len();
        for other in self.graph.neighbours(vertex) {
            self.blockers[other] = self.blockers[other].wrapping_add_signed(change);
        }
    }

    /// Takes a vertex in place of its neighbours, and then any that this frees.
    fn take(&mut self, vertex: usize) {
        let graph = self.graph;
        let left: Vec<usize> = graph.neighbours(vertex).filter(|&other| self.is_taken[other]).collect();
        left.iter().chain([&vertex]).for_each(|&changed| self.flip(changed));
        for other in left.into_iter().flat_map(|left| graph.neighbours(left)) {
            if self.blockers[other] == 0 && !self.is_taken[other] {
                self.flip(other);
            }
        }
    }
}
