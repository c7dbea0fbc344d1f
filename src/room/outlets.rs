//! Which outlet each seat draws on.

use rustc_hash::FxHashMap;

use super::walk::POWER_REACH;
use super::{Cell, Direction, Geometry, GridRoom, MarkKind, Point, Room, Seat};

#[derive(Clone, Debug)]
pub(crate) struct Outlet {
    /// In the file's units. A merged cell has several.
    pub points: Vec<Point>,
    /// Its own number, as `outlet:6` gives it.
    pub sockets: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outlets {
    pub list: Vec<Outlet>,
    /// For each seat, the nearest outlet within reach; of several, the first in the file.
    pub of_seat: Vec<Option<usize>>,
}

impl Room {
    pub(crate) fn outlets(&self) -> &Outlets {
        self.outlets.get_or_init(|| {
            let (points, nearest): (Vec<Point>, _) = match &self.geometry {
                Geometry::Grid(room) => {
                    let point = |(line, column)| Point::of_cell(line, column);
                    let points = room.grid.all(Cell::Outlet).map(|cell| point(room.grid.place(cell)));
                    (points.collect(), nearest_in_grid(room, &self.seats))
                }
                Geometry::Placed(placed) => (placed.marks_of(&MarkKind::Outlet).collect(), placed.nearest_outlets()),
            };
            let key = |at: Point| [at.x, at.y].map(f64::to_bits);
            let (mut list, mut known) = (self.described_outlets.clone(), FxHashMap::default());
            for (index, outlet) in list.iter().enumerate() {
                known.extend(outlet.points.iter().map(|&at| (key(at), index)));
            }
            let outlet = |point: usize| {
                *known.entry(key(points[point])).or_insert_with(|| {
                    list.push(Outlet { points: vec![points[point]], sockets: None });
                    list.len() - 1
                })
            };
            let of_point: Vec<usize> = (0..points.len()).map(outlet).collect();
            Outlets { of_seat: nearest.into_iter().map(|point| Some(of_point[point?])).collect(), list }
        })
    }
}

/// A breadth-first search from all outlet cells at once, which are numbered in reading order.
fn nearest_in_grid(GridRoom { grid, .. }: &GridRoom, seats: &[Seat]) -> Vec<Option<usize>> {
    let mut edge: Vec<(usize, usize)> = grid.all(Cell::Outlet).zip(0..).collect();
    let mut nearest = vec![None; grid.cells.len()];
    for _ in 0..=POWER_REACH {
        edge.retain(|&(cell, outlet)| nearest[cell].is_none() && nearest[cell].replace(outlet).is_none());
        let onward =
            |&(cell, outlet): &(usize, usize)| grid.steps(cell, Direction::ALL).map(move |next| (next, outlet));
        edge = edge.iter().flat_map(onward).collect();
    }
    seats.iter().map(|seat| nearest[grid.index(seat.y(), seat.x())]).collect()
}
