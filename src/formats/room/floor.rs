//! A placed room as the floor plan editor has it: pieces of furniture, each with its seats. It is saved as a seat list.

use serde::{Deserialize, Serialize};

use super::list::FURNITURE;
use crate::error::Error;
use crate::formats::table::Csv;
use crate::room::{Mark, MarkKind, Point, Precision, Room, Row};
use crate::text::quoted;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Floor {
    pieces: Vec<FloorPiece>,
    marks: Vec<FloorMark>,
    /// Whether lengths are in metres. If not, they only look it, and the room has no scale.
    is_measured: bool,
    /// Whether it was drawn in cells, so that a seat list has neither its walls nor its rounding.
    #[serde(default)]
    is_of_cells: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FloorPiece {
    #[cfg_attr(test, ts(type = "\"row\" | \"bench\" | \"desk\" | \"round table\" | \"long table\""))]
    furniture: String,
    name: String,
    section: usize,
    seats: Vec<FloorSeat>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FloorSeat {
    label: String,
    x: f64,
    y: f64,
    /// In degrees clockwise from the top.
    facing: f64,
    /// With `broken`, if it is.
    tags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FloorMark {
    /// `door`, `note`, `outlet`, or such as `outlet:6`.
    kind: String,
    text: String,
    x: f64,
    y: f64,
}

impl Floor {
    /// None for a grid, or for a room that is only a number of seats.
    pub fn of(room: &Room) -> Option<Self> {
        /// In metres.
        const USUAL_GAP: f64 = 0.6;
        let placed = room.as_placed().filter(|_| !room.is_undrawn())?;
        let unit = room.scale.map_or([USUAL_GAP / placed.gap; 2], |scale| [scale.across.metres(), scale.down.metres()]);
        let in_metres = |at: Point| (at.x * unit[0], at.y * unit[1]);
        let seat = |index: usize| {
            let (seat, pose) = (&room.seats()[index], placed.poses[index]);
            let tags = seat.drawn_tags().iter().cloned().chain(seat.is_broken().then(|| "broken".to_owned()));
            let (x, y) = in_metres(pose.at);
            FloorSeat { label: seat.label().to_owned(), x, y, facing: pose.facing.bearing(), tags: tags.collect() }
        };
        let piece = |row: &Row| FloorPiece {
            furniture: word_for(row).to_owned(),
            name: row.name.clone(),
            section: row.section,
            seats: row.seats.clone().map(seat).collect(),
        };
        let mark = |Mark { at, kind }: &Mark| {
            let sockets = || room.described_outlets.iter().find(|outlet| outlet.points.contains(at))?.sockets;
            let (kind, text) = match kind {
                MarkKind::Door => ("door".to_owned(), ""),
                MarkKind::Outlet => (sockets().map_or("outlet".to_owned(), |own| format!("outlet:{own}")), ""),
                MarkKind::Note(text) => ("note".to_owned(), text.as_str()),
                MarkKind::Wall => return None,
            };
            let (x, y) = in_metres(*at);
            Some(FloorMark { kind, text: text.to_owned(), x, y })
        };
        Some(Self {
            pieces: placed.rows.iter().map(piece).collect(),
            marks: placed.marks.iter().filter_map(mark).collect(),
            is_measured: room.scale.is_some(),
            is_of_cells: placed.precision == Precision::Cells,
        })
    }

    /// Two pieces of one name would be read as one.
    fn require_names(&self) -> Result<(), Error> {
        let mut names = rustc_hash::FxHashSet::default();
        let is_faulty = |piece: &&FloorPiece| {
            piece.name.trim().is_empty() || !names.insert((piece.section, crate::text::key(&piece.name)))
        };
        self.pieces.iter().find(is_faulty).map_or(Ok(()), |piece| {
            Err(Error::new(format!("Give the {} {} a name of its own.", piece.furniture, quoted(&piece.name))))
        })
    }

    /// Positions are counted from the top left, since a spreadsheet takes a minus sign for a formula.
    pub(super) fn seat_list(&self) -> Result<Vec<u8>, Error> {
        self.require_names()?;
        let seats = || self.pieces.iter().flat_map(|piece| piece.seats.iter().map(move |seat| (piece, seat)));
        let points = seats().map(|(_, seat)| (seat.x, seat.y)).chain(self.marks.iter().map(|mark| (mark.x, mark.y)));
        let (corner, _) = Point::bounds(points.map(|(x, y)| Point { x, y }));
        let short = |number: f64| ((number * 1e4).round().abs() / 1e4).to_string();
        let (mut csv, [x, y]) = (Csv::for_file(), if self.is_measured { ["x (m)", "y (m)"] } else { ["x", "y"] });
        csv.row(["kind", "label", x, y, "furniture", "section", "table", "row", "facing", "tags"]);
        for (piece, seat) in seats() {
            let [table, row] = if piece.furniture.ends_with("table") { [&*piece.name, ""] } else { ["", &*piece.name] };
            let [x, y, facing] = [seat.x - corner.x, seat.y - corner.y, seat.facing.rem_euclid(360.0)].map(short);
            let (section, tags) = ((piece.section + 1).to_string(), seat.tags.join(", "));
            csv.row(["seat", &seat.label, &x, &y, &piece.furniture, &section, table, row, &facing, &tags]);
        }
        for mark in &self.marks {
            let [x, y] = [mark.x - corner.x, mark.y - corner.y].map(short);
            csv.row([&*mark.kind, &mark.text, &x, &y, "", "", "", "", "", ""]);
        }
        Ok(csv.into_bytes())
    }
}

fn word_for(row: &Row) -> &'static str {
    if row.is_desk() {
        return "desk";
    }
    FURNITURE.into_iter().find(|&(_, furniture)| furniture == row.furniture).map_or("row", |(word, _)| word)
}
