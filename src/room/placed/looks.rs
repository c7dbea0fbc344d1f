//! Signs that a sheet is no grid, since reading it as one would miss neighbours.

use super::chart::{Chart, Precision};
use super::guess::are_stepped;
use super::point::Point;
use super::rows::{self, Group};
use crate::room::label::row_and_number;
use crate::room::{GridRoom, Pattern, Room};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Curved,
    Staggered,
    Tables,
}

impl Room {
    /// What a grid looks like, if not like a grid.
    pub(crate) fn look(&self) -> Option<Look> {
        let grid = self.as_grid()?;
        let row = |seat: usize| row_and_number(self.seats[seat].label()).map(|(row, _)| row);
        let is_one_row_a_line = (1..self.seats.len()).all(|seat| {
            let is_on_same_line = self.seats[seat].y() == self.seats[seat - 1].y();
            row(seat) != Some("") && is_on_same_line == (row(seat) == row(seat - 1))
        });
        let by_labels = if is_one_row_a_line { None } else { self.look_by_labels(&Chart::of_cells(grid, &self.seats)) };
        let by_cells = || {
            let cells: Vec<Point> = (0..self.seats.len()).map(|seat| self.point(seat)).collect();
            are_stepped(&cells, grid.pitch.columns as f64).then_some(Look::Curved)
        };
        by_labels.or_else(by_cells).or_else(|| self.is_staggered(grid).then_some(Look::Staggered))
    }

    fn look_by_labels(&self, chart: &Chart) -> Option<Look> {
        let groups = rows::by_label(chart);
        let is_many = |seats: usize| 5 * seats >= self.seats.len();
        let is_split_ring = |group: &&Group| {
            rows::is_ring(&group.points(chart), Precision::Cells)
                && self.tables().mates(group.chairs[0]).len() != group.chairs.len()
                && (group.chairs.len() > 6
                    || group.chairs.iter().any(|&seat| self.tables().of(seat) != self.tables().of(group.chairs[0])))
        };
        let is_hollow = |group: &&Group| {
            let (least, most) = Point::bounds(group.points(chart));
            let fills_corner = |corner: &Point| group.points(chart).contains(corner);
            ![least, most].iter().all(fills_corner)
        };
        if is_many(groups.iter().filter(is_split_ring).filter(is_hollow).map(|group| group.chairs.len()).sum()) {
            return Some(Look::Tables);
        }
        let is_bent = |group: &&Group| {
            let points = group.points(chart);
            let is_slanted = |&[a, b]: &[usize; 2]| (points[a] - points[b]).is_slanted();
            group.chairs.len() > 2 && rows::consecutive(&points).iter().any(is_slanted)
        };
        let is_many_bent = || groups.iter().filter(is_bent).count() >= groups.len().div_ceil(5).min(2);
        let is_curved =
            if groups.is_empty() { numbers_slant(chart) } else { is_many_bent() && rows::are_rows(chart, &groups) };
        is_curved.then_some(Look::Curved)
    }

    /// Whether many seats have nobody straight in front or behind, but somebody less than a pitch to the side there.
    fn is_staggered(&self, grid: &GridRoom) -> bool {
        let is_offset = |&seat: &usize| {
            let here = &self.seats[seat];
            let in_other_rows = grid.in_pattern(&self.seats, here, Pattern::Around).map(|other| &self.seats[other]);
            let sides = in_other_rows.filter(|other| other.y() != here.y()).map(|other| other.x().abs_diff(here.x()));
            sides.min().is_some_and(|side| (1..grid.pitch.columns).contains(&side))
        };
        grid.pitch.columns > 1 && 10 * (0..self.seats.len()).filter(is_offset).count() >= 3 * self.seats.len()
    }
}

/// Whether seats that are only numbered often go on at a slant.
fn numbers_slant(chart: &Chart) -> bool {
    let numbered = chart.chairs.iter().filter_map(|chair| Some((row_and_number(&chair.label)?.1, chair.at)));
    let mut numbered: Vec<(u32, Point)> = numbered.collect();
    numbered.sort_by_key(|&(number, _)| number);
    let slants = numbered.array_windows().filter(|[(_, a), (_, b), (_, c)]| {
        let (before, step) = (*b - *a, *c - *b);
        step.is_slanted() && step.dot(before) > 0.0 && step.length() <= 2.0 * before.length()
    });
    8 * slants.count() >= chart.chairs.len()
}
