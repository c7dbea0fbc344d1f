//! All of a room but its seats: the floor, the front, walls, doors, outlets and notes.

use maud::{Markup, html};

use super::placed;
use super::symbols::{door, outlet};
use super::tracks::{FRONT_BAR, Frame};
use crate::draw::paint::{EDGE, FLOOR, INK, PAPER, WALL};
use crate::draw::typeset::fitted;
use crate::draw::{Floor, Scene};
use crate::room::{Cell, Front, Grid, Note};

pub(super) fn draw(scene: &Scene, frame: &Frame) -> Markup {
    let (width, height) = (frame.width(), frame.height());
    let bar = if frame.front == Front::Top { 0 } else { height - FRONT_BAR };
    let words = match &scene.floor {
        Floor::Placed(plan) if !plan.is_true => "SEAT NUMBERS, NOT A MAP",
        _ if frame.lines.shown.contains(&frame.front.depth(0, scene.size().0)) => "FRONT",
        _ if width < 240 => "TO FRONT",
        _ => "TOWARDS THE FRONT",
    };
    html! {
        rect x="0.5" y="0.5" width=(width - 1) height=(height - 1) rx="4" fill=(FLOOR) stroke=(EDGE) {}
        (cuts(scene, frame))
        rect y=(bar) width=(width) height=(FRONT_BAR) rx="4" fill=(INK) {}
        text x=(width / 2) y=(bar + 18) font-size="13" font-weight="700" letter-spacing="3" fill=(PAPER) { (words) }
        @match &scene.floor {
            Floor::Grid { grid, notes } => (cells(grid, notes, frame)),
            Floor::Placed(plan) => (placed::floor(plan, frame)),
        }
    }
}

/// The sides on which the room goes on beyond a part are dashed.
fn cuts(scene: &Scene, frame: &Frame) -> Markup {
    let ((lines, columns), (width, height)) = (scene.size(), (frame.width(), frame.height()));
    let sides = [
        (frame.columns.shown.start > 0, format!("M1 0v{height}")),
        (frame.columns.shown.end < columns, format!("M{} 0v{height}", width - 1)),
        (frame.lines.shown.start > 0, format!("M0 1h{width}")),
        (frame.lines.shown.end < lines, format!("M0 {}h{width}", height - 1)),
    ];
    html! { @for (_, side) in sides.iter().filter(|(is_cut, _)| *is_cut) {
        path d=(side) stroke=(PAPER) stroke-width="3" {}
        path d=(side) stroke=(INK) stroke-width="2" stroke-dasharray="6 10" {}
    } }
}

fn cells(grid: &Grid, notes: &[Note], frame: &Frame) -> Markup {
    let has_note: rustc_hash::FxHashSet<_> = notes.iter().map(|note| (note.line, note.column)).collect();
    html! {
        @for y in frame.lines.shown.clone() { (fixtures(grid, frame, y)) }
        @for note in notes.iter().filter(|note| frame.shows(note.line, note.column)) {
            (draw_note(note, frame, |x| {
                grid.cells[grid.index(note.line, x)] == Cell::Floor && !has_note.contains(&(note.line, x))
            }))
        }
    }
}

/// A line's walls, doors and outlets. Walls and doors that touch are drawn as one.
fn fixtures(grid: &Grid, frame: &Frame, line: usize) -> Markup {
    let cells = &grid.cells[grid.index(line, 0)..][frame.columns.shown.clone()];
    let runs = cells.chunk_by(|a, b| a == b && *a != Cell::Outlet).scan(frame.columns.shown.start, |end, run| {
        *end += run.len();
        Some((run[0], frame.columns.start(*end - run.len()), frame.columns.start(*end)))
    });
    let (top, height) = (frame.lines.start(line), frame.lines.size(line));
    html! {
        @for (cell, left, right) in runs {
            @match cell {
                Cell::Wall => rect x=(left) y=(top) width=(right - left) height=(height) fill=(WALL) shape-rendering="crispEdges" {},
                Cell::Door => (door(left, top, right - left, height)),
                Cell::Outlet => (outlet(left.midpoint(right), top + height / 2)),
                Cell::Floor | Cell::Chair => {}
            }
        }
    }
}

/// As in a spreadsheet, a note that is too long for its cell runs on over the free cells to its right.
fn draw_note(note: &Note, frame: &Frame, is_free: impl Fn(usize) -> bool) -> Markup {
    const SIZE: f32 = 13.0;
    let columns = &frame.columns;
    let (mut first, mut end) = (note.column, note.column + note.span);
    let room = |first, end| (columns.start(end) - columns.start(first)) as f32 - 4.0;
    while fitted(&note.text, SIZE, room(first, end)) < SIZE && end < columns.shown.end && is_free(end) {
        end += 1;
    }
    if end >= columns.shown.end {
        while fitted(&note.text, SIZE, room(first, end)) < SIZE && first > columns.shown.start && is_free(first - 1) {
            first -= 1;
        }
    }
    let (size, text) = frame.set(&note.text, SIZE, room(first, end));
    html! {
        text x=(columns.start(first).midpoint(columns.start(end))) y=(frame.lines.middle(note.line) + 4)
            font-size=(size) font-style="italic" fill=(WALL) { (text) }
    }
}
