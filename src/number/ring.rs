//! The order of the 4d cells of ring d, where |x| + |y| = d.
//!
//! A breadth-first search reaches a cell by its first shortest path in dictionary order, and finds the
//! cells of a ring in the order of those paths. Turned and mirrored so that up comes first and right
//! before left, every order zigzags down the upper half from (0, d), and ends in one of three ways.

use std::hint::select_unpredictable as pick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `urdl`: one sweep from (d, 0) to (-d, 0).
    Sweep,
    /// `urld`: the right side downwards, the left side downwards, then (0, -d).
    Sides,
    /// `udrl`: a zigzag upwards from (0, -d).
    Zigzag,
}

impl Shape {
    /// The cell at this place of ring `d`, counted from 0.
    #[inline(always)]
    pub fn cell(self, d: i64, place: i64) -> (i64, i64) {
        let zigzag = |place: i64| pick(place & 1 == 1, (place + 1) >> 1, -(place >> 1));
        let lower = place - (2 * d - 1);
        let lower_x = match self {
            Self::Sweep => d - lower,
            Self::Sides => pick(lower < d, d - lower, lower - 2 * d),
            Self::Zigzag => zigzag(lower),
        };
        let x = pick(lower < 0, zigzag(place), lower_x);
        (x, pick(lower < 0, d - x.abs(), x.abs() - d))
    }

    /// The inverse of [`Self::cell`].
    #[inline(always)]
    pub fn place(self, d: i64, x: i64, y: i64) -> i64 {
        let zigzag = 2 * x.abs() - i64::from(x > 0);
        let lower = match self {
            Self::Sweep => d - x,
            Self::Sides => pick(x > 0, d - x, 2 * d + x),
            Self::Zigzag => zigzag,
        };
        pick(y > 0, zigzag, 2 * d - 1 + lower)
    }
}
