//! The event's rooms, and rooms drawn in the browser.

use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Body, Shared, answer, settings, uploads};
use crate::error::{Error, Origin};
use crate::event::Venue;
use crate::formats::delimited::Csv;
use crate::formats::event::spec::RoomSpec;
use crate::formats::event::{Remarks, Settings, venues};
use crate::formats::room::{self, ReadRoom, RoomOptions};
use crate::formats::table::{Purpose, Table};
use crate::room::{Cell, Front, MAX_CELLS, Room};
use crate::text::{key, tidy};
use crate::web::refusal::Refusal;
use crate::workspace::survey::Survey;

/// A room as the pages draw it.
pub fn layout(venue: &Venue) -> Value {
    let (room, grid) = (&venue.room, &venue.room.grid);
    let mark = |cell: &Cell| ['.', '*', '@', 'X', '#'][*cell as usize];
    let lines: Vec<String> = grid.cells.chunks(grid.columns).map(|line| line.iter().map(mark).collect()).collect();
    let seats = room.seats().iter().enumerate().map(|(index, seat)| {
        let tags: std::collections::BTreeSet<&str> = venue.tags_of(index).collect();
        let (drawn, usable) = (seat.drawn_tags(), venue.is_usable(index));
        json!({"label": seat.label(), "y": seat.y(), "x": seat.x(), "tags": tags, "drawn": drawn, "usable": usable, "broken": seat.is_broken()})
    });
    let notes: Vec<Value> =
        room.notes.iter().map(|note| json!({"y": note.line, "x": note.column, "text": note.text})).collect();
    json!({"name": venue.name, "front": room.front, "lines": lines, "seats": seats.collect::<Vec<_>>(), "notes": notes})
}

fn counts(room: &Room) -> Value {
    let survey = Survey::of(room);
    json!({"seats": survey.seats, "tags": survey.tags, "capacity": survey.capacity, "atMost": survey.capacity_at_most})
}

fn read(settings: &Settings, spec: &RoomSpec) -> Result<(Venue, Remarks), Error> {
    venues::venue(settings, spec, venues::read_file(settings, spec)?)
}

pub fn names(settings: &Settings) -> Vec<String> {
    let name = |spec: &RoomSpec| {
        spec.name.clone().map(|name| name.0).or_else(|| Some(venues::read_file(settings, spec).ok()?.name))
    };
    settings.spec.rooms.iter().map(|spec| name(spec).unwrap_or_default()).collect()
}

pub async fn list(State(app): Shared) -> Answer {
    answer(move || {
        let settings = settings::current(&app)?;
        let entry = |spec| match read(&settings, spec) {
            Ok((venue, Remarks { warnings, .. })) => {
                json!({"layout": layout(&venue), "counts": counts(&venue.room), "warnings": warnings})
            }
            Err(error) => json!({"error": error.to_string()}),
        };
        Ok(settings.spec.rooms.iter().map(entry).collect())
    })
    .await
}

#[derive(Deserialize)]
pub struct Drawing {
    /// The room as a sheet.
    cells: Vec<Vec<String>>,
    #[serde(default)]
    front: Front,
    #[serde(default)]
    name: String,
    /// The room that it takes the place of, and the version of the settings in which that was counted.
    replaces: Option<usize>,
    version: Option<String>,
}

impl Drawing {
    fn read(&self) -> Result<(ReadRoom, Vec<u8>), Refusal> {
        let (mut csv, width) = (Csv::for_file(), self.cells.iter().map(Vec::len).fold(1, usize::max));
        if width * self.cells.len() > MAX_CELLS {
            return Err(Refusal::bad(format!(
                "The drawing is past the limit of {} cells.",
                crate::text::number(MAX_CELLS)
            )));
        }
        self.cells.iter().for_each(|line| csv.row((0..width).map(|x| line.get(x).map_or("", String::as_str))));
        let (bytes, origin) = (csv.into_bytes(), Origin { file: "the drawing".to_owned(), sheet: None });
        let table = Table::parse(&crate::formats::encoding::decode(&bytes, None, &origin)?, origin, Purpose::Room)?;
        Ok((room::from_table(table, &self.name, &RoomOptions { front: self.front, ..RoomOptions::default() })?, bytes))
    }
}

pub async fn preview(Body(drawing): Body<Drawing>) -> Answer {
    answer(move || drawing.read().map(|(read, _)| counts(&read.room))).await
}

/// A drawing always goes to a new file, so that one which was uploaded or edited by hand is never rewritten.
pub async fn save(State(app): Shared, Body(drawing): Body<Drawing>) -> Answer {
    answer(move || {
        let ((_, bytes), name) = (drawing.read()?, tidy(&drawing.name));
        settings::edit(&app, drawing.version.as_deref(), |settings, editor| {
            let is_taken =
                |(index, other): (usize, &String)| Some(index) != drawing.replaces && key(other) == key(&name);
            if name.is_empty() || names(settings).iter().enumerate().any(is_taken) {
                return Err(Refusal::bad("Give the room a name that no other room has."));
            }
            let file = uploads::save_new(&app.folder, "rooms", &name, "csv", &bytes)?;
            let Some(index) = drawing.replaces.map(|index| index.to_string()) else {
                return Ok(editor.push(&["rooms"], vec![("file", file.into()), ("name", name.into())])?);
            };
            let keys = [("file", Some(file.into())), ("name", Some(name.into())), ("sheet", None), ("seat_mark", None)];
            Ok(keys.into_iter().try_for_each(|(key, value)| editor.set(&["rooms", &index], key, value))?)
        })
    })
    .await
}
