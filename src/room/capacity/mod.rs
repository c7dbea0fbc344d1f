//! How many people fit at a spacing: a maximum independent set of the seats.
//!
//! Dominated seats are dropped first, which alone settles rows and plain rectangles. What
//! is left falls into blocks, each solved by a matching if it is bipartite, or else by dynamic programming.
//! A thorough count goes on where that proves nothing: with a local search, and in a small block a complete one.

mod dolls;
mod graph;
mod matching;
mod plateau;
mod sweep;

use super::{Near, Room};
use graph::Graph;

#[derive(Clone, Debug, Default)]
pub(crate) struct Capacity {
    /// A real arrangement, as indexes of the room's seats.
    pub seats: Vec<usize>,
    /// No arrangement is larger than this.
    pub at_most: usize,
}

/// How hard to try where the count is not soon proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    /// Up to about a second more.
    Thorough,
}

impl Capacity {
    /// The capacity of seats that are numbered from 0 in reading order, given each one's column and neighbours.
    pub fn of_graph<N: Iterator<Item = usize>>(
        columns: &[u32],
        effort: Effort,
        neighbours: impl Fn(usize) -> N,
    ) -> Self {
        Self::of(&Graph::of_columns(columns, neighbours), effort)
    }

    fn of(graph: &Graph, effort: Effort) -> Self {
        /// The states that the search may visit in all, so that a huge room gets a narrower one.
        const WORK: usize = 20_000_000;
        let mut capacity = solve(graph, (WORK / graph.len().max(1)).min(sweep::WIDEST), effort);
        capacity.seats.sort_unstable();
        capacity
    }
}

impl Room {
    /// The capacity of the usable seats.
    pub(crate) fn capacity(&self, near: impl Into<Near>, effort: Effort) -> Capacity {
        Capacity::of(&Graph::new(self, near.into()), effort)
    }
}

fn solve(graph: &Graph, beam: usize, effort: Effort) -> Capacity {
    let (sure, blocks) = graph.reduced();
    let mut capacity = Capacity { at_most: sure.len(), seats: sure };
    for block in blocks {
        let mut found = solve_block(&block, beam);
        if effort == Effort::Thorough && found.seats.len() < found.at_most {
            search_on(&block, &mut found, block.len() as f64 / graph.len() as f64);
        }
        capacity.seats.extend(found.seats);
        capacity.at_most += found.at_most;
    }
    capacity
}

/// `share` is the block's part of the room, and so of the steps.
fn search_on(block: &Graph, found: &mut Capacity, share: f64) {
    const COMPLETE_STEPS: f64 = 4e6;
    const LOCAL_STEPS: f64 = 4e7;
    let turned = block.by_columns();
    if let Some(seats) =
        dolls::largest(std::cmp::min_by_key(block, &turned, |graph| graph.profile()), (COMPLETE_STEPS * share) as usize)
    {
        *found = Capacity { at_most: seats.len(), seats };
    } else {
        found.seats = plateau::improve(block, found, (LOCAL_STEPS * share) as usize);
    }
}

fn solve_block(block: &Graph, beam: usize) -> Capacity {
    /// Past this many seats, bounding each half on its own costs more than it gains.
    const WORTH_HALVING: usize = 1500;
    if let Some(seats) = matching::largest_if_two_coloured(block) {
        return Capacity { at_most: seats.len(), seats };
    }
    let turned = block.by_columns();
    let mut at_most = block.clique_cover().min(turned.clique_cover());
    let mut seats = std::cmp::max_by_key(block.first_fit(), turned.first_fit(), Vec::len);
    let narrow = std::cmp::min_by_key(block, &turned, |graph| graph.bandwidth());
    for beam in [beam / 16, beam] {
        if let Some((found, exact)) = (seats.len() < at_most).then(|| sweep::search(narrow, beam)).flatten() {
            at_most = if exact { found.len() } else { at_most };
            seats = std::cmp::max_by_key(seats, found, Vec::len);
        }
    }
    if seats.len() < at_most && block.len() <= WORTH_HALVING && beam == sweep::WIDEST {
        // Cut along the sweep, so that each half is narrower.
        let wide = if std::ptr::eq(narrow, block) { &turned } else { block };
        at_most = at_most.min(wide.halves().iter().map(|half| solve(half, beam, Effort::Quick).at_most).sum());
    }
    Capacity { seats, at_most }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::tests::random_map;
    use crate::room::{Front, Pattern, Pitch, Sketch};

    /// The largest set by trying each seat in and out.
    fn largest(free: u64, neighbours: &[u64]) -> usize {
        let Some(&others) = neighbours.get(free.trailing_zeros() as usize) else { return 0 };
        let rest = free & (free - 1);
        let with = 1 + largest(rest & !others, neighbours);
        if rest & others == 0 { with } else { with.max(largest(rest, neighbours)) }
    }

    fn assert_is_an_arrangement(room: &Room, pattern: Pattern, capacity: &Capacity) {
        assert!(capacity.seats.is_sorted_by(|a, b| a < b));
        for &seat in &capacity.seats {
            assert!(room.seats()[seat].is_usable());
            assert!(room.near(seat, pattern).all(|other| !capacity.seats.contains(&other)));
        }
    }

    #[test]
    fn small_rooms_match_brute_force_and_narrow_searches_still_bound_it() {
        let mut rng = fastrand::Rng::with_seed(12);
        for case in 0..200 {
            let marks = ["######.B", "########.X", "##."][case % 3];
            let sketch = Sketch::from_map(&random_map(&mut rng, 5, 7, marks)).unwrap();
            let room = Room::new(sketch, Front::Top, (case % 5 == 0).then_some(Pitch { lines: 1, columns: 2 }));
            let bits = |seats: &mut dyn Iterator<Item = usize>| seats.fold(0, |set, seat| set | 1 << seat);
            for pattern in Pattern::ALL {
                let neighbours: Vec<u64> =
                    (0..room.seats().len()).map(|seat| bits(&mut room.near(seat, pattern))).collect();
                let best = largest(bits(&mut room.nearest_first().into_iter()), &neighbours);
                let capacity = room.capacity(pattern, Effort::Quick);
                assert_is_an_arrangement(&room, pattern, &capacity);
                assert_eq!((capacity.seats.len(), capacity.at_most), (best, best));
                let graph = Graph::new(&room, pattern.into());
                let complete = dolls::largest(&graph, usize::MAX).unwrap();
                let start = Capacity { seats: graph.first_fit(), at_most: best };
                for (mut seats, slack) in [(complete, 0), (plateau::improve(&graph, &start, 100_000), 1)] {
                    seats.sort_unstable();
                    assert!((best - slack..=best).contains(&seats.len()));
                    assert_is_an_arrangement(&room, pattern, &Capacity { seats, at_most: best });
                }
                let narrow = solve(&graph, 2, Effort::Quick);
                assert!(narrow.seats.len() <= best && best <= narrow.at_most);
            }
        }
    }

    #[test]
    fn large_ragged_rooms_get_a_real_arrangement_near_the_bound() {
        let room = Room::from_map(&random_map(&mut fastrand::Rng::with_seed(13), 30, 30, "#########B")).unwrap();
        for pattern in Pattern::ALL {
            let capacity = room.capacity(pattern, Effort::Quick);
            assert_is_an_arrangement(&room, pattern, &capacity);
            assert!(capacity.seats.len() == capacity.at_most || pattern >= Pattern::Around);
            assert!((capacity.seats.len()..capacity.seats.len() * 11 / 10).contains(&capacity.at_most));
        }
    }
}
