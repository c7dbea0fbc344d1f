//! A placed room as its pictures need it: measured in gaps from the top left, with each chair turned as it stands.

use super::svg::SEAT_TYPE;
use super::table_top::TableTop;
use super::typeset::longest_word;
use crate::room::{Index, Mark, MarkKind, Placed, Point, Pose, Precision, Row, median};

/// Which way the text on the chairs runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chairs {
    /// Across the way that each faces.
    Facing,
    /// Along that way, which takes less room round a table or along a row.
    Sideways,
    /// From left to right.
    Level,
}

#[derive(Clone)]
pub struct FloorPlan {
    /// The bottom right corner of all that there is.
    pub size: Point,
    /// One for each seat.
    pub poses: Vec<Pose>,
    /// For each seat, the point by which it falls into a part of the room. That keeps a table whole.
    pub anchors: Vec<Point>,
    pub marks: Vec<Mark>,
    pub tables: Vec<TableTop>,
    pub row_distance: f64,
    /// The side of a wall's cell.
    pub cell: f64,
    /// Unless the room is known only by its capacity.
    pub is_true: bool,
    pub chairs: Chairs,
}

impl FloorPlan {
    pub fn of(placed: &Placed) -> Self {
        /// The radius, in gaps, of the largest table that is kept on one sheet.
        const LARGEST_WHOLE: f64 = 2.7;
        let (row_distance, cell) = (placed.row_distance / placed.gap, 1.0 / placed.gap);
        let mut poses: Vec<Pose> = placed.poses.iter().map(|pose| Pose { at: pose.at * cell, ..*pose }).collect();
        let mut marks: Vec<Mark> =
            placed.marks.iter().map(|mark| Mark { at: mark.at * cell, ..mark.clone() }).collect();
        let top = |row: &Row| TableTop::of(row, &poses[row.seats.clone()], row_distance);
        let (rows, mut tables): (Vec<&Row>, Vec<TableTop>) =
            placed.rows.iter().filter_map(|row| Some((row, top(row)?))).unzip();
        let corners = tables.iter().flat_map(|top| top.outline.iter().flatten().copied());
        let (least, most) =
            Point::bounds(poses.iter().map(|pose| pose.at).chain(marks.iter().map(|mark| mark.at)).chain(corners));
        let points = poses.iter_mut().map(|pose| &mut pose.at).chain(marks.iter_mut().map(|mark| &mut mark.at));
        points.chain(tables.iter_mut().flat_map(TableTop::points)).for_each(|at| *at = *at - least);
        let mut anchors: Vec<Point> = poses.iter().map(|pose| pose.at).collect();
        for (row, top) in rows.iter().zip(&tables).filter(|(row, _)| row.is_table()) {
            if anchors[row.seats.clone()].iter().all(|at| at.distance(top.centre) < LARGEST_WHOLE) {
                anchors[row.seats.clone()].fill(top.centre);
            }
        }
        // Text that was typed on a round table is its name.
        let centres = Index::new(tables.iter().map(|table| table.centre).enumerate());
        marks.retain(|mark| match (&mark.kind, centres.nearest(mark.at).next()) {
            (MarkKind::Note(text), Some((table, distance)))
                if distance < tables[table].radius && rows[table].is_table() =>
            {
                tables[table].name.clone_from(text);
                false
            }
            _ => true,
        });
        let is_true = placed.precision != Precision::Unknown;
        Self { size: most - least, poses, anchors, marks, tables, row_distance, cell, is_true, chairs: Chairs::Facing }
    }

    /// By half a circle.
    pub(super) fn turn_round(&mut self) {
        self.poses.iter_mut().for_each(|pose| pose.facing = pose.facing * -1.0);
        let size = self.size;
        self.points().for_each(|at| *at = size - *at);
    }

    /// Shorter from front to back, by a factor.
    pub(super) fn flatten(&mut self, factor: f64) {
        self.points().for_each(|at| at.y *= factor);
        self.size.y *= factor;
        for top in &mut self.tables {
            top.radius *= factor;
            top.to_end.iter_mut().for_each(|way| way.y *= factor);
        }
    }

    fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        let own = self.poses.iter_mut().map(|pose| &mut pose.at).chain(self.marks.iter_mut().map(|mark| &mut mark.at));
        own.chain(&mut self.anchors).chain(self.tables.iter_mut().flat_map(TableTop::points))
    }

    /// So that the words of a round table's name fit between its chairs.
    fn gap_for_names(&self, depth: f64) -> f64 {
        const WORDS: std::ops::Range<f64> = 30.0..90.0;
        let needed = |top: &TableTop| {
            let word = f64::from(longest_word(&top.name, SEAT_TYPE)).min(WORDS.end);
            if word < WORDS.start { 0.0 } else { (word / 1.8 + depth / 2.0 + 1.0) / top.radius.max(1.0) }
        };
        self.tables.iter().filter(|top| top.outline.is_none()).map(needed).fold(0.0, f64::max)
    }

    /// How far a chair can stand from its anchor.
    pub fn overhang(&self) -> f64 {
        self.poses.iter().zip(&self.anchors).map(|(pose, &anchor)| pose.at.distance(anchor)).fold(0.0, f64::max)
    }

    /// How long a gap must be drawn for chairs of this width and depth not to overlap, by the separating axis test.
    /// A few that stand far closer than the rest may still do, so that they do not shrink the whole picture.
    pub fn gap_for(&self, width: f64, depth: f64) -> f64 {
        const SAMPLE: usize = 5000;
        let index = Index::new(self.poses.iter().map(|pose| pose.at).enumerate());
        let extent = |pose: &Pose, axis: Point| {
            f64::midpoint(width * pose.facing.normal().dot(axis).abs(), depth * pose.facing.dot(axis).abs())
        };
        let to_part = |a: &Pose, b: &Pose| {
            let axes = [a.facing, a.facing.normal(), b.facing, b.facing.normal()];
            let along = |axis: Point| (extent(a, axis) + extent(b, axis)) / (a.at - b.at).dot(axis).abs();
            axes.into_iter().map(along).fold(f64::MAX, f64::min)
        };
        let needed = |pose: &Pose| {
            index
                .nearest(pose.at)
                .skip(1)
                .take(6)
                .map(|(other, _)| to_part(pose, &self.poses[other]))
                .fold(0.0, f64::max)
        };
        let needed: Vec<f64> = self.poses.iter().step_by(self.poses.len() / SAMPLE + 1).map(needed).collect();
        let usual = median(needed.iter().copied()).unwrap_or(0.0);
        // Level chairs would cover a small round table and its name.
        let round = self.tables.iter().filter(|top| self.chairs == Chairs::Level && top.outline.is_none());
        let for_tops = round.map(|top| (0.75 * width) / top.radius.max(0.7)).fold(0.0, f64::max);
        // Level chairs do not follow their row, so they differ more in what they need.
        let most = usual * if self.chairs == Chairs::Level { 3.0 } else { 1.5 };
        needed
            .into_iter()
            .fold(0.0, f64::max)
            .min(most)
            .max(width.min(depth) / 2.0)
            .max(for_tops)
            .max(self.gap_for_names(depth))
    }
}

/// The angle in degrees by which a chair is turned so that its text is never upside down, and whether its back is
/// then at the bottom.
pub fn turn(pose: &Pose) -> (f64, bool) {
    let up = Point { x: 1e-3, y: -1.0 };
    let faces_up = pose.facing.dot(up) >= 0.0;
    ((pose.facing.towards(up).normal().angle().to_degrees() * 10.0).round() / 10.0 + 0.0, faces_up)
}
