//! What a file says of a placed room, before anything is worked out.

use std::f64::consts::{PI, TAU};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::point::{Index, Point, median};
use crate::room::{Cell, Condition, GridRoom, Note, Seat};

/// The most seats that a placed room may have.
pub(crate) const MAX_PLACED: usize = 1_000_000;

#[derive(Clone, Default)]
pub(crate) struct Chart {
    pub chairs: Vec<Chair>,
    pub marks: Vec<Mark>,
    pub precision: Precision,
}

/// How well the positions are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Precision {
    #[default]
    Exact,
    /// They are the cells of a sheet, to which curves are rounded.
    Cells,
    /// They are made up, for a room that is known only by its capacity.
    Unknown,
}

#[derive(Clone)]
pub(crate) struct Chair {
    /// An empty one is made from the row.
    pub label: String,
    pub tags: Vec<String>,
    pub condition: Condition,
    pub at: Point,
    pub row: Option<RowName>,
    /// The way that somebody on it looks, if the file says.
    pub facing: Option<Point>,
}

/// The row or table that a file gives a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RowName {
    /// Parts of a hall, such as a balcony, may each have a row A.
    pub section: usize,
    pub name: String,
    pub is_table: bool,
    /// If the file says.
    pub furniture: Option<Furniture>,
}

/// What the seats of one row or table stand at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Furniture {
    Row,
    /// It has neighbours as a row does, and is a table of its own. A desk is a bench for one.
    Bench,
    RoundTable,
    LongTable,
}

impl Furniture {
    pub fn is_table(self) -> bool {
        matches!(self, Self::RoundTable | Self::LongTable)
    }
}

/// Something on the floor that is no seat.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub at: Point,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Door,
    Outlet,
    /// It fills a cell.
    Wall,
    Note(String),
}

/// Why a chart is no room. Chairs are numbered as the chart has them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ChartError {
    SamePoint(usize, usize),
    FarOff(usize),
    MarkFarOff(usize),
    /// The chair has too many others close by.
    Crowded(usize),
}

impl Chair {
    pub fn new(label: String, at: Point, row: Option<RowName>) -> Self {
        Self { label, tags: Vec::new(), condition: Condition::Free, at, row, facing: None }
    }
}

impl Chart {
    /// A sheet's cells as positions, from 1.
    pub fn of_cells(room: &GridRoom, seats: &[Seat]) -> Self {
        let at = |(line, column): (usize, usize)| Point::of_cell(line + 1, column + 1);
        let chair = |seat: &Seat| Chair {
            tags: seat.drawn_tags().to_vec(),
            condition: seat.condition,
            ..Chair::new(seat.label().to_owned(), at((seat.y(), seat.x())), None)
        };
        let kinds = [(Cell::Door, MarkKind::Door), (Cell::Outlet, MarkKind::Outlet), (Cell::Wall, MarkKind::Wall)];
        let fixtures = kinds.iter().flat_map(|(cell, kind)| {
            room.grid.all(*cell).map(|cell| Mark { at: at(room.grid.place(cell)), kind: kind.clone() })
        });
        let note = |note: &Note| Mark {
            at: at((note.line, note.column)) + Point::RIGHT * ((note.span - 1) as f64 / 2.0),
            kind: MarkKind::Note(note.text.clone()),
        };
        let marks = fixtures.chain(room.notes.iter().map(note)).collect();
        Self { chairs: seats.iter().map(chair).collect(), marks, precision: Precision::Cells }
    }

    /// Round tables with these names and seats, set out in lines. Neighbours at a table are 1 apart.
    pub fn of_tables(tables: Vec<(RowName, Vec<Chair>)>) -> Self {
        /// Between the chairs of two tables.
        const GANGWAY: f64 = 2.2;
        let radius = |seats: usize| 0.5 / libm::sin(PI / seats.max(2) as f64);
        let pitch = 2.0 * radius(tables.iter().map(|(_, chairs)| chairs.len()).max().unwrap_or(0)) + GANGWAY;
        let across = (tables.len() as f64).sqrt().ceil() as usize;
        let mut chart = Self::default();
        for (index, (name, chairs)) in tables.into_iter().enumerate() {
            let (centre, seats) = (Point::of_cell(index / across, index % across) * pitch, chairs.len());
            let row = Some(RowName { is_table: true, ..name });
            chart.chairs.extend(chairs.into_iter().enumerate().map(|(place, chair)| {
                let (sine, cosine) = libm::sincos(TAU * place as f64 / seats as f64);
                Chair { at: centre + Point { x: sine, y: -cosine } * radius(seats), row: row.clone(), ..chair }
            }));
        }
        chart
    }

    /// Seats that are numbered from 1, and of which no more is known.
    pub fn of_capacity(seats: usize) -> Self {
        const IN_A_LINE: usize = 10;
        let chair = |index: usize| {
            let row = RowName { section: index / IN_A_LINE, ..RowName::default() };
            Chair::new((index + 1).to_string(), Point::of_cell(index / IN_A_LINE, index % IN_A_LINE), Some(row))
        };
        Self { chairs: (0..seats).map(chair).collect(), marks: Vec::new(), precision: Precision::Unknown }
    }

    /// The usual distance from a seat to the nearest other, unless the positions cannot be meant.
    pub(super) fn usual_spacing(&self) -> Result<f64, ChartError> {
        /// Seats this much closer than is usual are one seat, entered twice.
        const SAME: f64 = 0.05;
        /// In usual distances from the middle, beyond one for each seat: a number that has lost its decimal point.
        const FAR: f64 = 1000.0;
        let points = || self.chairs.iter().map(|chair| chair.at).enumerate();
        // The index is slow on many equal points, so those are looked for first.
        let mut seen = FxHashMap::default();
        for (chair, at) in points() {
            if let Some(first) = seen.insert([at.x, at.y].map(|value| (value + 0.0).to_bits()), chair) {
                return Err(ChartError::SamePoint(first, chair));
            }
        }
        let index = Index::new(points());
        let nearest_to = |(own, chair): (usize, &Chair)| index.nearest(chair.at).find(|&(other, _)| other != own);
        let nearest: Vec<(usize, f64)> = self.chairs.par_iter().enumerate().filter_map(nearest_to).collect();
        let Some(usual) = median(nearest.iter().map(|&(_, distance)| distance)) else { return Ok(1.0) };
        if let Some(chair) = nearest.iter().position(|&(_, distance)| distance <= SAME * usual) {
            return Err(ChartError::SamePoint(chair, nearest[chair].0));
        }
        let middle = |value: fn(Point) -> f64| median(points().map(|(_, at)| value(at))).unwrap_or(0.0);
        let middle = Point { x: middle(|at| at.x), y: middle(|at| at.y) };
        let is_far = |at: Point| at.distance(middle) > usual * (FAR + self.chairs.len() as f64);
        if self.precision == Precision::Exact {
            points().find(|&(_, at)| is_far(at)).map_or(Ok(()), |(chair, _)| Err(ChartError::FarOff(chair)))?;
            self.marks.iter().position(|mark| is_far(mark.at)).map_or(Ok(()), |at| Err(ChartError::MarkFarOff(at)))?;
        }
        Ok(usual)
    }
}
