//! A scene in cells of text, where each chair must have one of its own.

use rustc_hash::FxHashSet;

use super::scene::cell_of;
use super::{Floor, FloorPlan, Scene, Spot};
use crate::room::{Cell, Grid, MarkKind, Note, Point};

pub(super) struct Raster<'a> {
    pub grid: Grid,
    pub notes: Vec<Note>,
    /// For each line, its chairs from the left, each after its column.
    pub by_line: Vec<Vec<(usize, &'a Spot)>>,
    /// Whether the room goes on below these lines or right of these columns.
    pub is_cut: bool,
}

type Place = (usize, usize);

impl<'a> Raster<'a> {
    pub fn of(scene: &'a Scene, most_lines: usize, most_columns: usize) -> Self {
        let (grid, notes, places, size) = match &scene.floor {
            Floor::Grid { grid, notes } => {
                (grid.clone(), notes.clone(), scene.spots.iter().map(|spot| (spot.y, spot.x)).collect(), scene.size())
            }
            Floor::Placed(plan) => {
                let unit = unit(plan);
                let (places, corner) = (places(plan, unit), cell(plan.size, unit));
                let size = (corner.0 + 1, places.iter().map(|place| place.1).fold(corner.1, usize::max) + 1);
                let (grid, notes) = floor(plan, unit, Grid::floor(size.0.min(most_lines), size.1.min(most_columns)));
                (grid, notes, places, size)
            }
        };
        let mut by_line = vec![Vec::new(); size.0.min(most_lines)];
        for ((line, column), spot) in places.into_iter().zip(&scene.spots).filter(|((line, _), _)| *line < most_lines) {
            by_line[line].push((column, spot));
        }
        for line in &mut by_line {
            line.sort_by_key(|&(column, _)| column);
        }
        Self { is_cut: size.0 > most_lines || size.1 > grid.columns, grid, notes, by_line }
    }
}

fn cell(at: Point, unit: Point) -> Place {
    ((at.y / unit.y).round() as usize, (at.x / unit.x).round() as usize)
}

/// The largest cell in which few chairs meet, and which keeps a staggered row staggered.
fn unit(plan: &FloorPlan) -> Point {
    let depth = plan.row_distance.min(2.0);
    let sizes = [(1.0, depth), (0.5, depth), (0.5, depth.min(1.0)), (0.5, 0.5)].map(|(x, y)| Point { x, y });
    let suits = |unit: &Point| {
        let cells: FxHashSet<Place> = plan.poses.iter().map(|pose| cell(pose.at, *unit)).collect();
        let error = |along: f64, unit: f64| (along / unit - (along / unit).round()).abs() * unit;
        let first = plan.poses[0].at;
        let off = plan
            .poses
            .iter()
            .filter(|pose| error(pose.at.x - first.x, unit.x) > 0.36 || error(pose.at.y - first.y, unit.y) > 0.5);
        10 * (plan.poses.len() - cells.len() + off.count()) < plan.poses.len()
    };
    sizes.into_iter().find(suits).unwrap_or(sizes[3])
}

/// A chair whose cell is taken has the next that is free.
fn places(plan: &FloorPlan, unit: Point) -> Vec<Place> {
    let mut places: Vec<Place> = plan.poses.iter().map(|pose| cell(pose.at, unit)).collect();
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by(|&a, &b| places[a].0.cmp(&places[b].0).then(plan.poses[a].at.x.total_cmp(&plan.poses[b].at.x)));
    for &[before, chair] in order.array_windows() {
        if places[before].0 == places[chair].0 {
            places[chair].1 = places[chair].1.max(places[before].1 + 1);
        }
    }
    places
}

fn floor(plan: &FloorPlan, unit: Point, mut grid: Grid) -> (Grid, Vec<Note>) {
    let mut notes = Vec::new();
    for mark in &plan.marks {
        let (line, column) = cell(mark.at, unit);
        if let MarkKind::Note(text) = &mark.kind {
            notes.push(Note { line, column, span: 1, text: text.clone() });
        } else if line < grid.lines && column < grid.columns {
            let index = grid.index(line, column);
            grid.cells[index] = if grid.cells[index] == Cell::Door { Cell::Door } else { cell_of(&mark.kind) };
        }
    }
    (grid, notes)
}
