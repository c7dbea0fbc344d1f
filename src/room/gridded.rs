//! The geometry of a room whose seats stand in the lines and columns of a grid.

use super::neighbours::Rows;
use super::{Front, Grid, POWER_REACH, Pitch, Seat, near_outlets, seat, walk};

#[derive(Clone, Debug)]
pub(crate) struct GridRoom {
    pub grid: Grid,
    pub pitch: Pitch,
    pub notes: Vec<Note>,
    pub(super) rows: Rows,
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

impl GridRoom {
    pub(super) fn new(sketch: Sketch, front: Front, pitch: Option<Pitch>) -> (Self, Vec<Seat>) {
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
        let rows = Rows::new(&grid, &seats);
        let pitch = pitch.unwrap_or_else(|| rows.commonest_pitch(&seats));
        (Self { grid, pitch, notes, rows }, seats)
    }

    /// For each cell, the index of the seat on it.
    pub fn seats_by_cell(&self, seats: &[Seat]) -> Vec<Option<u32>> {
        let mut by_cell = vec![None; self.grid.cells.len()];
        for (seat, index) in seats.iter().zip(0..) {
            by_cell[self.grid.index(seat.y(), seat.x())] = Some(index);
        }
        by_cell
    }
}
