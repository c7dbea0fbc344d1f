//! Let's Get Married: cells are numbered outward, breadth first.
//!
//! [`Plane`] numbers the contest's endless plane in closed form, and [`outward`] numbers a room's seats.

mod placed;
mod plane;
mod ring;

pub use plane::Plane;
pub(crate) use plane::rounded;

use crate::room::{Geometry, GridRoom, Order, Room, Seat};

/// A room's seats in the order in which a breadth-first search from its doors finds them.
///
/// The search starts from the doors in reading order, or with none from the front line, and passes
/// through every cell but walls. Broken seats and seats that it never finds are left out.
///
/// ```
/// use hallplan::{number::outward, room::{Order, Room}};
///
/// let room = Room::from_map("#@#\n###")?;
/// let seats = outward(&room, Order::CLOCKWISE);
/// assert!(seats.iter().map(|seat| seat.label()).eq(["A2", "B2", "A1", "B3", "B1"]));
/// # Ok::<(), hallplan::room::MapError>(())
/// ```
///
/// # Complexity
///
/// O(cells).
#[must_use]
pub fn outward(room: &Room, order: Order) -> Vec<&Seat> {
    let found = match &room.geometry {
        Geometry::Grid(grid) => through_cells(room, grid, order),
        Geometry::Placed(_) => placed::outward(room, order),
    };
    found.into_iter().map(|index| &room.seats()[index]).filter(|seat| !seat.is_broken()).collect()
}

fn through_cells(room: &Room, gridded: &GridRoom, order: Order) -> Vec<usize> {
    let grid = &gridded.grid;
    let (mut found, _) = grid.entrances(room.front);
    let mut seen = vec![false; grid.cells.len()];
    for &cell in &found {
        seen[cell] = true;
    }
    let mut visited = 0;
    while let Some(&cell) = found.get(visited) {
        found.extend(grid.steps(cell, order.0).filter(|&next| !std::mem::replace(&mut seen[next], true)));
        visited += 1;
    }
    let by_cell = gridded.seats_by_cell(room.seats());
    found.into_iter().filter_map(|cell| Some(by_cell[cell]? as usize)).collect()
}

#[cfg(test)]
mod tests;
