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
        (x.unsigned_abs().checked_add(y.unsigned_abs())? <= Self::MAX_DISTANCE).then(|| self.id_within_limit(x, y))
    }

    /// It has no branch, so a loop over it works on a vector of cells at a time.
    #[inline(always)]
    pub(crate) fn id_within_limit(&self, x: i64, y: i64) -> u64 {
        let d = x.abs() + y.abs();
        let along = |step: (i64, i64)| x * step.0 + y * step.1;
        // At the origin the place comes out as -1, so no ring is an exception.
        (first_id(d) + self.shape.place(d, along(self.right), along(self.up))) as u64
    }

    /// The cell with an id, as (x, y), or `None` past the limit.
    #[must_use]
    #[inline(always)]
    pub fn cell(&self, id: u64) -> Option<(i64, i64)> {
        (id <= Self::MAX_ID).then(|| self.cell_near_ring(id, Self::ring_or_one_less(id)))
    }

    /// Ring d holds the ids around 2d². The root is off by far less than a half, so it gives d or d - 1.
    #[inline(always)]
    pub(crate) fn ring_or_one_less(id: u64) -> i64 {
        rounded((id as f64 * 0.5).sqrt() - 0.5)
    }

    /// It has no branch either.
    #[inline(always)]
    pub(crate) fn cell_near_ring(&self, id: u64, below: i64) -> (i64, i64) {
        let d = below + i64::from(id as i64 >= first_id(below + 1));
        let (x, y) = self.shape.cell(d, id as i64 - first_id(d));
        (x * self.right.0 + y * self.up.0, x * self.right.1 + y * self.up.1)
    }
}

#[inline(always)]
fn first_id(d: i64) -> i64 {
    // Vectors multiply 32 bits at once, and 64 only in several steps.
    2 * (i64::from(d as u32) * i64::from(d as u32) - d) + 1
}

/// The nearest whole number, for a size under 2^51. The sum has no bits left for a fraction; unlike a cast, that is
/// one step on every vector unit.
#[inline(always)]
pub(crate) fn rounded(value: f64) -> i64 {
    const OFFSET: f64 = (3_u64 << 51) as f64;
    (value + OFFSET).to_bits() as i64 - OFFSET.to_bits() as i64
}

const fn step(direction: Direction) -> (i64, i64) {
    let (down, right) = direction.offset();
    (right as i64, -down as i64)
}
