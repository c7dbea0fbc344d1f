//! The walls of a sheet whose cells are positions.

use rustc_hash::FxHashSet;

use super::chart::{Mark, MarkKind};
use super::point::Point;

#[derive(Clone, Debug)]
pub(super) struct Walls(FxHashSet<[i64; 2]>);

fn cell(at: Point) -> [i64; 2] {
    [at.x, at.y].map(|value| value.round() as i64)
}

impl Walls {
    pub fn new(marks: &[Mark]) -> Self {
        Self(marks.iter().filter(|mark| mark.kind == MarkKind::Wall).map(|mark| cell(mark.at)).collect())
    }

    /// Whether the straight line between two points touches a wall, if only at a corner.
    pub fn part(&self, from: Point, to: Point) -> bool {
        /// The line is tried at steps of this length, and is as wide.
        const STEP: f64 = 0.1;
        let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)].map(|(x, y)| Point { x, y } * STEP);
        let steps = if self.0.is_empty() { 0 } else { (from.distance(to) / STEP).ceil() as usize };
        // The same points are tried from either end.
        let at = |step: usize| (from * (steps - step) as f64 + to * step as f64) * (1.0 / steps as f64);
        (1..steps).any(|step| corners.iter().any(|&corner| self.0.contains(&cell(at(step) + corner))))
    }
}
