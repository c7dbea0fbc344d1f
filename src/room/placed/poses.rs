//! Which way each chair faces.

use super::chart::Precision;
use super::pieces::Pieces;
use super::point::Point;
use super::rows::{along_one_side, is_ring};
use super::{Pose, Row};
use crate::room::Front;

pub(super) fn poses(pieces: &Pieces, given: &[Option<Point>], rows: &[Row], front: Front) -> Vec<Pose> {
    let (least, most) = Point::bounds(pieces.points.iter().copied());
    let stage = (least + most) * 0.5 + front.direction() * ((most.y - least.y) / 2.0 + pieces.gap);
    let is_all_round = |row: &Row| {
        row.is_table() && (row.seats.len() == 2 || along_one_side(&pieces.points[row.seats.clone()]).is_none())
    };
    let all_round: usize =
        rows.iter().filter(|row| row.seats.len() > 2 && is_all_round(row)).map(|row| row.seats.len()).sum();
    let is_banquet = 2 * all_round > pieces.points.len();
    let facings = |row: &Row| {
        let (points, along) = (&pieces.points[row.seats.clone()], &pieces.along[row.seats.clone()]);
        let centre = Point::mean(points.iter().copied());
        if is_all_round(row) {
            return at_table(points, centre, front);
        }
        let to_stage = (stage - centre).unit().unwrap_or_default() + front.direction();
        // A head table looks into the room.
        let to_middle = ((least + most) * 0.5 - centre).unit().filter(|_| is_banquet && row.is_table());
        in_row(points, along, to_middle.unwrap_or(to_stage), pieces.gap)
    };
    let facings = rows.iter().flat_map(facings).zip(given).map(|(found, given)| given.unwrap_or(found));
    facings.zip(&pieces.points).map(|(facing, &at)| Pose { at, facing }).collect()
}

/// Square to the row: into its curve if it has a clear one, and otherwise ahead.
fn in_row(points: &[Point], along: &[Point], ahead: Point, gap: f64) -> Vec<Point> {
    let centre = Point::mean(points.iter().copied());
    let chairs = || points.iter().zip(along).map(|(&at, along)| (centre - at, along.normal()));
    let depth = chairs().map(|(inwards, normal)| inwards.dot(normal).abs()).sum::<f64>() / points.len() as f64;
    let is_curved = depth > gap && along.iter().any(|other| other.dot(along[0]).abs() < 0.7);
    let ahead = along[along.len() / 2].normal().towards(ahead);
    chairs().map(|(inwards, normal)| normal.towards(if is_curved { inwards } else { ahead })).collect()
}

/// Towards the middle of a round table, and across a long one but for the chairs at its ends.
fn at_table(points: &[Point], centre: Point, front: Front) -> Vec<Point> {
    let inwards = || points.iter().map(|&at| centre - at);
    let across = Point::axis(inwards()).normal();
    let half_width = inwards().map(|inwards| inwards.dot(across).abs()).fold(0.0, f64::max);
    let is_long = points.len() > 2 && !is_ring(points, Precision::Cells);
    let facing = |inwards: Point| {
        let is_at_a_side = is_long && inwards.dot(across).abs() > 0.7 * half_width;
        if is_at_a_side { across.towards(inwards) } else { inwards.unit().unwrap_or(front.direction()) }
    };
    inwards().map(facing).collect()
}
