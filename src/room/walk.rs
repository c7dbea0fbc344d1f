//! Distances: the walk from the doors (Dial's algorithm), and the reach of outlets.

use super::{Cell, Direction, Front, Grid};

pub(super) const NO_WAY: u32 = u32::MAX;

/// A seat this many steps from an outlet has power.
pub(crate) const POWER_REACH: u32 = 3;

/// Climbing out of a chair is dear, so that people keep to the aisles.
const CHAIR_STEP: u32 = 3;

fn step_out_of(cell: Cell) -> u32 {
    if cell == Cell::Chair { CHAIR_STEP } else { 1 }
}

/// Each cell's cheapest way from an entrance.
pub(super) fn walks(grid: &Grid, front: Front) -> Vec<u32> {
    let (entrances, mut walk) = grid.entrances(front);
    let mut walks = vec![NO_WAY; grid.cells.len()];
    for &cell in &entrances {
        walks[cell] = walk;
    }
    // Steps are so short that a ring of buckets does the work of a heap.
    let mut due = [entrances, Vec::new(), Vec::new(), Vec::new()];
    while due.iter().any(|bucket| !bucket.is_empty()) {
        while let Some(cell) = due[0].pop() {
            let step = step_out_of(grid.cells[cell]);
            for next in grid.steps(cell, Direction::ALL) {
                if walks[cell] == walk && walk + step < walks[next] {
                    walks[next] = walk + step;
                    due[step as usize].push(next);
                }
            }
        }
        due.rotate_left(1);
        walk += 1;
    }
    walks
}

/// For each cell, whether an outlet is at most `reach` steps away, not through a wall.
pub(crate) fn near_outlets(grid: &Grid, reach: u32) -> Vec<bool> {
    let mut near: Vec<bool> = grid.cells.iter().map(|&cell| cell == Cell::Outlet).collect();
    let mut edge: Vec<usize> = grid.all(Cell::Outlet).collect();
    for _ in 0..reach {
        let steps = edge.iter().flat_map(|&cell| grid.steps(cell, Direction::ALL));
        edge = steps.filter(|&next| !std::mem::replace(&mut near[next], true)).collect();
        if edge.is_empty() {
            break;
        }
    }
    near
}
