//! The numbers of a placed room, which has no cells to search through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::room::{Order, Pattern, Point, Room};

/// The seats by their walk. Of equal walks, the first is the one that a breadth-first search through `cross`
/// neighbours finds first, or else the one that is furthest left.
pub(super) fn outward(room: &Room, order: Order) -> Vec<usize> {
    let seats = room.seats();
    let entry = |seat: usize, found: usize| Reverse((seats[seat].walk(), found, seats[seat].x(), seat));
    let mut waiting: BinaryHeap<_> = (0..seats.len()).map(|seat| entry(seat, usize::MAX)).collect();
    let (mut is_numbered, mut numbered, mut found) = (vec![false; seats.len()], Vec::new(), 0);
    while let Some(Reverse((.., seat))) = waiting.pop() {
        if std::mem::replace(&mut is_numbered[seat], true) {
            continue;
        }
        numbered.push(seat);
        let mut next: Vec<usize> = room.near(seat, Pattern::Cross).filter(|&other| !is_numbered[other]).collect();
        next.sort_by_key(|&other| turn(room.point(other) - room.point(seat), order));
        for other in next {
            found += 1;
            waiting.push(entry(other, found));
        }
    }
    numbered
}

/// The place in the order of the direction that a step mostly takes.
fn turn(step: Point, order: Order) -> Option<usize> {
    order.0.iter().position(|direction| {
        let (down, right) = direction.offset();
        step.dot(Point { x: right as f64, y: down as f64 }) >= step.x.abs().max(step.y.abs())
    })
}
