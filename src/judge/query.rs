//! A query of Let's Get Married, and its answer.

use super::digits::Line;
use crate::number::Plane;
use crate::room::Order;

pub(super) const PLANE: Plane = Plane::new(Order::CLOCKWISE);

pub(super) type Cell = (i64, i64);

#[derive(Clone, Copy)]
pub(super) struct Query {
    pub cell: Cell,
    /// The answer, if the query gave the cell.
    pub id: Option<u64>,
}

impl Query {
    /// Prints the answer, and returns its length.
    pub fn answer(self, from: Cell, mut line: Line) -> usize {
        if let Some(id) = self.id {
            line.unsigned(id);
        } else {
            line.signed(self.cell.0 - from.0);
            line.put(b' '.into(), 1);
            line.signed(self.cell.1 - from.1);
        }
        line.put(b'\n'.into(), 1);
        line.length
    }
}
