//! The largest arrangement of a small block, by Russian doll search (Östergård's method for cliques) with a table of
//! failures.
//!
//! It solves the last seat, then the last two, and so on. Each answer bounds what any later search can still gain.

use rustc_hash::FxHashMap;

use super::graph::Graph;

const WORDS: usize = 6;

/// A bit for each vertex.
type Set = [u64; WORDS];

struct Search {
    neighbours: Vec<Set>,
    /// For each vertex, the size of the largest arrangement of it and those after it.
    largest_from: Vec<u16>,
    /// For some sets of free vertices, a size that they do not hold.
    too_many: FxHashMap<Set, u16>,
    taken: Vec<usize>,
    steps: usize,
}

fn without(set: Set, other: &Set) -> Set {
    std::array::from_fn(|word| set[word] & !other[word])
}

fn first(set: &Set) -> Option<usize> {
    set.iter().position(|&word| word != 0).map(|word| 64 * word + set[word].trailing_zeros() as usize)
}

fn flip(set: &mut Set, vertex: usize) {
    set[vertex / 64] ^= 1 << (vertex % 64);
}

/// `None` if the block is too large, or the steps run out.
pub(super) fn largest(graph: &Graph, steps: usize) -> Option<Vec<usize>> {
    if graph.len() > 64 * WORDS {
        return None;
    }
    let set_of = |vertex: usize| {
        let mut set = Set::default();
        graph.neighbours(vertex).for_each(|other| flip(&mut set, other));
        set
    };
    let mut search = Search {
        neighbours: (0..graph.len()).map(set_of).collect(),
        largest_from: vec![0; graph.len()],
        too_many: FxHashMap::default(),
        taken: Vec::new(),
        steps,
    };
    let (mut best, mut later) = (Vec::new(), Set::default());
    for vertex in (0..graph.len()).rev() {
        search.taken = vec![vertex];
        if search.holds(without(later, &search.neighbours[vertex]), best.len() as u16)? {
            best = std::mem::take(&mut search.taken);
        }
        search.largest_from[vertex] = best.len() as u16;
        flip(&mut later, vertex);
    }
    Some(best.into_iter().map(|vertex| graph.seat(vertex)).collect())
}

impl Search {
    /// Whether so many more fit on the free vertices. If they do, they are taken.
    fn holds(&mut self, free: Set, wanted: u16) -> Option<bool> {
        if wanted == 0 {
            return Some(true);
        }
        let Some(head) = first(&free).filter(|&head| self.largest_from[head] >= wanted) else { return Some(false) };
        if self.too_many.get(&free).is_some_and(|&size| size <= wanted) {
            return Some(false);
        }
        // Some largest arrangement has the first free vertex or a neighbour of it, or else the vertex could be added.
        let (mut rest, mut choices) = (free, without(free, &without(free, &self.neighbours[head])));
        flip(&mut choices, head);
        let own = choices;
        while let Some(vertex) = first(&choices) {
            if first(&rest).is_none_or(|head| self.largest_from[head] < wanted) {
                break;
            }
            self.steps = self.steps.checked_sub(1)?;
            flip(&mut choices, vertex);
            flip(&mut rest, vertex);
            // A neighbour that blocks all that the first vertex blocks is no better a choice.
            let mut spared = without(own, &self.neighbours[vertex]);
            flip(&mut spared, vertex);
            if vertex != head && first(&spared).is_none() {
                continue;
            }
            self.taken.push(vertex);
            if self.holds(without(rest, &self.neighbours[vertex]), wanted - 1)? {
                return Some(true);
            }
            self.taken.pop();
        }
        self.too_many.insert(free, wanted);
        Some(false)
    }
}
