//! The largest arrangement, by broken-profile dynamic programming with a beam.
//!
//! All that the choices so far mean for the rest is which seats ahead they block, so only the best way to
//! each such set is kept.

use std::cmp::Reverse;

use super::graph::Graph;

/// The most states that a search keeps after each seat.
pub(super) const WIDEST: usize = 2048;

#[derive(Clone, Copy)]
struct State {
    /// Bit i is the seat i places ahead.
    blocked: u128,
    count: u32,
    /// The last seat taken, as an index into the trail.
    last: u32,
}

/// The best arrangement found with `beam` states, and whether none had to be dropped.
pub(super) fn search(graph: &Graph, beam: usize) -> Option<(Vec<usize>, bool)> {
    if graph.bandwidth() >= 128 || beam == 0 {
        return None;
    }
    let mut trail = vec![(0, 0)];
    let (mut states, mut next, mut exact) = (vec![State { blocked: 0, count: 0, last: 0 }], Vec::new(), true);
    for vertex in 0..graph.len() {
        let blocks =
            graph.neighbours(vertex).filter(|&other| other > vertex).fold(0, |set, other| set | 1 << (other - vertex));
        next.clear();
        next.extend(states.iter().map(|state| State { blocked: state.blocked >> 1, ..*state }));
        for state in states.iter().filter(|state| state.blocked & 1 == 0) {
            next.push(State {
                blocked: (state.blocked | blocks) >> 1,
                count: state.count + 1,
                last: trail.len() as u32,
            });
            trail.push((vertex as u32, state.last));
        }
        next.sort_by_key(|state| (state.blocked, Reverse(state.count)));
        next.dedup_by_key(|state| state.blocked);
        // A state is no use if a fuller one would stay ahead even after giving up every seat that only it blocks.
        let best = *next.iter().min_by_key(|state| (Reverse(state.count), state.blocked.count_ones()))?;
        next.retain(|state| {
            state.blocked == best.blocked || state.count + (best.blocked & !state.blocked).count_ones() > best.count
        });
        if next.len() > beam {
            exact = false;
            let crowding = blocks.count_ones().max(graph.edges(vertex).len() as u32 / 2) * 3 / 4 + 1;
            next.select_nth_unstable_by_key(beam, |state| {
                i64::from(state.blocked.count_ones()) - i64::from(state.count * crowding)
            });
            next.truncate(beam);
        }
        std::mem::swap(&mut states, &mut next);
    }
    let taken = std::iter::successors(Some(states.first()?.last), |&step| Some(trail[step as usize].1));
    Some((taken.take_while(|&step| step != 0).map(|step| graph.seat(trail[step as usize].0 as usize)).collect(), exact))
}
