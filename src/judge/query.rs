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
    pub fn answer(self, from: Cell, line: Line) -> usize {
        match self.id {
            Some(id) => print_id(id, line),
            None => print_step(from, self.cell, line),
        }
    }
}

#[inline(always)]
pub(super) fn print_id(id: u64, mut line: Line) -> usize {
    line.unsigned(id);
    line.put(b'\n'.into(), 1);
    line.length
}

#[inline(always)]
pub(super) fn print_step(from: Cell, to: Cell, mut line: Line) -> usize {
    line.signed(to.0 - from.0);
    line.put(b' '.into(), 1);
    line.signed(to.1 - from.1);
    line.put(b'\n'.into(), 1);
    line.length
}
