//! The seating plans of pretix, the ticket shop. A `seat_guid` is often repeated, and is not read.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Name, Position, numbers};
use crate::formats::room::naming::add_sections;
use crate::formats::words::{Phrase, WORDS};
use crate::room::{Chair, Chart, Mark, MarkKind, Point, Precision, RowName, is_ring, joined};
use crate::text::tag;

#[derive(Deserialize)]
pub(super) struct Plan {
    zones: Vec<Zone>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Zone {
    name: Name,
    position: Position,
    rows: Vec<Row>,
    areas: Vec<Area>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Row {
    #[serde(rename = "row_number")]
    number: Name,
    position: Position,
    seats: Vec<Seat>,
}

#[derive(Deserialize)]
struct Seat {
    #[serde(default, rename = "seat_number")]
    number: Name,
    #[serde(default)]
    category: Name,
    position: Position,
}

/// A shape on the floor. Only its text is of use.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Area {
    position: Position,
    /// In degrees, clockwise about its position.
    rotation: Option<f64>,
    text: Option<Caption>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Caption {
    text: Name,
    position: Position,
}

pub(super) fn chart(Plan { zones }: Plan) -> Chart {
    let (mut chart, mut zone_of) = (Chart::default(), Vec::new());
    for (section, zone) in zones.iter().enumerate() {
        let (corner, mut tables) = (Point::from(zone.position), FxHashSet::default());
        for (row, name) in zone.rows.iter().zip(numbers(zone.rows.iter().map(|row| &row.number))) {
            let points: Vec<Point> = row.seats.iter().map(|seat| seat.position.into()).collect();
            // Two tables may have one number, and each is still a table of its own.
            let is_table = is_ring(&points, Precision::Exact);
            let is_repeat = is_table && !tables.insert(name.clone());
            let own = RowName {
                section: if is_repeat { zones.len() + chart.chairs.len() } else { section },
                name: name.clone(),
                is_table,
                furniture: None,
            };
            for (seat, number) in row.seats.iter().zip(numbers(row.seats.iter().map(|seat| &seat.number))) {
                let at = corner + row.position.into() + seat.position.into();

                let tags = Some(tag(&seat.category.0)).into_iter().filter(|tag| !tag.is_empty()).collect();
                chart.chairs.push(Chair { tags, ..Chair::new(joined(&name, &number), at, Some(own.clone())) });
                zone_of.push(section);
            }
        }
        chart.marks.extend(zone.areas.iter().filter_map(|area| mark(area, corner)));
    }
    let name = |(zone, number): (&Zone, usize)| {
        if zone.name.0.is_empty() { format!("Zone {number}") } else { zone.name.0.clone() }
    };
    let names: Vec<String> = zones.iter().zip(1..).map(name).collect();
    add_sections(chart.chairs.iter_mut().map(|chair| &mut chair.label).zip(zone_of), &names);
    chart
}

fn mark(area: &Area, corner: Point) -> Option<Mark> {
    let Caption { text: Name(text), position } = area.text.as_ref().filter(|caption| !caption.text.0.is_empty())?;
    let kind = if WORDS.is_door(&Phrase::of(text)) { MarkKind::Door } else { MarkKind::Note(text.clone()) };
    let (offset, (sine, cosine)) = (Point::from(*position), libm::sincos(area.rotation.unwrap_or(0.0).to_radians()));
    Some(Mark { at: corner + area.position.into() + offset * cosine + offset.normal() * sine, kind })
}
