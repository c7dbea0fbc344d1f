//! Where things stand in a placed room, for a page that draws it. Lengths are in chairs, which are square.

use serde::Serialize;

use crate::draw::{FloorPlan, turn};
use crate::room::{MarkKind, Placed, Point};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    width: f64,
    height: f64,
    /// Unless the room is known only by its capacity.
    is_true: bool,
    /// One for each seat.
    chairs: Vec<PictureChair>,
    things: Vec<PictureThing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PictureChair {
    x: f64,
    y: f64,
    degrees: f64,
    faces_up: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PictureThing {
    #[cfg_attr(test, ts(type = "\"door\" | \"outlet\" | \"wall\" | \"note\" | \"tabletop\""))]
    kind: &'static str,
    x: f64,
    y: f64,
    size: f64,
    text: String,
}

impl Picture {
    pub fn of(placed: &Placed) -> Self {
        const SPACE: f64 = 1.08;
        const MARGIN: f64 = 0.85;
        let plan = FloorPlan::of(placed);
        let (gap, short) = (plan.gap_for(SPACE, SPACE), |length: f64| (length * 100.0).round() / 100.0);
        let at = |point: Point| (short(point.x * gap + MARGIN), short(point.y * gap + MARGIN));
        let chair = |pose| {
            let ((degrees, faces_up), (x, y)) = (turn(pose), at(pose.at));
            PictureChair { x, y, degrees, faces_up }
        };
        let thing = |kind, point: Point, size: f64, text: &str| PictureThing {
            kind,
            x: at(point).0,
            y: at(point).1,
            size: short(size),
            text: text.to_owned(),
        };
        let tables = plan.tables.iter().filter(|top| top.radius * gap > 0.75);
        let tables = tables.map(|top| thing("tabletop", top.centre, 2.0 * top.radius * gap - SPACE, &top.name));
        let marks = plan.marks.iter().map(|mark| match &mark.kind {
            MarkKind::Door => thing("door", mark.at, 0.9, "Door"),
            MarkKind::Outlet => thing("outlet", mark.at, 0.6, "ϟ"),
            MarkKind::Wall => thing("wall", mark.at, plan.cell * gap, ""),
            MarkKind::Note(text) => thing("note", mark.at, 1.0, text),
        });
        let (width, height) = at(plan.size + Point { x: MARGIN, y: MARGIN } * (1.0 / gap));
        let chairs = plan.poses.iter().map(chair).collect();
        Self { width, height, is_true: plan.is_true, chairs, things: tables.chain(marks).collect() }
    }
}
