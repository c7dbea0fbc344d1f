//! A room's tables: the connected components of its chairs.

use rayon::iter::Either;

use super::placed::Row;
use super::{Direction, Furniture, Geometry, Pattern, Room};

#[derive(Clone, Debug)]
pub(crate) struct Components {
    component_of: Vec<u32>,
    /// Each one's seats in turn, and where each one's start.
    seats: Vec<usize>,
    starts: Vec<usize>,
}

impl Components {
    pub(super) fn new<I: Iterator<Item = usize>>(count: usize, touching: impl Fn(usize) -> I) -> Self {
        let (mut component_of, mut seats, mut starts) = (vec![0; count], Vec::with_capacity(count), vec![0]);
        let mut is_seen = vec![false; count];
        for first in 0..count {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (component, mut visited) = (starts.len() - 1, seats.len());
            seats.push(first);
            while let Some(&seat) = seats.get(visited) {
                component_of[seat] = component as u32;
                seats.extend(touching(seat).filter(|&other| !std::mem::replace(&mut is_seen[other], true)));
                visited += 1;
            }
            seats[starts[component]..].sort_unstable();
            starts.push(seats.len());
        }
        Self { component_of, seats, starts }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of a seat's component.
    pub fn of(&self, seat: usize) -> usize {
        self.component_of[seat] as usize
    }

    /// All seats of a seat's component, in order.
    pub fn mates(&self, seat: usize) -> &[usize] {
        &self.seats[self.starts[self.of(seat)]..self.starts[self.of(seat) + 1]]
    }
}

impl Room {
    /// The name that its file gives the table of a seat.
    pub(crate) fn named_table(&self, seat: usize) -> Option<&str> {
        let row = &self.as_placed()?.rows[self.seats[seat].y()];
        row.is_table().then_some(&row.name)
    }

    pub(crate) fn has_named_tables(&self) -> bool {
        self.as_placed().is_some_and(|placed| placed.rows.iter().any(Row::is_table))
    }

    pub(crate) fn is_of_tables(&self) -> bool {
        self.as_placed().is_some_and(|placed| placed.rows.iter().all(Row::is_table))
    }

    /// A table with no name goes by its first and last seats.
    pub(crate) fn table_name(&self, seat: usize) -> String {
        let label = |seat: usize| self.seats[seat].label();
        match (self.named_table(seat), self.tables().mates(seat)) {
            (Some(name), _) => name.to_owned(),
            (None, &[first, .., last]) => format!("{}–{}", label(first), label(last)),
            (None, _) => label(seat).to_owned(),
        }
    }

    /// In a grid, chairs that touch are one table. In a placed room, `cross` neighbours are, but a bench is one of its own. Broken chairs count.
    pub(crate) fn tables(&self) -> &Components {
        self.tables.get_or_init(|| {
            let by_cell = self.as_grid().map(|grid| grid.seats_by_cell(&self.seats)).unwrap_or_default();
            Components::new(self.seats.len(), |seat| match &self.geometry {
                Geometry::Grid(room) => {
                    let cell = room.grid.index(self.seats[seat].y(), self.seats[seat].x());
                    Either::Left(room.grid.steps(cell, Direction::ALL).filter_map(|next| Some(by_cell[next]? as usize)))
                }
                Geometry::Placed(placed) => {
                    let bench = move |seat: usize| {
                        Some(self.seats[seat].y()).filter(|&row| placed.rows[row].furniture == Furniture::Bench)
                    };
                    let touching = placed.links(seat).filter(|link| link.1 <= Pattern::Cross).map(|(other, _)| other);
                    Either::Right(touching.filter(move |&other| bench(other) == bench(seat)))
                }
            })
        })
    }
}
