//! The cells of a room.

use super::{Direction, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Floor,
    Outlet,
    Door,
    Wall,
    Chair,
}

/// Which line of the file is the front of the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "planner", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(all(test, feature = "planner"), derive(ts_rs::TS))]
#[cfg_attr(feature = "planner", serde(rename_all = "lowercase"))]
pub(crate) enum Front {
    #[default]
    Top,
    Bottom,
}

impl Front {
    /// The way that somebody looks who faces the front.
    pub fn direction(self) -> Point {
        Point { x: 0.0, y: if self == Self::Top { -1.0 } else { 1.0 } }
    }

    /// How many lines lie between this one and the front. It is its own inverse.
    pub fn depth(self, line: usize, lines: usize) -> usize {
        match self {
            Self::Top => line,
            Self::Bottom => lines - 1 - line,
        }
    }
}

/// Cells in reading order. Lines and columns count from 0.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub lines: usize,
    pub columns: usize,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn floor(lines: usize, columns: usize) -> Self {
        Self { lines, columns, cells: vec![Cell::Floor; lines * columns] }
    }

    pub fn index(&self, line: usize, column: usize) -> usize {
        line * self.columns + column
    }

    /// The line and column of an index.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn all(&self, kind: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == kind)
    }

    /// The cells one step away that are not walls, in the order given.
    pub fn steps(&self, cell: usize, directions: [Direction; 4]) -> impl Iterator<Item = usize> {
        let (line, column) = self.place(cell);
        directions.into_iter().filter_map(move |direction| {
            let (down, right) = direction.offset();
            let line = line.checked_add_signed(down).filter(|&line| line < self.lines)?;
            let column = column.checked_add_signed(right).filter(|&column| column < self.columns)?;
            Some(self.index(line, column)).filter(|&next| self.cells[next] != Cell::Wall)
        })
    }

    /// Where people come in, and their walk there: the doors, or with none the front line.
    pub fn entrances(&self, front: Front) -> (Vec<usize>, u32) {
        let doors: Vec<usize> = self.all(Cell::Door).collect();
        if !doors.is_empty() {
            return (doors, 0);
        }
        let first = self.index(front.depth(0, self.lines), 0);
        ((first..first + self.columns).filter(|&cell| self.cells[cell] != Cell::Wall).collect(), 1)
    }
}
