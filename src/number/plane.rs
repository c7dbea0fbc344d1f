//! Ids and cells of the endless plane, in closed form.

use super::ring::Shape;
use crate::room::{Direction, Order};

/// The plane numbered breadth first from (0, 0) = 0, where up is y + 1.
///
/// ```
/// use hallplan::{number::Plane, room::Order};
///
/// let plane = Plane::new(Order::CLOCKWISE);
/// assert_eq!(plane.id(3, 0), Some(18));
/// assert_eq!(plane.cell(18), Some((3, 0)));
/// assert_eq!(plane.cell(Plane::MAX_ID + 1), None);
/// ```
///
/// # Limits
///
/// |x| + |y| ≤ [`MAX_DISTANCE`](Self::MAX_DISTANCE), and id ≤ [`MAX_ID`](Self::MAX_ID).
///
/// # Complexity
///
/// O(1) either way.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    shape: Shape,
    /// The steps that play the parts of up and right in the shape.
    up: (i64, i64),
    right: (i64, i64),
}

impl Plane {
    /// The largest |x| + |y| that has an id.
    pub const MAX_DISTANCE: u64 = 2_000_000_000;
    /// The last id of the ring at [`MAX_DISTANCE`](Self::MAX_DISTANCE).
    pub const MAX_ID: u64 = 2 * Self::MAX_DISTANCE * (Self::MAX_DISTANCE + 1);

    /// The plane whose search tries the directions in this order.
    #[must_use]
    pub const fn new(order: Order) -> Self {
        let [first, second, third, _] = order.0;
        let back = first.opposite() as u8;
        let (shape, right) = if second as u8 == back {
            (Shape::Zigzag, third)
        } else if third as u8 == back {
            (Shape::Sweep, second)
        } else {
            (Shape::Sides, second)
        };
        Self { shape, up: step(first), right: step(right) }
    }

    /// The id of a cell, or `None` past the limit.
    #[must_use]
    #[inline(always)]
    pub fn id(&self, x: i64, y: i64) -> Option<u64> {
        let d = x.unsigned_abs().checked_add(y.unsigned_abs()).filter(|&d| d <= Self::MAX_DISTANCE)? as i64;
        let along = |step: (i64, i64)| x * step.0 + y * step.1;
        // At the origin the place comes out as -1, so no ring is an exception.
        Some((first_id(d) + self.shape.place(d, along(self.right), along(self.up))) as u64)
    }

    /// The cell with an id, as (x, y), or `None` past the limit.
    #[must_use]
    #[inline(always)]
    pub fn cell(&self, id: u64) -> Option<(i64, i64)> {
        let id = (id <= Self::MAX_ID).then_some(id as i64)?;
        // Ring d holds the ids around 2d². The root is off by far less than a half, so it gives d or d - 1.
        let below = (id as f64 * 0.5).sqrt() as i64;
        let d = below + i64::from(id >= first_id(below + 1));
        let (x, y) = self.shape.cell(d, id - first_id(d));
        Some((x * self.right.0 + y * self.up.0, x * self.right.1 + y * self.up.1))
    }
}

#[inline(always)]
fn first_id(d: i64) -> i64 {
    2 * d * (d - 1) + 1
}

const fn step(direction: Direction) -> (i64, i64) {
    let (down, right) = direction.offset();
    (right as i64, -down as i64)
}
