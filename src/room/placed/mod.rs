//! Placed rooms, whose seats stand at any positions: in curved or staggered rows, or at tables.
//!
//! A [`Chart`] is what a file says. [`rows`] sorts its chairs into rows, [`pieces`] finds who is beside whom and which
//! way each row runs, and [`links`] measures the other neighbours from that.

mod chart;
mod desks;
mod guess;
mod links;
mod looks;
mod pieces;
mod point;
mod poses;
mod rows;
mod walls;

use std::ops::Range;

pub(crate) use chart::{Chair, Chart, ChartError, Furniture, MAX_PLACED, Mark, MarkKind, Precision, RowName};
use links::{Links, Survey};
pub(crate) use looks::Look;
use pieces::Pieces;
pub(crate) use point::{Index, Point, median};
pub(crate) use rows::is_ring;
use walls::Walls;

use super::{Front, POWER_REACH, Pattern, Seat};

/// In gaps: what writing a position with a few decimals may have changed.
const LEEWAY: f64 = 0.004;

/// The geometry of a placed room. Its seats are numbered row by row.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    /// As in the file.
    pub points: Vec<Point>,
    pub poses: Vec<Pose>,
    pub rows: Vec<Row>,
    pub marks: Vec<Mark>,
    /// The usual distances between the seats of a row, and between rows.
    pub gap: f64,
    pub row_distance: f64,
    pub precision: Precision,
    /// Whether the rows are curves that were rounded to cells.
    pub is_rounded: bool,
    /// Whether some rows were told from the positions alone.
    pub has_guessed_rows: bool,
    links: Vec<Links>,
    index: Index,
    walls: Walls,
}

/// A row or a table.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub name: String,
    pub seats: Range<usize>,
    pub furniture: Furniture,
    pub section: usize,
}

impl Row {
    pub fn is_table(&self) -> bool {
        self.furniture.is_table()
    }

    pub fn is_desk(&self) -> bool {
        self.furniture == Furniture::Bench && self.seats.len() == 1
    }
}

/// Where a chair is drawn, and which way it faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub at: Point,
    pub facing: Point,
}

impl Placed {
    /// The chart must have a chair. Those with no label get one.
    pub(super) fn new(chart: &mut Chart, front: Front) -> Result<(Self, Vec<Seat>), ChartError> {
        let spacing = chart.usual_spacing()?;
        let (groups, has_guessed_rows) = rows::groups(chart, front, spacing);
        rows::label(chart, &groups);
        let (mut order, mut rows) = (Vec::new(), Vec::new());
        for group in groups {
            let (furniture, seats) = (group.furniture(chart), order.len()..order.len() + group.chairs.len());
            rows.push(Row { name: group.name.name, seats, furniture, section: group.name.section });
            order.extend(group.chairs);
        }
        let facings: Vec<Option<Point>> = order.iter().map(|&chair| chart.chairs[chair].facing).collect();
        let points: Vec<Point> = order.iter().map(|&chair| chart.chairs[chair].at).collect();
        let walls = Walls::new(&chart.marks);
        let pieces = Pieces::new(&points, &facings, &rows, &walls, chart.precision == Precision::Cells, spacing);
        let survey = Survey::new(&pieces, &rows, &walls);
        let links = match chart.precision {
            Precision::Unknown => vec![Links::new(); points.len()],
            Precision::Exact | Precision::Cells => {
                let links = survey.links(&rows).map_err(|seat| ChartError::Crowded(order[seat]))?;
                desks::link_desks(links, &pieces, &facings, &rows, &walls)
            }
        };
        let placed = Self {
            poses: poses::poses(&pieces, &facings, &rows, front),
            gap: pieces.gap,
            row_distance: survey.row_distance * pieces.gap,
            index: Index::new(points.iter().copied().enumerate()),
            precision: chart.precision,
            is_rounded: pieces.is_rounded,
            marks: chart.marks.clone(),
            has_guessed_rows,
            points,
            rows,
            links,
            walls,
        };
        let seats = placed.seats(order.iter().map(|&chair| &chart.chairs[chair]), &pieces.along, front);
        Ok((placed, seats))
    }

    fn seats<'a>(&self, chairs: impl Iterator<Item = &'a Chair>, along: &[Point], front: Front) -> Vec<Seat> {
        let (doors, outlets) = (Index::new(self.marks_of(&MarkKind::Door).enumerate()), self.nearest_outlets());
        let least = |direction: Point| self.points.iter().map(|at| at.dot(direction)).fold(f64::MAX, f64::min);
        let (back, right) = (front.direction() * -1.0, self.usual_direction(along));
        // As in a grid, the front row is one step from the front.
        let (front_line, left) = (least(back) - self.gap, least(right));
        let rows = self.rows.iter().enumerate().flat_map(|(index, row)| row.seats.clone().map(move |_| index));
        let seat = |((chair, row), (&at, outlet)): ((&Chair, usize), (&Point, Option<usize>))| {
            let column = ((at.dot(right) - left) / self.gap).round() as usize;
            let mut seat = Seat::new(row, column, &chair.label, chair.tags.clone(), chair.condition);
            let way = doors.nearest(at).next().map_or(at.dot(back) - front_line, |(_, distance)| distance);
            seat.walk = Some((way / self.gap - LEEWAY).ceil() as u32);
            seat.powered = outlet.is_some();
            seat
        };
        chairs.zip(rows).zip(self.points.iter().zip(outlets)).map(seat).collect()
    }

    /// For each seat, the nearest outlet within reach, by its place among the outlets; of several, the first.
    pub fn nearest_outlets(&self) -> Vec<Option<usize>> {
        let outlets: Vec<Point> = self.marks_of(&MarkKind::Outlet).collect();
        let (index, reach) = (Index::new(outlets.iter().copied().enumerate()), f64::from(POWER_REACH) + LEEWAY);
        let nearest = |&at: &Point| {
            let in_reach = index.nearest(at).take_while(|&(_, distance)| distance <= reach * self.gap);
            let mut open = in_reach.filter(|&(outlet, _)| !self.walls.part(at, outlets[outlet])).peekable();
            let tie = open.peek()?.1 + 1e-6 * self.gap;
            open.take_while(|&(_, distance)| distance <= tie).map(|(outlet, _)| outlet).min()
        };
        self.points.iter().map(nearest).collect()
    }

    /// The way that most rows run, from left to right.
    fn usual_direction(&self, along: &[Point]) -> Point {
        let in_rows = self.rows.iter().filter(|row| !row.is_table()).flat_map(|row| &along[row.seats.clone()]);
        Point::axis(in_rows.copied())
    }

    pub fn marks_of(&self, kind: &MarkKind) -> impl Iterator<Item = Point> {
        self.marks.iter().filter(move |mark| mark.kind == *kind).map(|mark| mark.at)
    }

    /// A seat's neighbours, broken ones too, each with the narrowest pattern that holds it.
    pub fn links(&self, seat: usize) -> impl Iterator<Item = (usize, Pattern)> {
        self.links[seat].iter().map(|&(other, pattern)| (other as usize, pattern))
    }

    /// The seats that are no further off than this along x and along y, with no wall between.
    pub fn in_span(&self, seat: usize, span: Point) -> impl Iterator<Item = usize> {
        let at = self.points[seat];
        self.index.in_span(at, span).filter(move |&other| !self.walls.part(at, self.points[other]))
    }
}

#[cfg(test)]
pub(crate) mod tests;
