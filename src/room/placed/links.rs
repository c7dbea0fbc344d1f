//! Which seats of a placed room are neighbours in which pattern.
//!
//! Two seats are measured along and across their own rows, so nothing depends on which way the room is turned.

use rayon::prelude::*;

use super::pieces::{BESIDE, Pieces, usual};
use super::point::{Index, Point};
use super::walls::Walls;
use super::{LEEWAY, Row};
use crate::room::{MAX_NEIGHBOURS, Pattern};

/// How far to the side each pattern reaches, in gaps.
const CROSS: f64 = 0.75;
const AROUND: f64 = 1.25;
const WIDE: f64 = 2.25;
/// In usual distances between rows: a row further off is not the next.
const NEXT_ROW: f64 = 1.5;
/// In gaps: rows further apart than this say nothing of what is usual.
const FURTHEST_ROW: f64 = 12.0;

/// A seat's neighbours in order, each with the narrowest pattern that holds it.
pub(super) type Links = Vec<(u32, Pattern)>;

/// Where a seat lies as another sees it, in gaps.
#[derive(Clone, Copy)]
struct Sighting {
    seat: usize,
    side: f64,
    /// Positive on one side of the row, and negative on the other.
    depth: f64,
}

pub(super) struct Survey<'a> {
    pieces: &'a Pieces,
    walls: &'a Walls,
    /// For each seat. A balcony may be drawn over the stalls, and hides none of their seats from each other.
    sections: Vec<usize>,
    /// The seats that are in rows.
    index: Index,
    /// The usual distance between rows, in gaps.
    pub row_distance: f64,
    /// What a measure may be off by, in gaps.
    leeway: f64,
}

impl<'a> Survey<'a> {
    pub fn new(pieces: &'a Pieces, rows: &[Row], walls: &'a Walls) -> Self {
        /// In cells: what is left of the rounding once it is smoothed.
        const ROUNDING: f64 = 0.4;
        const SAMPLE: usize = 2000;
        let seats: Vec<usize> = rows.iter().filter(|row| !row.is_table()).flat_map(|row| row.seats.clone()).collect();
        let index = Index::new(seats.iter().map(|&seat| (seat, pieces.points[seat])));
        let leeway = if pieces.is_rounded { ROUNDING / pieces.gap } else { LEEWAY };
        let sections = rows.iter().flat_map(|row| row.seats.clone().map(|_| row.section)).collect();
        let mut survey = Self { pieces, walls, sections, index, row_distance: 1.0, leeway };
        let sample = seats.iter().step_by(seats.len() / SAMPLE + 1);
        let distances: Vec<f64> = sample.flat_map(|&seat| survey.distances_to_rows(seat)).collect();
        survey.row_distance = usual(&distances, false).unwrap_or(1.0);
        survey
    }

    fn sight(&self, from: usize, seat: usize) -> Sighting {
        let Pieces { points, along, gap, .. } = self.pieces;
        let (own, other) = (along[from], along[seat].towards(along[from]));
        // On a curve, the direction halfway between the two gives both the same measure.
        let axis = (own + other).unit().filter(|_| own.dot(other) > 0.55).unwrap_or(own);
        let offset = (points[seat] - points[from]) * (1.0 / gap);
        Sighting { seat, side: offset.dot(axis), depth: offset.dot(axis.normal()) }
    }

    /// How far the nearest row is, in front and behind.
    fn distances_to_rows(&self, seat: usize) -> Vec<f64> {
        const LOOKED_AT: usize = 80;
        let near = self.index.nearest(self.pieces.points[seat]).take(LOOKED_AT).map(|(other, _)| other);
        let of_other_rows = near.filter(|&other| self.pieces.piece_of[other] != self.pieces.piece_of[seat]);
        let mut seen: Vec<Sighting> = of_other_rows
            .map(|other| self.sight(seat, other))
            .filter(|seen| seen.side.abs() < CROSS && (0.2..FURTHEST_ROW).contains(&seen.depth.abs()))
            .collect();
        let is_in_own_section = |seen: &Sighting| self.sections[seen.seat] == self.sections[seat];
        if seen.iter().any(is_in_own_section) {
            seen.retain(is_in_own_section);
        }
        let nearest =
            |sign: f64| seen.iter().map(|seen| seen.depth * sign).filter(|&depth| depth > 0.0).reduce(f64::min);
        [nearest(1.0), nearest(-1.0)].into_iter().flatten().collect()
    }

    /// Every seat's links, or else a seat that has too many others close by.
    pub fn links(&self, rows: &[Row]) -> Result<Vec<Links>, usize> {
        let seats: Vec<(usize, &Row)> =
            rows.iter().flat_map(|row| row.seats.clone().map(move |seat| (seat, row))).collect();
        let of_seat = |&(seat, row): &(usize, &Row)| {
            let mut links = if row.is_table() { self.at_table(seat, row) } else { self.in_rows(seat) }.ok_or(seat)?;
            links.sort_unstable();
            Ok(links)
        };
        let links: Vec<Result<Links, usize>> = seats.par_iter().map(of_seat).collect();
        links.into_iter().collect::<Result<_, _>>().map(symmetric)
    }

    fn at_table(&self, seat: usize, table: &Row) -> Option<Links> {
        let pattern = |other| if self.pieces.beside[seat].contains(&other) { Pattern::Beside } else { Pattern::Around };
        let others = table.seats.clone().filter(|&other| other != seat);
        (table.seats.len() <= MAX_NEIGHBOURS).then(|| others.map(|other| (other as u32, pattern(other))).collect())
    }

    fn in_rows(&self, seat: usize) -> Option<Links> {
        let Pieces { points, piece_of, beside, gap, .. } = self.pieces;
        let reach = Point { x: WIDE + self.leeway, y: 2.0 * NEXT_ROW * self.row_distance }.length() * gap;
        let near = self.index.in_span(points[seat], Point { x: reach, y: reach }).filter(|&other| other != seat);
        let mut seen: Vec<Sighting> = near.take(2 * MAX_NEIGHBOURS).map(|other| self.sight(seat, other)).collect();
        if seen.len() == 2 * MAX_NEIGHBOURS {
            return None;
        }
        seen.retain(|other| other.side.abs() <= WIDE + CROSS && !beside[seat].contains(&other.seat));
        let (own, others): (Vec<Sighting>, Vec<Sighting>) =
            seen.into_iter().partition(|other| piece_of[other.seat] == piece_of[seat]);
        let own = own.iter().filter(|other| points[other.seat].distance(points[seat]) <= (WIDE + self.leeway) * gap);
        let others = others.iter().filter_map(|&other| Some((other.seat, self.pattern(seat, other, &others)?)));
        let links = own.map(|other| (other.seat, Pattern::Wide)).chain(others);
        let open = links.filter(|&(other, _)| !self.walls.part(points[seat], points[other]));
        let links = beside[seat].iter().map(|&other| (other, Pattern::Beside)).chain(open);
        Some(links.map(|(other, pattern)| (other as u32, pattern)).collect())
    }

    /// The narrowest pattern that holds a seat of another piece. `all` are those of other pieces that are close by.
    fn pattern(&self, seat: usize, other: Sighting, all: &[Sighting]) -> Option<Pattern> {
        let (side, depth) = (other.side.abs(), other.depth.abs());
        let is_next = |depth: f64| depth <= NEXT_ROW * self.row_distance + self.leeway;
        if side > WIDE + self.leeway || !is_next(depth / 2.0) {
            return None;
        }
        if self.continues_row(seat, other) {
            return Some(Pattern::Beside);
        }
        let can_hide =
            |third: &&Sighting| [seat, other.seat].map(|end| self.sections[end]).contains(&self.sections[third.seat]);
        let mut between = all.iter().filter(can_hide).filter(|&&third| self.is_between(third, other));
        let Some(first) = between.next() else {
            // A seat is `cross` only if it is clearly under the bound, unless rounding may have hidden that.
            let cross = if self.pieces.is_rounded { CROSS + self.leeway } else { CROSS - self.leeway };
            return match side {
                _ if !is_next(depth) => (depth <= WIDE * self.row_distance).then_some(Pattern::Wide),
                _ if side < cross => Some(Pattern::Cross),
                _ if side <= AROUND + self.leeway => Some(Pattern::Around),
                _ => Some(Pattern::Wide),
            };
        };
        let is_second_row = between.all(|third| {
            self.pieces.piece_of[third.seat] == self.pieces.piece_of[first.seat]
                || (third.depth - first.depth).abs() < 0.3 * self.row_distance
        });
        (is_second_row && is_next(first.depth.abs()) && is_next(depth - first.depth.abs())).then_some(Pattern::Wide)
    }

    /// Whether a seat of a third piece stands in the line of sight to another.
    fn is_between(&self, third: Sighting, other: Sighting) -> bool {
        let (margin, depth) = (0.25 * self.row_distance, third.depth * other.depth.signum());
        self.pieces.piece_of[third.seat] != self.pieces.piece_of[other.seat]
            && (margin..other.depth.abs() - margin).contains(&depth)
            && (third.side - other.side * third.depth / other.depth).abs() <= CROSS + self.leeway
    }

    /// Whether two pieces meet end to end at these seats, as one row does that a file has under two names.
    fn continues_row(&self, seat: usize, other: Sighting) -> bool {
        let Pieces { points, beside, gap, .. } = self.pieces;
        let ends_towards = |end: usize, to: usize| {
            beside[end].iter().all(|&next| (points[next] - points[end]).dot(points[to] - points[end]) < 0.0)
        };
        other.depth.abs() < 0.45 * other.side.abs().min(self.row_distance)
            && points[seat].distance(points[other.seat]) <= (BESIDE + LEEWAY) * gap
            && ends_towards(seat, other.seat)
            && ends_towards(other.seat, seat)
    }
}

/// Where two seats see each other differently, the closer view counts for both.
fn symmetric(mut links: Vec<Links>) -> Vec<Links> {
    for seat in 0..links.len() {
        for link in 0..links[seat].len() {
            let (other, pattern) = links[seat][link];
            let back = &mut links[other as usize];
            match back.binary_search_by_key(&(seat as u32), |&(seat, _)| seat) {
                Ok(found) => back[found].1 = back[found].1.min(pattern),
                Err(place) => back.insert(place, (seat as u32, pattern)),
            }
        }
    }
    links
}
