//! Where things stand in a placed room, for a page that draws it. Lengths are in chairs, which are square.

use serde::Serialize;

use crate::draw::{FloorPlan, TableTop, turn};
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
    /// Of a table that is not round: its corners, in hundredths of a square of that size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    outline: Option<Vec<[f64; 2]>>,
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
            outline: None,
        };
        let table = |top: &TableTop| {
            let Some(outline) = &top.outline else {
                let size = 2.0 * top.radius * gap - SPACE;
                return (size > 0.4).then(|| thing("tabletop", top.centre, size, &top.name));
            };
            let side = 2.0 * outline.iter().map(|at| at.distance(top.centre)).fold(0.0, f64::max);
            let corner =
                |&at: &Point| [at.x - top.centre.x, at.y - top.centre.y].map(|way| short(50.0 + 100.0 * way / side));
            Some(PictureThing {
                outline: Some(outline.iter().map(corner).collect()),
                ..thing("tabletop", top.centre, side * gap, &top.name)
            })
        };
        let tables = plan.tables.iter().filter_map(table);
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
