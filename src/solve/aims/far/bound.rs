//! A proof that the groups cannot keep a distance, by a cover of the seats with cliques.

use std::cmp::Reverse;

use super::{Gaps, closest};
use crate::room::{Index, Point};
use crate::solve::board::Board;
use crate::solve::model::{Groups, IdVec, Model, Room, SeatId};
use crate::solve::tuning::far as tuning;

/// Seats that are all closer than the distance take at most one of each group. So for any k, the k largest groups must
/// fit into k seats of each such clique. Nor may two pins be closer.
pub fn may_fit(model: &Model, groups: &Groups, distance: Gaps) -> bool {
    if closest(&Board::with_pins(model), groups) < distance {
        return false;
    }
    let mut sizes: Vec<usize> = groups.sizes.iter().map(|&size| size as usize).collect();
    sizes.sort_unstable_by_key(|&size| Reverse(size));
    let mut is_covered = IdVec::like(&model.seats, false);
    // For each k, the cliques that have more than k seats.
    let mut larger = vec![0; sizes.len()];
    for room in model.rooms.iter() {
        for clique in cliques(model, room, distance.just_under(), &mut is_covered) {
            larger.iter_mut().take(clique).for_each(|cliques| *cliques += 1);
        }
    }
    let mut spare = 0;
    larger.into_iter().zip(sizes).all(|(seats, people)| {
        spare += seats - people as i64;
        spare >= 0
    })
}

/// Their sizes. Each grows from the first seat that is left, by the nearest that fit.
fn cliques(model: &Model, room: &Room, gaps: f64, is_covered: &mut IdVec<SeatId, bool>) -> Vec<usize> {
    let seats: Vec<SeatId> = room.seats().collect();
    let index = Index::new(seats.iter().map(|&seat| model.points[seat]).enumerate());
    let clique = |&first: &SeatId| {
        let mut clique: Vec<Point> = Vec::new();
        let near = index.nearest(model.points[first]).take_while(|&(_, distance)| distance < gaps);
        for seat in near.map(|(place, _)| seats[place]).take(if is_covered[first] { 0 } else { tuning::CLIQUE_SEATS }) {
            if !is_covered[seat] && clique.iter().all(|other| other.distance(model.points[seat]) < gaps) {
                is_covered[seat] = true;
                clique.push(model.points[seat]);
            }
        }
        clique.len().max(usize::from(!std::mem::replace(&mut is_covered[first], true)))
    };
    seats.iter().map(clique).collect()
}
