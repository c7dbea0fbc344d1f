//! The maximal cliques of a graph of seats, by the Bron–Kerbosch algorithm with a pivot.

use crate::solve::model::SeatId;
use crate::solve::tuning::program::CLIQUES_PER_SEAT;

/// A set of one seat's neighbours.
type Set = u128;

/// Every seat and every edge is in some clique. `None` if a seat has too many neighbours or cliques.
pub fn maximal_cliques(seats: &[SeatId], neighbours: impl Fn(SeatId) -> Vec<SeatId>) -> Option<Vec<Vec<SeatId>>> {
    let mut cliques = Vec::new();
    for &first in seats {
        let mut near = neighbours(first);
        if near.len() >= Set::BITS as usize || cliques.len() > CLIQUES_PER_SEAT * seats.len() {
            return None;
        }
        near.sort_unstable();
        let as_set = |&seat: &SeatId| {
            neighbours(seat).iter().filter_map(|other| near.binary_search(other).ok()).map(|place| 1 << place).sum()
        };
        let adjacent: Vec<Set> = near.iter().map(as_set).collect();
        // Each clique is found from its first seat.
        let earlier: Set = (1 << near.partition_point(|&seat| seat < first)) - 1;
        extend(&adjacent, 0, ((1 << near.len()) - 1) & !earlier, earlier, &mut |clique| {
            cliques.push([first].into_iter().chain(members(clique).map(|place| near[place])).collect());
        });
    }
    Some(cliques)
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    rests.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

fn extend(adjacent: &[Set], clique: Set, mut candidates: Set, mut excluded: Set, found: &mut impl FnMut(Set)) {
    let Some(pivot) = members(candidates | excluded).max_by_key(|&place| (candidates & adjacent[place]).count_ones())
    else {
        return found(clique);
    };
    for place in members(candidates & !adjacent[pivot]) {
        extend(adjacent, clique | 1 << place, candidates & adjacent[place], excluded & adjacent[place], found);
        candidates &= !(1 << place);
        excluded |= 1 << place;
    }
}
