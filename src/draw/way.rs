//! The way to a seat as somebody walks it: over the floor and along the seat's own row, never across a row.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::room::{Cell, Direction, Grid};

/// Shortest paths from the doors, by Dijkstra's algorithm.
pub struct Ways<'a> {
    grid: &'a Grid,
    /// The cell before each that can be reached; a door's is itself.
    before: Vec<Option<usize>>,
}

impl<'a> Ways<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        /// In steps. Squeezing past a chair is worth a detour, and a turn only breaks ties.
        const PAST_CHAIR: usize = 4;
        const TURNS_A_STEP: usize = 8;
        let mut before = vec![None; grid.cells.len()];
        let mut queue: BinaryHeap<_> = grid.all(Cell::Door).map(|door| Reverse((0, door, door))).collect();
        while let Some(Reverse((cost, cell, from))) = queue.pop() {
            if before[cell].is_some() {
                continue;
            }
            before[cell] = Some(from);
            for next in grid.steps(cell, Direction::ALL).filter(|&next| before[next].is_none()) {
                let steps = match (grid.cells[cell], grid.cells[next]) {
                    (Cell::Chair, Cell::Chair) if next.abs_diff(cell) == 1 => PAST_CHAIR,
                    (Cell::Chair, _) | (_, Cell::Wall) => continue,
                    _ => 1,
                };
                let turns = next.wrapping_sub(cell) != cell.wrapping_sub(from);
                queue.push(Reverse((cost + steps * TURNS_A_STEP + usize::from(turns), next, cell)));
            }
        }
        Self { grid, before }
    }

    /// The lines and columns of its corners, from the door on. Where the drawing shows no way, it is the seat alone.
    pub fn to(&self, line: usize, column: usize) -> Vec<(usize, usize)> {
        let (mut way, mut heading) = (vec![self.grid.index(line, column)], None);
        while let Some((cell, from)) =
            way.last().and_then(|&cell| Some((cell, self.before[cell].filter(|&from| from != cell)?)))
        {
            if heading.replace(from.wrapping_sub(cell)) == heading {
                way.pop();
            }
            way.push(from);
        }
        way.into_iter().rev().map(|cell| self.grid.place(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::room::Map;

    #[test]
    fn the_way_goes_round_rows_or_is_not_drawn() {
        let way = |map: &str, line, column| Ways::new(&Map::parse(map, 100).unwrap().grid()).to(line, column);
        assert_eq!(way("@.......\n#######.\n........\n#######.\n", 3, 0), [(0, 0), (0, 7), (2, 7), (2, 0), (3, 0)]);
        assert_eq!(way("@..\n###\n###\n", 2, 1), [(2, 1)]);
    }
}
