//! Seating as a 0-1 packing program: so many columns of each kind, of the least cost, with no row over its limit.
//!
//! A *kind* is a set of units that the program does not tell apart, and a *column* is a place for one of them. Most
//! rows are cliques of neighbouring seats. The program is a relaxation: it drops named pairs, and rules between the
//! members of teams. So its bounds are true, and its solutions are seated on a board, which keeps every rule.

mod build;
mod cliques;
mod gradient;
mod kinds;
mod linear;
mod seating;
mod shapes;
mod weighting;

use std::ops::Range;

#[cfg(test)]
pub use cliques::maximal_cliques;
pub use kinds::Detail;
use linear::Linear;

use super::model::{ColumnId, IdVec, KindId, RowId, SeatId, UnitId, ids};

pub struct Program {
    kinds: IdVec<KindId, Kind>,
    /// Those of a kind are next to each other.
    columns: IdVec<ColumnId, Column>,
    limits: IdVec<RowId, u32>,
    /// A column that counts twice in a row has it twice.
    entries: Vec<RowId>,
    seats: Vec<SeatId>,
    /// The rows from this index on only tighten the bound, and no search needs them.
    first_cut: usize,
}

#[derive(Clone)]
struct Kind {
    units: Vec<UnitId>,
    columns: Range<usize>,
}

#[derive(Clone)]
struct Column {
    kind: KindId,
    cost: i64,
    entries: Range<u32>,
    seats: Range<u32>,
    /// The unit that keeps some old seats here.
    stayer: Option<UnitId>,
}

impl Kind {
    fn columns(&self) -> impl ExactSizeIterator<Item = ColumnId> + Clone + use<> {
        ids(self.columns.clone())
    }
}

impl Program {
    #[inline]
    fn rows(&self, column: ColumnId) -> &[RowId] {
        let entries = &self.columns[column].entries;
        &self.entries[entries.start as usize..entries.end as usize]
    }

    /// About the steps of one pass over it.
    pub fn size(&self) -> u64 {
        (self.entries.len() + self.columns.len()) as u64
    }
}
