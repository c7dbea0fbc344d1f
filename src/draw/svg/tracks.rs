//! Where each line and column of a room lies in its picture.

use std::ops::Range;

use crate::draw::typeset::{elided, fitted, text_width};
use crate::draw::{Floor, Scene, Spot};
use crate::room::{Cell, Front, Point};

/// The height of the bar that marks the front.
pub(super) const FRONT_BAR: usize = 26;
const PADDING: usize = 6;
/// The size of the type on a seat.
pub const SEAT_TYPE: f32 = 12.0;
pub(super) const LINE_HEIGHT: usize = 13;

/// A rectangle of a room's lines and columns.
pub type Window = (Range<usize>, Range<usize>);

/// Lines and columns without seats are drawn narrower, which leaves more of the page for labels.
pub struct Frame {
    pub(super) lines: Tracks,
    pub(super) columns: Tracks,
    pub(super) front: Front,
    /// Between the cells and the edge. In a placed room, chairs reach out of their cells.
    padding: usize,
    /// What a part needs beyond that, to hold its tables whole.
    overhang: usize,
    /// The width and height of a seat.
    pub(super) seat: (usize, usize),
    /// Text that would be smaller is cut short instead.
    smallest_type: f32,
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

    fn part(&self, shown: Range<usize>, shift: usize) -> Self {
        let edges = (shown.start..=shown.end)
            .map(|track| self.start(track) - self.start(shown.start) + self.edges[0] + shift)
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
        Self::with_seats(scene, seat, |_| seat)
    }

    /// For paper: each line and column is only as large as its seats' text, and no type is smaller than theirs.
    pub fn snug(scene: &Scene) -> Self {
        Self::with_margins(scene, (9, 11))
    }

    /// The same, with as little as will do round each seat's text.
    pub fn tight(scene: &Scene) -> Self {
        Self::with_margins(scene, (7, 5))
    }

    fn with_margins(scene: &Scene, margins: (usize, usize)) -> Self {
        let size = |spot: &Spot| {
            let lines = || spot.captions.iter().chain(&spot.details).map(|line| text_width(line.trim_end(), SEAT_TYPE));
            let badges = if spot.badges.is_empty() { 0.0 } else { 16.0 };
            let width = lines().fold(1.1 * text_width(&spot.label, SEAT_TYPE) + badges, f32::max);
            (width as usize + margins.0, spot.lines().count().max(1) * LINE_HEIGHT + margins.1)
        };
        let largest =
            scene.spots.iter().map(size).fold((0, 0), |(a, b), (width, height)| (a.max(width), b.max(height)));
        Self { smallest_type: SEAT_TYPE, ..Self::with_seats(scene, largest, size) }
    }

    /// A grid's frame grown towards a width and a height, short of looking like another room.
    pub fn stretched(mut self, scene: &Scene, (width, height): (f32, f32)) -> Self {
        const MOST: f32 = 1.7;
        let spare = [width - self.width() as f32, height - self.height() as f32];
        for (tracks, spare) in [&mut self.columns, &mut self.lines].into_iter().zip(spare) {
            let (first, last) = (tracks.edges[0], tracks.start(usize::MAX));
            let factor = (1.0 + spare / (last - first).max(1) as f32).clamp(1.0, MOST);
            if let Floor::Grid { .. } = scene.floor {
                tracks.edges.iter_mut().for_each(|edge| *edge = first + ((*edge - first) as f32 * factor) as usize);
            }
        }
        self
    }

    /// The size, up to `size`, at which a text fits a width; and as much of it as does.
    pub(super) fn set(&self, text: &str, size: f32, width: f32) -> (f32, String) {
        let size = fitted(text, size, width).max(self.smallest_type);
        (size, elided(text, |text| text_width(text, size) <= width + 0.5))
    }

    /// `seat` is the largest of the sizes.
    fn with_seats(scene: &Scene, seat: (usize, usize), size: impl Fn(&Spot) -> (usize, usize)) -> Self {
        const BARE: usize = 16;
        const FURNISHED: usize = 30;
        let (lines, columns) = scene.size();
        let (heights, widths, padding, overhang) = match &scene.floor {
            Floor::Grid { grid, notes } => {
                let (mut heights, mut widths) = (vec![BARE; lines], vec![BARE; columns]);
                let mut widen = |(y, x): (usize, usize), (width, height): (usize, usize)| {
                    (heights[y], widths[x]) = (heights[y].max(height), widths[x].max(width));
                };
                grid.all(Cell::Door).for_each(|cell| widen(grid.place(cell), (FURNISHED + 8, FURNISHED)));
                grid.all(Cell::Outlet).for_each(|cell| widen(grid.place(cell), (22, 22)));
                for note in notes {
                    widen((note.line, note.column), (FURNISHED, FURNISHED));
                }
                scene.spots.iter().for_each(|spot| widen((spot.y, spot.x), size(spot)));
                (heights, widths, PADDING, 0)
            }
            Floor::Placed(plan) => {
                let gap = plan.gap_for(seat.0 as f64, seat.1 as f64).ceil() as usize;
                let padding = Point::of_cell(seat.0, seat.1).length() as usize / 2 + 2;
                (vec![gap; lines], vec![gap; columns], padding, (plan.overhang() * gap as f64) as usize)
            }
        };
        let top = padding + if scene.front == Front::Top { FRONT_BAR } else { 0 };
        Self {
            lines: Tracks::new(&heights, top),
            columns: Tracks::new(&widths, padding),
            front: scene.front,
            padding,
            overhang,
            seat,
            smallest_type: 0.0,
        }
    }

    /// A height that holds every seat's lines of text.
    pub fn seat_height(scene: &Scene) -> usize {
        let lines = scene.spots.iter().map(|spot| spot.lines().count()).max().unwrap_or(1);
        (lines * LINE_HEIGHT + 10).max(36)
    }

    pub fn part(&self, (lines, columns): Window) -> Self {
        let shift = if lines == self.lines.shown && columns == self.columns.shown { 0 } else { self.overhang };
        let (lines, columns) = (self.lines.part(lines, shift), self.columns.part(columns, shift));
        Self { lines, columns, padding: self.padding + shift, ..*self }
    }

    /// The x and y of a cell's top-left corner.
    pub fn corner(&self, line: usize, column: usize) -> (usize, usize) {
        (self.columns.start(column), self.lines.start(line))
    }

    pub fn width(&self) -> usize {
        self.columns.start(usize::MAX) + self.padding
    }

    pub fn height(&self) -> usize {
        self.lines.start(usize::MAX) + self.padding + if self.front == Front::Top { 0 } else { FRONT_BAR }
    }

    /// What any part adds to the width and the height of its cells.
    pub fn margins(&self) -> (usize, usize) {
        let both_sides = 2 * (self.padding + self.overhang);
        (both_sides, both_sides + FRONT_BAR)
    }

    /// In a placed room, the length of a gap.
    pub(super) fn gap(&self) -> f64 {
        self.columns.size(self.columns.shown.start) as f64
    }

    /// Where a point of a placed room is drawn.
    pub fn at(&self, point: Point) -> Point {
        let (line, column) = (self.lines.shown.start, self.columns.shown.start);
        let from_corner = point - Point::of_cell(line, column) + Point { x: 0.5, y: 0.5 };
        let Point { x, y } =
            Point::of_cell(self.lines.start(line), self.columns.start(column)) + from_corner * self.gap();
        Point { x: x.round(), y: y.round() }
    }

    /// The x and y of a cell's middle.
    pub fn middle(&self, line: usize, column: usize) -> (usize, usize) {
        (self.columns.middle(column), self.lines.middle(line))
    }

    pub fn shows(&self, line: usize, column: usize) -> bool {
        self.lines.shown.contains(&line) && self.columns.shown.contains(&column)
    }
}
