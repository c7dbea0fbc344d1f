//! Rooms: a grid of floor, walls, doors, outlets and labelled seats.
//!
//! ```
//! use hallplan::room::{Pattern, Room};
//!
//! let room = Room::from_map("@...\n.###\n.L##")?;
//! let seat = room.seat("B1").unwrap();
//! assert_eq!((seat.line(), seat.column(), seat.walk()), (3, 2, Some(3)));
//! assert!(seat.tags().eq(["left"]));
//!
//! let neighbours = room.neighbours(seat, Pattern::Cross);
//! assert!(neighbours.map(|seat| seat.label()).eq(["A1", "B2"]));
//! # Ok::<(), hallplan::room::MapError>(())
//! ```

mod capacity;
mod grid;
mod gridded;
mod label;
mod length;
mod map;
mod near;
mod neighbours;
mod order;
mod outlets;
mod placed;
mod seat;
mod tables;
mod walk;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

pub(crate) use capacity::{Capacity, Effort};
pub(crate) use grid::{Cell, Front, Grid};
pub(crate) use gridded::{GridRoom, Note, Sketch};
pub(crate) use label::{counting_order, joined, row_and_number};
pub(crate) use length::{Length, Scale};
pub(crate) use map::Map;
pub use map::MapError;
pub(crate) use near::{MAX_NEIGHBOURS, MAX_PAIRS, Near, NearError};
pub use neighbours::Pattern;
pub(crate) use neighbours::Pitch;
pub(crate) use order::Direction;
pub use order::{Order, OrderError};
pub(crate) use outlets::Outlet;
pub(crate) use placed::{
    Chair, Chart, ChartError, Furniture, Index, Look, MAX_PLACED, Mark, MarkKind, Placed, Point, Pose, Precision, Row,
    RowName, is_ring, median,
};
pub use seat::Seat;
pub(crate) use seat::{Condition, letters};
pub(crate) use walk::{POWER_REACH, near_outlets};

/// The most cells that a room may have.
pub(crate) const MAX_CELLS: usize = 4_000_000;

/// A room, with each seat's label, walk and tags worked out.
#[derive(Clone, Debug)]
pub struct Room {
    pub(crate) geometry: Geometry,
    pub(crate) front: Front,
    pub(crate) scale: Option<Scale>,
    pub(crate) has_benches: bool,
    /// The outlets of which the file says more than one cell or point does.
    pub(crate) described_outlets: Vec<Outlet>,
    seats: Vec<Seat>,
    outlets: OnceLock<outlets::Outlets>,
    by_label: OnceLock<FxHashMap<CompactString, usize>>,
    tables: OnceLock<tables::Components>,
}

/// The library makes only grids. The program also reads placed rooms.
#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Grid(GridRoom),
    Placed(Arc<Placed>),
}

impl Room {
    /// Reads a map with one character a cell, whose first line is the front.
    ///
    /// `#` is a seat, `L` a left-handed one, `A` an accessible one, `B` a broken one and `a` to `z` a
    /// taken one. `.` or a space is floor, `*` an outlet, `@` a door and `X` a wall.
    ///
    /// # Errors
    ///
    /// If the map has another character, no seat, or more than 4,000,000 cells.
    ///
    /// # Complexity
    ///
    /// O(cells), and a sort of the seats.
    pub fn from_map(map: &str) -> Result<Self, MapError> {
        Ok(Self::new(Sketch::from_map(map)?, Front::Top, None))
    }

    pub(crate) fn new(sketch: Sketch, front: Front, pitch: Option<Pitch>) -> Self {
        let (grid, seats) = GridRoom::new(sketch, front, pitch);
        Self::of(Geometry::Grid(grid), seats, front)
    }

    pub(crate) fn placed(chart: &mut Chart, front: Front) -> Result<Self, ChartError> {
        let (placed, seats) = Placed::new(chart, front)?;
        Ok(Self::of(Geometry::Placed(Arc::new(placed)), seats, front))
    }

    fn of(geometry: Geometry, mut seats: Vec<Seat>, front: Front) -> Self {
        seats.shrink_to_fit();
        let (described_outlets, outlets, by_label, tables) = Default::default();
        Self { geometry, front, scale: None, has_benches: false, described_outlets, seats, outlets, by_label, tables }
    }

    pub(crate) fn as_grid(&self) -> Option<&GridRoom> {
        if let Geometry::Grid(grid) = &self.geometry { Some(grid) } else { None }
    }

    pub(crate) fn as_placed(&self) -> Option<&Placed> {
        if let Geometry::Placed(placed) = &self.geometry { Some(placed) } else { None }
    }

    /// Whether the room is known only by its capacity.
    pub(crate) fn is_undrawn(&self) -> bool {
        self.as_placed().is_some_and(|placed| placed.precision == Precision::Unknown)
    }

    pub(crate) fn has_door(&self) -> bool {
        match &self.geometry {
            Geometry::Grid(room) => room.grid.all(grid::Cell::Door).next().is_some(),
            Geometry::Placed(placed) => placed.marks_of(&MarkKind::Door).next().is_some(),
        }
    }

    /// A seat's position, in the file's units.
    pub(crate) fn point(&self, seat: usize) -> Point {
        match &self.geometry {
            Geometry::Grid(_) => Point::of_cell(self.seats[seat].y(), self.seats[seat].x()),
            Geometry::Placed(placed) => placed.points[seat],
        }
    }

    /// The way that somebody on a seat looks.
    pub(crate) fn facing(&self, seat: usize) -> Point {
        self.as_placed().map_or(self.front.direction(), |placed| placed.poses[seat].facing)
    }

    /// The usual distances between neighbours, in the file's units: along a row as x, and between rows as y.
    pub(crate) fn gaps(&self) -> Point {
        match &self.geometry {
            Geometry::Grid(grid) => Point::of_cell(grid.pitch.lines, grid.pitch.columns),
            Geometry::Placed(placed) => Point { x: placed.gap, y: placed.row_distance },
        }
    }

    /// A seat's position in gaps, which in a grid are its pitches.
    pub(crate) fn point_in_gaps(&self, seat: usize) -> Point {
        let (at, gaps) = (self.point(seat), self.gaps());
        Point { x: at.x / gaps.x, y: at.y / if self.as_grid().is_some() { gaps.y } else { gaps.x } }
    }

    /// Every seat, broken ones too, row by row from the front and from left to right.
    #[must_use]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The seat with this label.
    #[must_use]
    pub fn seat(&self, label: &str) -> Option<&Seat> {
        self.position(label).map(|index| &self.seats[index])
    }

    /// The index in [`Self::seats`] of the seat with this label.
    pub(crate) fn position(&self, label: &str) -> Option<usize> {
        let index = || self.seats.iter().map(|seat| seat.label.clone()).zip(0..).collect();
        self.by_label.get_or_init(index).get(label).copied()
    }

    /// The same room with these seats out of use.
    pub(crate) fn without(&self, seats: &[usize]) -> Self {
        let mut room = self.clone();
        for &seat in seats {
            room.seats[seat].condition = Condition::Broken;
        }
        room
    }

    /// The indexes of the seats that can be used, nearest first.
    pub(crate) fn nearest_first(&self) -> Vec<usize> {
        let mut usable: Vec<usize> = (0..self.seats.len()).filter(|&index| self.seats[index].is_usable()).collect();
        // The sort is stable, so of equal walks and columns the seat closest to the front stays first.
        usable.sort_by_key(|&index| (self.seats[index].walk, self.seats[index].x()));
        usable
    }
}

#[cfg(test)]
pub(crate) mod tests;
