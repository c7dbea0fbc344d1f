//! The patterns, and which seats of a grid are next to which.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Cell, Grid, GridRoom, Point, Seat};

/// Which seats count as neighbours, measured in the room's pitch: its commonest gap between rows,
/// and between the seats of a row. Each pattern includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// One pitch left or right.
    Beside,
    /// One pitch left, right, in front or behind.
    Cross,
    /// One pitch in both directions, so diagonals too.
    Around,
    /// Two pitches in both directions.
    Wide,
}

impl Pattern {
    pub(crate) const ALL: [Self; 4] = [Self::Beside, Self::Cross, Self::Around, Self::Wide];

    pub(crate) fn name(self) -> &'static str {
        ["beside", "cross", "around", "wide"][self as usize]
    }
}

/// The lines and columns between neighbouring seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pitch {
    pub lines: usize,
    pub columns: usize,
}

/// An index of a room's seats by line, and of its walls by rectangle.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    /// The lines that have chairs, from the top, each with its seats.
    lines: Vec<(usize, Range<usize>)>,
    /// The count of walls above and left of each corner; empty in a room without walls.
    walls_before: Vec<u32>,
    corners_across: usize,
}

impl Rows {
    pub fn new(grid: &Grid, seats: &[Seat]) -> Self {
        let mut rows = Vec::new();
        let mut start = 0;
        for row in seats.chunk_by(|a, b| a.y() == b.y()) {
            rows.push((row[0].y(), start..start + row.len()));
            start += row.len();
        }
        rows.sort_by_key(|&(line, _)| line);
        let across = grid.columns + 1;
        let mut walls_before = Vec::new();
        if grid.cells.contains(&Cell::Wall) {
            walls_before.resize((grid.lines + 1) * across, 0);
            for (line, cells) in grid.cells.chunks(grid.columns).enumerate() {
                let mut in_line = 0;
                for (column, &cell) in cells.iter().enumerate() {
                    in_line += u32::from(cell == Cell::Wall);
                    walls_before[(line + 1) * across + column + 1] = walls_before[line * across + column + 1] + in_line;
                }
            }
        }
        Self { lines: rows, walls_before, corners_across: across }
    }

    pub fn commonest_pitch(&self, seats: &[Seat]) -> Pitch {
        let side_by_side = seats.windows(2).filter(|pair| pair[0].y() == pair[1].y());
        Pitch {
            lines: commonest(self.lines.windows(2).map(|pair| pair[1].0 - pair[0].0)),
            columns: commonest(side_by_side.map(|pair| pair[1].x() - pair[0].x())),
        }
    }

    fn wall_between(&self, a: &Seat, b: &Seat) -> bool {
        if self.walls_before.is_empty() {
            return false;
        }
        let before = |line: usize, column: usize| self.walls_before[line * self.corners_across + column];
        let (top, bottom) = (a.y().min(b.y()), a.y().max(b.y()) + 1);
        let (left, right) = (a.x().min(b.x()), a.x().max(b.x()) + 1);
        before(bottom, right) + before(top, left) > before(top, right) + before(bottom, left)
    }
}

fn commonest(gaps: impl Iterator<Item = usize>) -> usize {
    let mut counts = BTreeMap::new();
    for gap in gaps {
        *counts.entry(gap).or_insert(0) += 1;
    }
    counts.into_iter().min_by_key(|&(gap, count)| (Reverse(count), gap)).map_or(1, |(gap, _)| gap)
}

impl GridRoom {
    /// The narrowest pattern that holds two seats which are neighbours in some pattern.
    pub(super) fn closeness(&self, a: &Seat, b: &Seat) -> Pattern {
        match (a.y().abs_diff(b.y()), a.x().abs_diff(b.x())) {
            (down, across) if down > self.pitch.lines || across > self.pitch.columns => Pattern::Wide,
            (0, _) => Pattern::Beside,
            (_, 0) => Pattern::Cross,
            _ => Pattern::Around,
        }
    }

    /// A seat's neighbours in reading order, broken ones too.
    pub(super) fn in_pattern(&self, seats: &[Seat], seat: &Seat, pattern: Pattern) -> impl Iterator<Item = usize> {
        let pitches = if pattern == Pattern::Wide { 2 } else { 1 };
        let height = if pattern == Pattern::Beside { 0 } else { pitches * self.pitch.lines };
        let width =
            move |line| if pattern == Pattern::Cross && line != seat.y() { 0 } else { pitches * self.pitch.columns };
        self.in_reach(seats, seat, height, width)
            .filter(|&other| (seats[other].y(), seats[other].x()) != (seat.y(), seat.x()))
    }

    /// The seats that are no more columns and lines away than this, with no wall between.
    pub(super) fn in_span(&self, seats: &[Seat], seat: &Seat, span: Point) -> impl Iterator<Item = usize> {
        self.in_reach(seats, seat, self.grid.lines.min(span.y as usize), move |_| {
            self.grid.columns.min(span.x as usize)
        })
    }

    /// `width` says how many columns to each side are within reach, on a line.
    fn in_reach(
        &self,
        seats: &[Seat],
        seat: &Seat,
        height: usize,
        width: impl Fn(usize) -> usize,
    ) -> impl Iterator<Item = usize> {
        let rows = &self.rows.lines;
        let first = rows.partition_point(|&(line, _)| line + height < seat.y());
        let in_reach = rows[first..].iter().take_while(move |&&(line, _)| line <= seat.y() + height);
        in_reach
            .flat_map(move |(line, row)| {
                let width = width(*line);
                let skipped = seats[row.clone()].partition_point(|other| other.x() + width < seat.x());
                (row.start + skipped..row.end).take_while(move |&index| seats[index].x() <= seat.x() + width)
            })
            .filter(move |&index| !self.rows.wall_between(seat, &seats[index]))
    }
}
