//! The event's rooms, and rooms drawn in the browser.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use super::picture::Picture;
use super::state::Visit;
use crate::error::Error;
use crate::event::{Occupant, Venue};
use crate::message::Message;
use crate::room::{Cell, Effort, Front, Geometry, GridRoom, Near, Outlet, Pattern, Room, Seat};
use crate::workspace::setup::{Limits, RoomDrawing, RoomReading};

/// A room as the pages draw it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Layout {
    name: String,
    front: Front,
    /// A character for each cell, as in a map.
    lines: Vec<String>,
    seats: Vec<LayoutSeat>,
    notes: Vec<LayoutNote>,
    /// The outlets that have a number of sockets of their own, each with its cell's text.
    outlets: Vec<LayoutNote>,
    /// Of a placed room. Its lines are then its rows or tables, with a cell for each seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    picture: Option<Picture>,
    /// The usual distance from seat to seat, and from row to row, in the units that a scale is about.
    gaps: [f64; 2],
    /// The same in metres, if the room has a scale.
    metres: Option<[f64; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LayoutSeat {
    label: String,
    y: usize,
    x: usize,
    tags: BTreeSet<String>,
    /// The tags that the room's file gives it.
    drawn: Vec<String>,
    usable: bool,
    broken: bool,
    /// Whether the settings keep it out of use, and the tags that they give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    set: Option<SeatSettings>,
    /// When other sittings that overlap this one have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    held: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatSettings {
    is_blocked: bool,
    tags: Vec<String>,
}

impl SeatSettings {
    /// None if they say nothing of it.
    fn of(venue: &Venue, seat: usize) -> Option<Self> {
        let tags: Vec<String> = venue.own_tags(seat).map(str::to_owned).collect();
        let is_blocked = venue.blocked.binary_search(&seat).is_ok();
        (is_blocked || !tags.is_empty()).then_some(Self { is_blocked, tags })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LayoutNote {
    y: usize,
    x: usize,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    seats: usize,
    tags: BTreeMap<String, usize>,
    /// For each pattern, and for the room's spacing if that is a distance. None is above `most`.
    capacity: BTreeMap<String, usize>,
    at_most: BTreeMap<String, usize>,
    /// The people that the room is to hold.
    most: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum RoomView {
    Read { layout: Box<Layout>, counts: Counts, warnings: Vec<Message> },
    Unreadable { error: Message },
}

impl Layout {
    pub fn with_others(mut self, room: usize, others: &[Occupant]) -> Self {
        for other in others.iter().filter(|other| other.place.room == room) {
            let held = &mut self.seats[other.place.seat].held;
            *held = Some(held.take().map_or(other.hold.to_string(), |earlier| format!("{earlier} and {}", other.hold)));
        }
        self
    }

    pub fn of(venue: &Venue) -> Self {
        let (room, placed, gaps) = (&venue.room, venue.room.as_placed(), venue.room.gaps());
        let seat = |(index, seat): (usize, &Seat)| LayoutSeat {
            label: seat.label().to_owned(),
            y: seat.y(),
            x: placed.map_or(seat.x(), |placed| index - placed.rows[seat.y()].seats.start),
            tags: venue.tags_of(index).map(str::to_owned).collect(),
            drawn: seat.drawn_tags().to_vec(),
            usable: venue.is_usable(index),
            broken: seat.is_broken(),
            set: SeatSettings::of(venue, index),
            held: None,
        };
        let outlet = |outlet: &Outlet| {
            let at = outlet.points.first()?;
            Some(LayoutNote { y: at.y as usize, x: at.x as usize, text: format!("outlet:{}", outlet.sockets?) })
        };
        let notes = room.as_grid().into_iter().flat_map(|grid| &grid.notes);
        Self {
            name: venue.name.clone(),
            front: room.front,
            lines: match &room.geometry {
                Geometry::Grid(grid) => lines(grid),
                Geometry::Placed(placed) => placed.rows.iter().map(|row| "#".repeat(row.seats.len())).collect(),
            },
            seats: room.seats().iter().enumerate().map(seat).collect(),
            notes: notes.map(|note| LayoutNote { y: note.line, x: note.column, text: note.text.clone() }).collect(),
            outlets: room.described_outlets.iter().filter(|_| placed.is_none()).filter_map(outlet).collect(),
            picture: placed.map(Picture::of),
            gaps: [gaps.x, gaps.y],
            metres: room.scale.map(|scale| [gaps.x * scale.across.metres(), gaps.y * scale.down.metres()]),
        }
    }
}

fn lines(GridRoom { grid, .. }: &GridRoom) -> Vec<String> {
    let mark = |cell: &Cell| match cell {
        Cell::Floor => '.',
        Cell::Outlet => '*',
        Cell::Door => '@',
        Cell::Wall => 'X',
        Cell::Chair => '#',
    };
    grid.cells.chunks(grid.columns).map(|line| line.iter().map(mark).collect()).collect()
}

impl Counts {
    fn of(room: &Room, Limits { most, spacing }: Limits) -> Self {
        let (seats, mut tags) = (|| room.seats().iter().filter(|seat| !seat.is_broken()), BTreeMap::new());
        seats().flat_map(Seat::tags).for_each(|tag| *tags.entry(tag.to_owned()).or_default() += 1);
        let distance = spacing.filter(|&near| matches!(near, Near::Distance(_)) && room.can_tell(near).is_ok());
        let nears: Vec<Near> = Pattern::ALL.into_iter().map(Near::from).chain(distance).collect();
        let capped = |people: usize| people.min(most.unwrap_or(people));
        let count = |&near: &Near| {
            let found = room.capacity(near, Effort::Quick);
            ((near.to_string(), capped(found.seats.len())), (near.to_string(), capped(found.at_most)))
        };
        let (capacity, at_most) = nears.par_iter().map(count).unzip();
        Self { seats: seats().count(), tags, capacity, at_most, most }
    }
}

pub fn list(on: &Visit) -> Result<Vec<RoomView>, Error> {
    let settings = on.workspace().settings_or_blank()?;
    let view = |(room, read): (usize, RoomReading)| match read {
        Ok((venue, remarks)) => RoomView::Read {
            layout: Layout::of(&venue).into(),
            counts: Counts::of(&venue.room.without(&venue.blocked), Limits::of(&settings, Some(room))),
            warnings: remarks.warnings,
        },
        Err(error) => RoomView::Unreadable { error: error.into() },
    };
    Ok(on.workspace().rooms(&settings)?.into_iter().enumerate().map(view).collect())
}

pub fn preview(on: &Visit, drawing: &RoomDrawing) -> Result<Counts, Error> {
    let (room, limits) = on.workspace().try_drawing(drawing)?;
    Ok(Counts::of(&room, limits))
}
