//! Single desks among rows or benches. They stand further apart than the seats of those, and are still each other's neighbours.

use super::Row;
use super::links::{Links, Survey};
use super::pieces::Pieces;
use super::point::Point;
use super::walls::Walls;

/// In the room's gaps: desks that are usually further apart than this stand alone.
const FURTHEST: f64 = 4.0;

/// Adds the links that the desks would have in a room of their own.
pub(super) fn link_desks(
    mut links: Vec<Links>,
    pieces: &Pieces,
    facings: &[Option<Point>],
    rows: &[Row],
    walls: &Walls,
) -> Vec<Links> {
    let desks: Vec<&Row> = rows.iter().filter(|row| row.is_desk()).collect();
    if desks.is_empty() || rows.iter().all(|row| row.is_desk() || row.is_table()) {
        return links;
    }
    let seats: Vec<usize> = desks.iter().map(|desk| desk.seats.start).collect();
    let (points, facings): (Vec<_>, Vec<_>) = seats.iter().map(|&seat| (pieces.points[seat], facings[seat])).unzip();
    let rows: Vec<Row> = (0..).zip(desks).map(|(seat, desk)| Row { seats: seat..seat + 1, ..desk.clone() }).collect();
    let alone = Pieces::new(&points, &facings, &rows, walls, false, pieces.gap);
    let own = (alone.gap <= FURTHEST * pieces.gap).then(|| Survey::new(&alone, &rows, walls).links(&rows));
    for (&seat, own) in seats.iter().zip(own.into_iter().flatten().flatten()) {
        links[seat].extend(own.into_iter().map(|(other, pattern)| (seats[other as usize] as u32, pattern)));
        links[seat].sort_unstable();
        links[seat].dedup_by_key(|&mut (other, _)| other);
    }
    links
}
