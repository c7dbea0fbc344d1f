//! Seats, with their labels, captions and badges.

use maud::{Markup, html};

use super::tracks::{Frame, LINE_HEIGHT, SEAT_TYPE};
use crate::draw::paint::{EDGE, Rgb, WALL};
use crate::draw::scene::Badge;
use crate::draw::typeset::fitted;
use crate::draw::{Chairs, Floor, FloorPlan, Paint, Scene, Spot, turn};

const GAP: usize = 2;

pub(super) fn draw(scene: &Scene, frame: &Frame) -> Markup {
    if let Floor::Placed(plan) = &scene.floor {
        return turned(scene, plan, frame);
    }
    html! {
        @for spot in scene.spots.iter().filter(|spot| frame.shows(spot.y, spot.x)) {
            @let (left, top) = (frame.columns.start(spot.x), frame.lines.start(spot.y));
            (seat(spot, left + GAP, top + GAP, frame.columns.size(spot.x) - 2 * GAP, frame.lines.size(spot.y) - 2 * GAP))
        }
    }
}

/// Each chair where it stands, with a heavier line for its back.
fn turned(scene: &Scene, plan: &FloorPlan, frame: &Frame) -> Markup {
    let (width, height) = (frame.seat.0 - 2 * GAP, frame.seat.1 - 2 * GAP);
    html! {
        @for (spot, pose) in scene.spots.iter().zip(&plan.poses).filter(|(spot, _)| frame.shows(spot.y, spot.x)) {
            @let (at, (degrees, faces_up)) = (frame.at(pose.at), turn(pose));
            g transform={ "translate(" (at.x) " " (at.y) ")rotate(" (degrees) ")translate(-" (width / 2) " -" (height / 2) ")" } {
                (seat(spot, 0, 0, width, height))
                @if plan.is_true && plan.chairs == Chairs::Facing { path d={ "M4 " (if faces_up { height } else { 0 }) "h" (width - 8) } stroke=(WALL) stroke-width="2.4" stroke-linecap="round" {} }
            }
        }
    }
}

fn seat(spot: &Spot, left: usize, top: usize, width: usize, height: usize) -> Markup {
    let ink = spot.paint.colour().ink();
    let first_line = top + height / 2 + 5 - spot.lines().skip(1).count() * LINE_HEIGHT / 2;
    let labels = usize::from(!spot.label.is_empty());
    html! {
        (chair(spot.paint, left, top, width, height))
        @for (index, text) in spot.lines().enumerate() {
            text x=(left + width / 2) y=(first_line + index * LINE_HEIGHT) font-size=(fitted(text.trim_end(), SEAT_TYPE, width as f32 - 3.0))
                font-weight=[(index < labels).then_some(600)] font-style=[(index >= labels + spot.captions.len()).then_some("italic")] fill=(if spot.paint == Paint::Unusable { EDGE } else { ink }) { (text) }
        }
        @for &kind in &spot.badges {
            @let x = if matches!(kind, Badge::Left | Badge::Other) { left + 6 } else { left + width - 6 };
            @let y = if matches!(kind, Badge::Left | Badge::Accessible) { top + 6 } else { top + height - 5 };
            (badge(kind, x, y, ink))
        }
    }
}

pub(super) fn chair(paint: Paint, left: usize, top: usize, width: usize, height: usize) -> Markup {
    html! {
        rect x=(left) y=(top) width=(width) height=(height) rx="5" fill=(paint.colour()) stroke=(EDGE) stroke-width="0.8" {}
        @if paint == Paint::Unusable {
            path d={ "M" (left + 2) " " (top + 2) "l" (width - 4) " " (height - 4) "m0 -" (height - 4) "l-" (width - 4) " " (height - 4) }
                stroke=(EDGE) {}
        }
    }
}

/// Each badge has a shape and a corner of its own.
pub(super) fn badge(kind: Badge, x: usize, y: usize, ink: Rgb) -> Markup {
    let outline = match kind {
        Badge::Left => "m-4 0l7-4v8z",
        Badge::Accessible => "m-3-3h6v6h-6z",
        Badge::Power => "m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0",
        Badge::Other => "m-3.5 0l3.5-3.5 3.5 3.5-3.5 3.5z",
    };
    html! { path d={ "M" (x) " " (y) (outline) } fill=(ink) {} }
}
