//! The pieces of a room's rows, which run from aisle to aisle: who is beside whom, and which way each piece runs.

use std::ops::Range;

use rayon::prelude::*;

use super::point::{Index, Point, median};
use super::rows::{consecutive, round_table};
use super::walls::Walls;
use super::{LEEWAY, Row};
use crate::room::tables::Components;

/// In gaps: past this, an aisle parts two seats of a row.
pub(super) const BESIDE: f64 = 1.5;

pub(super) struct Pieces {
    pub gap: f64,
    /// Whether the rows are curves that were rounded to cells.
    pub is_rounded: bool,
    pub beside: Vec<Vec<usize>>,
    /// For each seat, the number of its piece.
    pub piece_of: Vec<usize>,
    /// The positions, with any rounding smoothed away.
    pub points: Vec<Point>,
    /// The direction of the row at each seat, either way along it.
    pub along: Vec<Point>,
}

/// The pairs of seats that follow each other, in the rows or at the tables.
fn pairs(points: &[Point], rows: &[Row], at_tables: bool) -> Vec<[usize; 2]> {
    let of_row = |row: &Row| {
        let Range { start, end } = row.seats;
        let pairs = if at_tables { round_table(&points[start..end]) } else { consecutive(&points[start..end]) };
        pairs.into_iter().map(move |pair| pair.map(|seat| start + seat))
    };
    rows.par_iter().filter(|row| row.is_table() == at_tables).flat_map_iter(of_row).collect()
}

/// Each desk with the next on either side, so that desks in a line are a row.
fn desk_pairs(points: &[Point], facings: &[Option<Point>], rows: &[Row]) -> Vec<[usize; 2]> {
    const LOOKED_AT: usize = 12;
    let desks: Vec<usize> = rows.iter().filter(|row| row.is_desk()).map(|row| row.seats.start).collect();
    let index = Index::new(desks.iter().map(|&desk| (desk, points[desk])));
    let next = |desk: usize, sign: f64| {
        let facing = facings[desk].unwrap_or(Point::UP);
        let is_to_the_side = |&other: &usize| {
            let offset = points[other] - points[desk];
            offset.dot(facing).abs() < 0.45 * sign * offset.dot(facing.normal())
        };
        let other = index.nearest(points[desk]).take(LOOKED_AT).map(|(other, _)| other).find(is_to_the_side)?;
        Some([desk.min(other), desk.max(other)])
    };
    let mut pairs: Vec<_> = desks.iter().flat_map(|&desk| [next(desk, 1.0), next(desk, -1.0)]).flatten().collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// The usual one of some lengths. Rounding scatters a length by up to a cell, so there it is their mean.
pub(super) fn usual(lengths: &[f64], is_rounded: bool) -> Option<f64> {
    let middle = median(lengths.iter().copied())?;
    let close = || lengths.iter().filter(|&&length| (length - middle).abs() <= (0.25 * middle).max(0.9));
    Some(if is_rounded { close().sum::<f64>() / close().count() as f64 } else { middle })
}

impl Pieces {
    /// `spacing` stands in for the gap where no row has two seats.
    pub fn new(
        points: &[Point],
        facings: &[Option<Point>],
        rows: &[Row],
        walls: &Walls,
        on_cells: bool,
        spacing: f64,
    ) -> Self {
        let in_rows = [pairs(points, rows, false), desk_pairs(points, facings, rows)].concat();
        let at_tables = pairs(points, rows, true);
        let step = |&[a, b]: &[usize; 2]| points[b] - points[a];
        let slanted = in_rows.iter().map(step).filter(|step| step.is_slanted()).count();
        let is_rounded = on_cells && 50 * slanted > in_rows.len();
        let usual_step =
            |pairs: &[[usize; 2]]| usual(&pairs.iter().map(|pair| step(pair).length()).collect::<Vec<_>>(), is_rounded);
        let gap = usual_step(&in_rows).or(usual_step(&at_tables)).unwrap_or(spacing);
        let is_beside = |pair: &&[usize; 2]| {
            let Point { x, y } = step(pair);
            let before_rounding = Point { x: (x.abs() - 1.0).max(0.0), y: (y.abs() - 1.0).max(0.0) };
            step(pair).length() <= (BESIDE + LEEWAY) * gap || (is_rounded && before_rounding.length() < 1.25 * gap)
        };
        let mut beside = vec![Vec::new(); points.len()];
        let pairs = in_rows.iter().filter(is_beside).filter(|&&[a, b]| !walls.part(points[a], points[b]));
        for &[a, b] in pairs.chain(&at_tables) {
            beside[a].push(b);
            beside[b].push(a);
        }
        let components = Components::new(points.len(), |seat| beside[seat].iter().copied());
        let piece_of = (0..points.len()).map(|seat| components.of(seat)).collect();
        let mut pieces = Self { gap, is_rounded, beside, piece_of, points: points.to_vec(), along: Vec::new() };
        if is_rounded {
            pieces.smooth(points, rows);
        }
        let along = pieces.directions(&in_rows).into_iter().zip(facings);
        pieces.along = along.map(|(along, facing)| facing.map_or(along, Point::normal)).collect();
        pieces
    }

    /// Laplacian smoothing along each piece, which keeps each seat within its cell.
    fn smooth(&mut self, cells: &[Point], rows: &[Row]) {
        const ROUNDS: usize = 4;
        for _ in 0..ROUNDS {
            let before = self.points.clone();
            for seat in rows.iter().filter(|row| !row.is_table()).flat_map(|row| row.seats.clone()) {
                if let [left, right] = self.beside[seat][..] {
                    let Point { x, y } = before[seat] * 0.5 + (before[left] + before[right]) * 0.25 - cells[seat];
                    self.points[seat] = cells[seat] + Point { x: x.clamp(-0.5, 0.5), y: y.clamp(-0.5, 0.5) };
                }
            }
        }
    }

    fn directions(&self, in_rows: &[[usize; 2]]) -> Vec<Point> {
        let points = &self.points;
        let mean = |directions: &mut dyn Iterator<Item = Point>| {
            directions.fold(Point::default(), |sum, direction| sum + direction.towards(sum)).unit()
        };
        let of_seat = |seat: usize| {
            mean(&mut self.beside[seat].iter().filter_map(|&other| (points[other] - points[seat]).unit()))
        };
        let mut along: Vec<Option<Point>> = (0..points.len()).map(of_seat).collect();
        for _ in 0..if self.is_rounded { 3 } else { 1 } {
            let of_seat = |seat: usize| match &self.beside[seat] {
                // At the end of a curve, the mean would lean inwards.
                beside if beside.len() == 1 && !self.is_rounded => along[seat],
                beside => mean(&mut [seat].iter().chain(beside).filter_map(|&at| along[at])),
            };
            along = (0..points.len()).map(of_seat).collect();
        }
        // A seat on its own lies along its row, or else as the nearest other does.
        for &[a, b] in in_rows {
            for seat in [a, b] {
                along[seat] = along[seat].or((points[b] - points[a]).unit());
            }
        }
        let known = std::cell::LazyCell::new(|| {
            Index::new(points.iter().copied().enumerate().filter(|&(seat, _)| along[seat].is_some()))
        });
        let in_single_file = points.get(1).and_then(|&second| (second - points[0]).unit()).map(Point::normal);
        let of_nearest = |seat: usize| along[known.nearest(points[seat]).next()?.0];
        let of_seat = |seat: usize| along[seat].or_else(|| of_nearest(seat)).or(in_single_file).unwrap_or(Point::RIGHT);
        (0..points.len()).map(of_seat).collect()
    }
}
