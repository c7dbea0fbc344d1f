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
    fn new(sizes: &[usize], first: usize) -> Self {
        let ends = sizes.iter().scan(first, |edge, size| {
            *edge += size;
            Some(*edge)
        });
        Self { shown: 0..sizes.len(), edges: std::iter::once(first).chain(ends).collect() }
    }

    fn part(&self, shown: Range<usize>) -> Self {
        let edges = (shown.start..=shown.end)
            .map(|track| self.start(track) - self.start(shown.start) + self.edges[0])
            .collect();
        Self { shown, edges }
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
    /// The frame for the whole scene, with seats of this width and height.
    pub fn new(scene: &Scene, seat: (usize, usize)) -> Self {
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
        let top = PADDING + if scene.front == Front::Top { FRONT_BAR } else { 0 };
        Self { lines: Tracks::new(&heights, top), columns: Tracks::new(&widths, PADDING), front: scene.front }
    }

    /// A height that holds every seat's lines of text.
    pub fn seat_height(scene: &Scene) -> usize {
        let lines = scene.spots.iter().map(|spot| 1 + spot.captions.len() + spot.details.len()).max().unwrap_or(1);
        (lines * super::seats::LINE_HEIGHT + 10).max(36)
    }

    pub fn part(&self, (lines, columns): Window) -> Self {
        Self { lines: self.lines.part(lines), columns: self.columns.part(columns), front: self.front }
    }

    /// The x and y of a cell's top-left corner.
    pub fn corner(&self, line: usize, column: usize) -> (usize, usize) {
        (self.columns.start(column), self.lines.start(line))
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
