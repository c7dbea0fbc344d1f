//! The floor of a placed room: its tables, doors, outlets, walls and notes.

use maud::{Markup, html};

use super::symbols;
use super::tracks::{Frame, LINE_HEIGHT, SEAT_TYPE};
use crate::draw::paint::{EDGE, TABLE, WALL};
use crate::draw::typeset::{text_width, wrap};
use crate::draw::{Chairs, FloorPlan, TableTop};
use crate::room::{Mark, MarkKind, Point};

pub(super) fn floor(plan: &FloorPlan, frame: &Frame) -> Markup {
    let is_shown = |at: Point| frame.shows(at.y.round() as usize, at.x.round() as usize);
    html! {
        // A table can reach out of a part of the room, and is then cut off.
        svg width=(frame.width()) height=(frame.height()) {
            @for top in plan.tables.iter().filter(|top| top.outline.iter().flatten().chain([&top.centre]).any(|&at| is_shown(at))) { (table(top, plan.chairs, frame)) }
        }
        @for each in plan.marks.iter().filter(|mark| is_shown(mark.at)) { (mark(each, plan, frame)) }
    }
}

fn table(top: &TableTop, chairs: Chairs, frame: &Frame) -> Markup {
    let (centre, radius) =
        (frame.at(top.centre), (top.radius * frame.gap() - frame.seat.1 as f64 / 2.0).max(0.0).round());
    let is_flat = top.to_end.is_some_and(|way| way.x > way.y.abs());
    let chair =
        if chairs == Chairs::Facing || (chairs == Chairs::Level && is_flat) { frame.seat.1 } else { frame.seat.0 };
    // Its name runs along a long table, between the chairs.
    let free = top.radius * frame.gap() - chair as f64 / 2.0;
    let width = 1.8 * top.to_end.map_or(free, |way| free.max((way.length() - 0.5) * frame.gap()));
    let turn = top.to_end.map(|way| format!("rotate({:.0} {} {})", way.angle().to_degrees(), centre.x, centre.y));
    let mut lines = wrap(&top.name, SEAT_TYPE, width as f32);
    if (lines.len() * LINE_HEIGHT) as f64 > 1.6 * free {
        lines = vec![top.name.clone()];
    }
    let largest = if lines.len() > 1 { SEAT_TYPE } else { (2.0 * free as f32).clamp(SEAT_TYPE, 18.0) };
    let corner = |&at: &Point| format!("{},{}", frame.at(at).x, frame.at(at).y);
    html! {
        @match &top.outline {
            Some(outline) => polygon points=(outline.iter().map(corner).collect::<Vec<_>>().join(" ")) fill=(TABLE) stroke=(EDGE) {},
            None => circle cx=(centre.x) cy=(centre.y) r=(radius) fill=(TABLE) stroke=(EDGE) {},
        }
        @if width >= 18.0 && free >= 5.0 && !top.name.is_empty() {
            @for (index, line) in lines.iter().enumerate() {
                @let (size, line) = frame.set(line.trim_end(), largest, width as f32);
                @let down = LINE_HEIGHT as f64 * (index as f64 - (lines.len() - 1) as f64 / 2.0);
                text x=(centre.x) y=(centre.y + (down + f64::from(size) / 3.0).round()) transform=[&turn] font-size=(size) font-weight="700" fill=(WALL) { (line) }
            }
        }
    }
}

fn mark(mark: &Mark, plan: &FloorPlan, frame: &Frame) -> Markup {
    const SIZE: f32 = 13.0;
    let Point { x, y } = frame.at(mark.at);
    match &mark.kind {
        MarkKind::Door => symbols::door(x as usize - 19, y as usize - 15, 38, 30),
        MarkKind::Outlet => symbols::outlet(x as usize, y as usize),
        MarkKind::Wall => {
            let side = (plan.cell * frame.gap()).ceil() + 1.0;
            html! { rect x=(x - side / 2.0) y=(y - side / 2.0) width=(side) height=(side) fill=(WALL) shape-rendering="crispEdges" {} }
        }
        MarkKind::Note(text) => {
            let (size, text) = frame.set(text, SIZE, frame.width() as f32 - 8.0);
            let half = f64::from(text_width(&text, size)) / 2.0 + 4.0;
            let x = x.min(frame.width() as f64 - half).max(half).round();
            html! { text x=(x) y=(y + 4.0) font-size=(size) font-style="italic" fill=(WALL) { (text) } }
        }
    }
}
