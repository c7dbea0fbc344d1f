//! Where each line and column of a room lies in its picture.

use std::ops::Range;

use super::Window;
use crate::draw::Scene;
use crate::room::{Cell, Front};

/// The height of the bar that marks the front.
pub(super) const FRONT_BAR: usize = 26;
const PADDING: usize = 6;

/// Lines and columns without seats are drawn narrower, which leaves more of the page for labels.
pub struct Frame {
    pub(super) lines: Tracks,
    pub(super) columns: Tracks,
    pub(super) front: Front,
}

pub(super) struct Tracks {
    pub shown: Range<usize>,
    edges: Vec<usize>,
}

impl Tracks {
    fn new(shown: Range<usize>, sizes: &[usize], first: usize) -> Self {
        let ends = sizes[shown.clone()].iter().scan(first, |edge, size| {
            *edge += size;
            Some(*edge)
        });
        Self { shown, edges: std::iter::once(first).chain(ends).collect() }
    }

    pub fn start(&self, track: usize) -> usize {
        self.edges[track.clamp(self.shown.start, self.shown.end) - self.shown.start]
    }

    pub fn size(&self, track: usize) -> usize {
        self.start(track + 1) - self.start(track)
    }

    pub fn middle(&self, track: usize) -> usize {
        self.start(track) + self.size(track) / 2
    }
}

impl Frame {
    /// The frame for a window of the scene, or all of it, with seats of this width and height.
    pub fn new(scene: &Scene, window: Option<Window>, seat: (usize, usize)) -> Self {
        const BARE: usize = 16;
        const FURNISHED: usize = 30;
        let grid = &scene.grid;
        let (mut heights, mut widths) = (vec![BARE; grid.lines], vec![BARE; grid.columns]);
        let mut widen = |(y, x): (usize, usize), (width, height): (usize, usize)| {
            (heights[y], widths[x]) = (heights[y].max(height), widths[x].max(width));
        };
        grid.all(Cell::Door).for_each(|cell| widen(grid.place(cell), (FURNISHED + 8, FURNISHED)));
        grid.all(Cell::Outlet).for_each(|cell| widen(grid.place(cell), (22, 22)));
        scene.notes.iter().for_each(|note| widen((note.line, note.column), (FURNISHED, FURNISHED)));
        scene.spots.iter().for_each(|spot| widen((spot.y, spot.x), seat));
        let (lines, columns) = window.unwrap_or((0..grid.lines, 0..grid.columns));
        let top = PADDING + if scene.front == Front::Top { FRONT_BAR } else { 0 };
        Self {
            lines: Tracks::new(lines, &heights, top),
            columns: Tracks::new(columns, &widths, PADDING),
            front: scene.front,
        }
    }

    pub fn width(&self) -> usize {
        self.columns.start(usize::MAX) + PADDING
    }

    pub fn height(&self) -> usize {
        self.lines.start(usize::MAX) + PADDING + if self.front == Front::Top { 0 } else { FRONT_BAR }
    }

    /// The x and y of a cell's middle.
    pub fn middle(&self, line: usize, column: usize) -> (usize, usize) {
        (self.columns.middle(column), self.lines.middle(line))
    }

    pub fn shows(&self, line: usize, column: usize) -> bool {
        self.lines.shown.contains(&line) && self.columns.shown.contains(&column)
    }
}
