//! The taken seats of a room, and which of them should have different papers.

use crate::room::{Pattern, Room};

/// The worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clash {
    Cross,
    /// The next person along a row, however far.
    Next,
    Diagonal,
}

impl Clash {
    pub const ALL: [Self; 3] = [Self::Cross, Self::Next, Self::Diagonal];
}

/// Its vertices are in the order of seats.
pub struct Graph {
    pub edges: Vec<Vec<(usize, Clash)>>,
    pub rows: Vec<std::ops::Range<usize>>,
    /// How many gaps each vertex is from the left.
    pub columns: Vec<usize>,
}

impl Graph {
    /// The seats must be in order.
    pub fn new(room: &Room, seats: Vec<usize>) -> Self {
        let line = |vertex: usize| seats.get(vertex).map(|&seat| room.seats()[seat].y());
        let of_vertex = |vertex: usize| {
            let near = room.links(seats[vertex], Pattern::Around).filter_map(|(other, pattern)| {
                let clash = if pattern <= Pattern::Cross { Clash::Cross } else { Clash::Diagonal };
                Some((seats.binary_search(&other).ok()?, clash))
            });
            let along = [vertex.wrapping_sub(1), vertex + 1].into_iter().filter(|&other| line(other) == line(vertex));
            let mut edges: Vec<(usize, Clash)> = near.chain(along.map(|other| (other, Clash::Next))).collect();
            edges.sort_unstable();
            edges.dedup_by_key(|&mut (other, _)| other);
            edges
        };
        let mut rows: Vec<std::ops::Range<usize>> = Vec::new();
        for vertex in 0..seats.len() {
            match rows.last_mut().filter(|row| line(row.start) == line(vertex)) {
                Some(row) => row.end += 1,
                None => rows.push(vertex..vertex + 1),
            }
        }
        let pitch = room.as_grid().map_or(1, |grid| grid.pitch.columns);
        let (edges, columns) = ((0..seats.len()).map(of_vertex).collect(), seats.into_iter());
        Self { edges, rows, columns: columns.map(|seat| room.seats()[seat].x() / pitch).collect() }
    }
}
