//! A placed room as its pictures need it: measured in gaps from the top left, with each chair turned as it stands.

use crate::room::{Index, Mark, MarkKind, Placed, Point, Pose, Precision, is_ring, median};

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
}

pub struct TableTop {
    pub name: String,
    pub centre: Point,
    /// To the nearest chair's middle.
    pub radius: f64,
    /// Of one that is not round: its chairs' middles, all the way round.
    pub outline: Option<Vec<Point>>,
}

impl FloorPlan {
    pub fn of(placed: &Placed) -> Self {
        /// The radius, in gaps, of the largest table that is kept on one sheet.
        const LARGEST_WHOLE: f64 = 2.7;
        let all = placed.poses.iter().map(|pose| pose.at).chain(placed.marks.iter().map(|mark| mark.at));
        let (least, most) = Point::bounds(all);
        let in_gaps = |at: Point| (at - least) * (1.0 / placed.gap);
        let poses: Vec<Pose> = placed.poses.iter().map(|pose| Pose { at: in_gaps(pose.at), ..*pose }).collect();
        let mut marks: Vec<Mark> =
            placed.marks.iter().map(|mark| Mark { at: in_gaps(mark.at), ..mark.clone() }).collect();
        let table = |row: &crate::room::Row| {
            let mut chairs: Vec<Point> = poses[row.seats.clone()].iter().map(|pose| pose.at).collect();
            let centre = Point::mean(chairs.iter().copied());
            let radius = chairs.iter().map(|at| at.distance(centre)).fold(f64::MAX, f64::min);
            chairs.sort_by(|&a, &b| (a - centre).angle().total_cmp(&(b - centre).angle()));
            let is_round = chairs.len() == 2 || is_ring(&placed.points[row.seats.clone()], placed.precision);
            TableTop { name: row.name.clone(), centre, radius, outline: (!is_round).then_some(chairs) }
        };
        let mut tables: Vec<TableTop> = placed.rows.iter().filter(|row| row.is_table()).map(table).collect();
        let mut anchors: Vec<Point> = poses.iter().map(|pose| pose.at).collect();
        for (row, top) in placed.rows.iter().filter(|row| row.is_table()).zip(&tables) {
            if anchors[row.seats.clone()].iter().all(|at| at.distance(top.centre) < LARGEST_WHOLE) {
                anchors[row.seats.clone()].fill(top.centre);
            }
        }
        // Text that was typed on a round table is its name.
        let centres = Index::new(tables.iter().map(|table| table.centre).enumerate());
        marks.retain(|mark| match (&mark.kind, centres.nearest(mark.at).next()) {
            (MarkKind::Note(text), Some((table, distance))) if distance < tables[table].radius => {
                tables[table].name.clone_from(text);
                false
            }
            _ => true,
        });
        // Chairs along one side leave no top to write on, so the name stands beside them, towards the middle.
        for top in tables.iter_mut().filter(|top| top.radius < 0.6) {
            if let Some(chairs) = &top.outline {
                let across = Point::axis(chairs.iter().map(|&at| at - top.centre)).normal();
                (top.centre, top.radius) = (top.centre + across.towards(in_gaps(most) * 0.5 - top.centre), 1.5);
            }
        }
        let (row_distance, cell) = (placed.row_distance / placed.gap, 1.0 / placed.gap);
        let is_true = placed.precision != Precision::Unknown;
        Self { size: in_gaps(most), poses, anchors, marks, tables, row_distance, cell, is_true }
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
        needed.into_iter().fold(0.0, f64::max).min(1.5 * usual).max(width.min(depth) / 2.0)
    }
}

/// The angle in degrees by which a chair is turned so that its text is never upside down, and whether its back is
/// then at the bottom.
pub fn turn(pose: &Pose) -> (f64, bool) {
    let up = Point { x: 1e-3, y: -1.0 };
    let faces_up = pose.facing.dot(up) >= 0.0;
    ((pose.facing.towards(up).normal().angle().to_degrees() * 10.0).round() / 10.0 + 0.0, faces_up)
}
