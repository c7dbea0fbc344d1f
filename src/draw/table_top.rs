//! The top of a table or a bench, worked out from its chairs. Lengths are in gaps.

use crate::room::{Furniture, Point, Pose, Row};

#[derive(Clone)]
pub struct TableTop {
    /// Empty for a bench.
    pub name: String,
    /// Where its name stands.
    pub centre: Point,
    /// From there to the nearest chair's middle.
    pub radius: f64,
    /// From there to the end of one that is long, towards the right.
    pub to_end: Option<Point>,
    /// Of one that is not round. It runs through the chairs' middles, and they are drawn over it.
    pub outline: Option<Vec<Point>>,
}

impl TableTop {
    /// None for a row, and for a bench that has no room before it.
    pub(super) fn of(row: &Row, chairs: &[Pose], row_distance: f64) -> Option<Self> {
        let centre = Point::mean(chairs.iter().map(|chair| chair.at));
        let radius = chairs.iter().map(|chair| chair.at.distance(centre)).fold(f64::MAX, f64::min);
        let round = Self { name: row.name.clone(), centre, radius, to_end: None, outline: None };
        match row.furniture {
            Furniture::Row => None,
            Furniture::RoundTable => Some(round),
            Furniture::LongTable => Some(round.oblong(chairs, 1.6).unwrap_or_else(|| round.through(chairs))),
            Furniture::Bench => {
                let depth = Some((row_distance - 0.6).min(1.1)).filter(|&depth| depth > 0.6)?;
                Some(Self { name: String::new(), ..round.oblong(chairs, depth)? })
            }
        }
    }

    /// If the chairs stand round a rectangle. One that has them along one side is `depth` deep.
    fn oblong(&self, chairs: &[Pose], depth: f64) -> Option<Self> {
        const LEEWAY: f64 = 0.3;
        let across = Point::axis(chairs.iter().map(|chair| chair.facing)).towards(chairs[0].facing);
        let along = across.normal();
        let own = |chair: &Pose| Point { x: chair.at.dot(along), y: chair.at.dot(across) };
        let (mut least, mut most) = Point::bounds(chairs.iter().map(own));
        let is_at = |value: f64, ends: [f64; 2]| ends.iter().any(|end| (value - end).abs() < LEEWAY);
        let (at_sides, at_ends): (Vec<Point>, Vec<Point>) =
            chairs.iter().map(own).partition(|at| is_at(at.y, [least.y, most.y]));
        if !at_ends.iter().all(|at| is_at(at.x, [least.x, most.x])) {
            return None;
        }
        let (left, right) = Point::bounds(at_sides);
        (least.x, most.x) = (least.x.min(left.x - 0.5), most.x.max(right.x + 0.5));
        let is_one_sided = most.y - least.y < 2.0 * LEEWAY;
        // The chairs hide the nearer part of such a top.
        let hidden = if is_one_sided { 0.5 } else { 0.0 };
        most.y = if is_one_sided { least.y + depth } else { most.y };
        let at = |x: f64, y: f64| along * x + across * y;
        Some(Self {
            centre: at(least.x.midpoint(most.x), (least.y + hidden).midpoint(most.y)),
            radius: (most.y - least.y).midpoint(hidden),
            to_end: Some(along.towards(Point { x: 1.0, y: -0.01 }) * ((most.x - least.x) / 2.0)),
            outline: Some(vec![at(least.x, least.y), at(most.x, least.y), at(most.x, most.y), at(least.x, most.y)]),
            name: self.name.clone(),
        })
    }

    /// Any other shape, such as an oval or a horseshoe.
    fn through(&self, chairs: &[Pose]) -> Self {
        let mut outline: Vec<Point> = chairs.iter().map(|chair| chair.at).collect();
        outline.sort_by(|&a, &b| (a - self.centre).angle().total_cmp(&(b - self.centre).angle()));
        Self { outline: Some(outline), ..self.clone() }
    }

    /// All that moves with it.
    pub(super) fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        self.outline.iter_mut().flatten().chain([&mut self.centre])
    }
}
