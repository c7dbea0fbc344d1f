//! Picking chairs, contesting them and leaving for them. Each of the three is a line behind the one before.

use fearless_simd::prelude::*;

use super::chairs::{Found, STEP};
use super::column::{Column, Kept, from_left, from_right};
use crate::room::{Direction, Order};

/// A plane's line for each direction.
#[derive(Clone, Copy)]
struct Sides<S: Simd> {
    up: S::u64s,
    left: S::u64s,
    right: S::u64s,
    down: S::u64s,
}

impl<S: Simd> Sides<S> {
    /// From the chairs that are open on each side, the people who pick the chair on each side.
    #[inline(always)]
    fn picked_by(self, mut undecided: S::u64s, order: Order) -> Self {
        let mut sides = [self.up, self.left, self.right, self.down];
        for direction in order.0 {
            let side = match direction {
                Direction::Up => 0,
                Direction::Left => 1,
                Direction::Right => 2,
                Direction::Down => 3,
            };
            sides[side] &= undecided;
            undecided ^= sides[side];
        }
        let [up, left, right, down] = sides;
        Self { up, left, right, down }
    }
}

/// What a tile keeps of the lines before line y, in the order that `step` names it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mover([Kept; KEPT]);

const KEPT: usize = 9;

impl Mover {
    /// For the line three before each that was found, the cells that somebody leaves or comes to.
    #[inline(always)]
    pub fn changes<S: Simd, const TEAMS: usize>(
        &mut self,
        column: Column<S, TEAMS>,
        found: [Found<S>; STEP],
        order: Order,
    ) -> [S::u64s; STEP] {
        let (mut kept, mut changes) = ([column.none(); KEPT], [column.none(); STEP]);
        for (cells, plane) in kept.iter_mut().zip(&self.0) {
            *cells = column.recall(plane);
        }
        for y in 0..STEP {
            changes[y] = step(&mut kept, found[y], order);
        }
        for (&cells, plane) in kept.iter().zip(&mut self.0) {
            column.keep(plane, cells);
        }
        changes
    }
}

/// With line y found, people on line y - 1 pick, chairs on line y - 2 are won, and line y - 3 has all its changes.
#[inline(always)]
fn step<S: Simd>(kept: &mut [S::u64s; KEPT], next: Found<S>, order: Order) -> S::u64s {
    // Two planes of line y - 1, five of line y - 2, and two of line y - 3.
    let [occupied, open, open_above, won_up, picked_left, picked_right, picked_down, suitors_above, changing] = *kept;

    let (left, right) = (from_left::<S>(open), from_right::<S>(open));
    let picks = Sides::<S> { up: open_above, left, right, down: next.open }.picked_by(occupied, order);

    let [a, b, c, d] = [suitors_above, from_left::<S>(picked_right), from_right::<S>(picked_left), picks.up];
    let won = (a ^ b ^ c ^ d) & !(a & b | c & d);

    let leaving = won_up | picked_left & from_left::<S>(won) | picked_right & from_right::<S>(won);
    *kept = [
        next.occupied,
        next.open,
        open,
        picks.up & won,
        picks.left,
        picks.right,
        picks.down,
        picked_down,
        won | leaving,
    ];
    changing | suitors_above & won
}
