//! Points of the plane, and a spatial index of them.

use std::ops::{Add, Mul, Sub};

use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

/// A place or an offset. As on a page, y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const RIGHT: Self = Self { x: 1.0, y: 0.0 };
    pub const UP: Self = Self { x: 0.0, y: -1.0 };

    /// The direction so many degrees clockwise from [`Self::UP`].
    pub fn of_bearing(degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self { x: sine, y: -cosine }
    }

    /// Those degrees, from 0 to 360.
    pub fn bearing(self) -> f64 {
        self.normal().angle().to_degrees().rem_euclid(360.0)
    }

    pub fn of_cell(line: usize, column: usize) -> Self {
        Self { x: column as f64, y: line as f64 }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction with length 1, if it has one.
    pub fn unit(self) -> Option<Self> {
        (self.length() > 1e-150).then(|| self * (1.0 / self.length()))
    }

    /// Whether it runs neither along a line nor along a column.
    pub fn is_slanted(self) -> bool {
        self.x != 0.0 && self.y != 0.0
    }

    /// Turned clockwise by a right angle.
    pub fn normal(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Itself or its opposite, whichever points more as the other does.
    pub fn towards(self, other: Self) -> Self {
        if self.dot(other) < 0.0 { self * -1.0 } else { self }
    }

    /// The angle from [`Self::RIGHT`], clockwise, in radians.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    pub fn mean(points: impl IntoIterator<Item = Self>) -> Self {
        let (sum, count) =
            points.into_iter().fold((Self::default(), 0), |(sum, count), point| (sum + point, count + 1));
        sum * (1.0 / f64::from(count.max(1)))
    }

    /// The principal axis of some offsets, pointing right.
    pub fn axis(offsets: impl IntoIterator<Item = Self>) -> Self {
        // Doubling the angles makes opposite directions agree.
        let doubled = Self::mean(offsets.into_iter().map(|Self { x, y }| Self { x: x * x - y * y, y: 2.0 * x * y }));
        let (y, x) = libm::sincos(doubled.angle() / 2.0);
        Self { x, y }
    }

    /// The top left and bottom right corners of a rectangle that holds the points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let none = (Self { x: f64::MAX, y: f64::MAX }, Self { x: f64::MIN, y: f64::MIN });
        points.into_iter().fold(none, |(least, most), Self { x, y }| {
            (Self { x: least.x.min(x), y: least.y.min(y) }, Self { x: most.x.max(x), y: most.y.max(y) })
        })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The middle value; of two, the smaller.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// Numbered points in an R-tree.
#[derive(Clone, Debug)]
pub(crate) struct Index(RTree<GeomWithData<[f64; 2], u32>>);

impl Index {
    pub fn new(points: impl IntoIterator<Item = (usize, Point)>) -> Self {
        let entry = |(number, at): (usize, Point)| GeomWithData::new([at.x, at.y], number as u32);
        Self(RTree::bulk_load(points.into_iter().map(entry).collect()))
    }

    /// Every number with its point's distance, nearest first.
    pub fn nearest(&self, to: Point) -> impl Iterator<Item = (usize, f64)> {
        let found = self.0.nearest_neighbor_iter_with_distance_2([to.x, to.y]);
        found.map(|(entry, squared)| (entry.data as usize, squared.sqrt()))
    }

    /// The numbers within a rectangle that reaches this far each way from its centre.
    pub fn in_span(&self, centre: Point, span: Point) -> impl Iterator<Item = usize> {
        let (least, most) = (centre - span, centre + span);
        let rectangle = AABB::from_corners([least.x, least.y], [most.x, most.y]);
        self.0.locate_in_envelope(rectangle).map(|entry| entry.data as usize)
    }
}
