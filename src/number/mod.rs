//! Let's Get Married: cells are numbered outward, breadth first.
//!
//! [`Plane`] numbers the contest's endless plane in closed form, and [`outward`] numbers a room's seats.

mod plane;
mod ring;

pub use plane::Plane;

use crate::room::{Order, Room, Seat};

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
    let (mut found, _) = room.grid.entrances(room.front);
    let mut seen = vec![false; room.grid.cells.len()];
    for &cell in &found {
        seen[cell] = true;
    }
    let mut visited = 0;
    while let Some(&cell) = found.get(visited) {
        found.extend(room.grid.steps(cell, order.0).filter(|&next| !std::mem::replace(&mut seen[next], true)));
        visited += 1;
    }
    let by_cell = room.seats_by_cell();
    let seats = found.into_iter().filter_map(|cell| by_cell[cell]).map(|index| &room.seats()[index as usize]);
    seats.filter(|seat| !seat.is_broken()).collect()
}

#[cfg(test)]
mod tests;
