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
mod map;
mod neighbours;
mod order;
mod seat;
mod walk;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub(crate) use capacity::Capacity;
pub(crate) use grid::{Cell, Front, Grid};
pub(crate) use map::Map;
pub use map::MapError;
pub use neighbours::Pattern;
pub(crate) use neighbours::Pitch;
pub(crate) use order::Direction;
pub use order::{Order, OrderError};
pub use seat::Seat;
pub(crate) use seat::{Condition, letters};
pub(crate) use walk::{POWER_REACH, near_outlets};

/// The most cells that a room may have.
pub(crate) const MAX_CELLS: usize = 4_000_000;

/// A room, with each seat's label, walk and tags worked out.
#[derive(Clone, Debug)]
pub struct Room {
    pub(crate) grid: Grid,
    pub(crate) front: Front,
    pub(crate) pitch: Pitch,
    pub(crate) notes: Vec<Note>,
    seats: Vec<Seat>,
    walks: Vec<u32>,
    rows: neighbours::Rows,
    by_label: OnceLock<FxHashMap<Box<str>, usize>>,
}

/// Text that stands on the floor of a sheet, such as a title or "Stage".
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub line: usize,
    pub column: usize,
    /// The columns that it covers, if it is a merged cell.
    pub span: usize,
    pub text: String,
}

/// What a file says of a room, before anything is worked out.
pub(crate) struct Sketch {
    pub grid: Grid,
    /// Seats with an empty label are labelled by row and place.
    pub seats: Vec<Seat>,
    pub notes: Vec<Note>,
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
        let Sketch { grid, mut seats, notes } = sketch;
        seats.sort_by_key(|seat| (front.depth(seat.y(), grid.lines), seat.x()));
        seat::label_by_place(&mut seats);
        let walks = walk::walks(&grid, front);
        let powered = near_outlets(&grid, POWER_REACH);
        for seat in &mut seats {
            let cell = grid.index(seat.y(), seat.x());
            seat.walk = Some(walks[cell]).filter(|&walk| walk != walk::NO_WAY);
            seat.powered = powered[cell];
        }
        let rows = neighbours::Rows::new(&grid, &seats);
        let pitch = pitch.unwrap_or_else(|| rows.commonest_pitch(&seats));
        Self { grid, front, pitch, notes, seats, walks, rows, by_label: OnceLock::new() }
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

    /// The indexes of the seats that can be used, nearest first.
    pub(crate) fn nearest_first(&self) -> Vec<usize> {
        let mut usable: Vec<usize> = (0..self.seats.len()).filter(|&index| self.seats[index].is_usable()).collect();
        // The sort is stable, so of equal walks and columns the seat closest to the front stays first.
        usable.sort_by_key(|&index| (self.seats[index].walk, self.seats[index].x()));
        usable
    }

    /// For each cell, the index of the seat on it.
    pub(crate) fn seats_by_cell(&self) -> Vec<Option<u32>> {
        let mut by_cell = vec![None; self.grid.cells.len()];
        for (seat, index) in self.seats.iter().zip(0..) {
            by_cell[self.grid.index(seat.y(), seat.x())] = Some(index);
        }
        by_cell
    }
}

#[cfg(test)]
pub(crate) mod tests;
