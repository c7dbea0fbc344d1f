//! An event's rooms.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::seat_ranges;
use crate::error::{Code, Error};
use crate::event::{Lookup, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::room::{self, ReadRoom, RoomOptions};
use crate::formats::settings::{RoomSpec, Settings, Text, tags};
use crate::formats::source::IS_IN_BROWSER;
use crate::formats::source::{Files, Source};
use crate::formats::table::TableOptions;
use crate::message::{Key, Message, Owner, message};
use crate::room::{Condition, Seat};
use crate::text::{as_cell, key, number, quoted, tag};

const MAX_ROOMS: usize = 10_000;
/// Of all rooms together.
const MAX_SEATS: u64 = if IS_IN_BROWSER { 200_000 } else { 5_000_000 };
const MAX_CELLS: u64 = 10 * MAX_SEATS;
const MAX_TABLES: u64 = 100_000;

/// A room and what there is to say of it, or why it cannot be read.
pub type RoomReading = Result<(Venue, Remarks), Error>;

/// It stops as soon as the rooms are known to be past a limit.
pub fn read_each(settings: &Settings, files: &dyn Files) -> Result<Vec<RoomReading>, Error> {
    let specs = &settings.spec.rooms;
    if specs.len() > MAX_ROOMS {
        return Err(
            settings.error("", format!("{} rooms are past the limit of {}", number(specs.len()), number(MAX_ROOMS)))
        );
    }
    let require = |amount: u64, most: u64, what: &str| {
        let message = || format!("the rooms together are past the limit of {} {what}", number(most));
        if amount > most { Err(settings.error("", message())) } else { Ok(()) }
    };
    let described = || specs.iter().flat_map(RoomSpec::descriptions).filter(|description| description.flaw().is_none());
    require(described().map(|description| description.tables()).sum(), MAX_TABLES, "tables")?;
    require(described().map(|description| description.seats() as u64).sum(), MAX_SEATS, "seats")?;
    let (seats, cells) = (AtomicU64::new(0), AtomicU64::new(0));
    let add = |total: &AtomicU64, more: usize| total.fetch_add(more as u64, Ordering::Relaxed) + more as u64;
    let counted = |room: usize| {
        let reading = read(settings, files, room);
        if let Ok((Venue { room, .. }, _)) = &reading {
            require(add(&seats, room.seats().len()), MAX_SEATS, "seats")?;
            require(add(&cells, room.as_grid().map_or(0, |own| own.grid.cells.len())), MAX_CELLS, "cells")?;
        }
        Ok(reading)
    };
    (0..specs.len()).into_par_iter().map(counted).collect()
}

pub(super) fn read_all(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<Vec<Venue>, Error> {
    let specs = &settings.spec.rooms;
    if specs.is_empty() {
        return Err(settings
            .error("", message!("the event has no room: add one under {}", Key::Rooms))
            .with_code(Code::Incomplete));
    }
    let (mut venues, mut names) = (Vec::new(), FxHashSet::default());
    for (spec, read) in specs.iter().zip(read_each(settings, files)?) {
        let (venue, said) = read?;
        if !names.insert(key(&venue.name)) {
            return Err(named_twice(settings, spec, &venue));
        }
        remarks.add(said);
        venues.push(venue);
    }
    Ok(venues)
}

pub(super) fn named_twice(settings: &Settings, spec: &RoomSpec, venue: &Venue) -> Error {
    let message = message!("two rooms are called {}: give each a {} of its own", quoted(&venue.name), Key::RoomName);
    settings.error(spec.file.as_deref().unwrap_or(&venue.name), message)
}

/// Each room's name; empty for one that has none in the settings and cannot be read.
pub fn names(settings: &Settings, files: &dyn Files) -> Vec<String> {
    let name = |(room, spec): (usize, &RoomSpec)| {
        spec.name.clone().map(|name| name.0).or_else(|| Some(read_room(settings, files, room).ok()?.name))
    };
    settings.spec.rooms.iter().enumerate().map(|room| name(room).unwrap_or_default()).collect()
}

fn numbered(room: usize) -> String {
    format!("Room {}", room + 1)
}

fn read_room(settings: &Settings, files: &dyn Files, room: usize) -> Result<ReadRoom, Error> {
    let spec = &settings.spec.rooms[room];
    let pitch = spec
        .pitch
        .as_ref()
        .map(|gaps| room::pitch(&gaps.0.join(",")).map_err(|message| settings.error("pitch", message)));
    let options = RoomOptions {
        table: settings.or_default(spec.options()),
        seat_mark: spec.seat_mark.clone().map(|mark| mark.0),
        front: spec.front.unwrap_or_default().0,
        pitch: pitch.transpose()?,
        layout: spec.layout.map(|layout| layout.0),
        scale: spec.scale,
    };
    let name = numbered(room);
    let refusal = |message: Message| {
        Err(settings.room_error(room, message!("{}: {}", Text::of(spec.name.as_ref()).unwrap_or(&name), message)))
    };
    if let Some(map) = &spec.map {
        let source = Source {
            path: format!("the map of {}", quoted(Text::of(spec.name.as_ref()).unwrap_or(&name))).into(),
            bytes: map.clone().into(),
        };
        let options = RoomOptions { table: TableOptions { charset: None, ..options.table }, ..options };
        return if spec.file.is_none() && spec.descriptions().is_empty() {
            room::read(&source, &options)
        } else {
            refusal("a room with a map cannot have a file or a size too".into())
        };
    }
    match (&spec.file, &spec.descriptions()[..]) {
        (Some(file), []) => room::read(&files.read(file)?, &options).map_err(|error| error.of(&Owner::Room(room))),
        (None, [description]) => {
            description.flaw().map_or_else(|| description.room(settings.origin.clone(), &name, &options), refusal)
        }
        (None, []) => refusal(message!(
            "the room needs a {}, or else {}, {}, {} or {}",
            Key::File,
            Key::Tables,
            Key::Size,
            Key::Benches,
            Key::Seats
        )),
        (Some(_), [description, ..]) => refusal(message!(
            "a room with a {} cannot have {} too; to limit its people, use {}",
            Key::File,
            description.key(),
            Key::Max
        )),
        (None, [first, second, ..]) => {
            refusal(message!("a room cannot have both {} and {}", first.key(), second.key()))
        }
    }
}

/// The room as the event uses it.
pub fn read(settings: &Settings, files: &dyn Files, index: usize) -> RoomReading {
    let spec = &settings.spec.rooms[index];
    let ReadRoom { room, origin, name, plain_labels, remarks, .. } = read_room(settings, files, index)?;
    let remarks = remarks.of(&Owner::Room(index));
    if let Some(taken) = room.seats().iter().find(|seat| seat.condition == Condition::Taken) {
        let message =
            "found a taken seat (a to z), expected an empty room: draw it as #, and pin the person in the roster";
        return Err(origin.error_at(taken.line(), taken.column(), message));
    }
    let mut names = Text::of(spec.name.as_ref()).into_iter().chain([&*name]).map(as_cell);
    let name = names.find(|name| !name.is_empty()).unwrap_or_else(|| numbered(index));
    let (building, first_in_building, tags, seat_tags, blocked, taken_sockets, private, is_closed, closures) =
        Default::default();
    let (room, label_aliases) = (room.into(), plain_labels);
    let bare = Venue {
        name,
        building,
        first_in_building,
        room,
        label_aliases,
        tags,
        seat_tags,
        blocked,
        taken_sockets,
        private,
        is_closed,
        closures,
    };
    Ok((with_settings(settings, index, bare)?, remarks))
}

/// With the tags and blocks that the settings give it.
pub(super) fn with_settings(settings: &Settings, index: usize, venue: Venue) -> Result<Venue, Error> {
    let (spec, Venue { name, room, label_aliases, .. }) = (&settings.spec.rooms[index], &venue);
    let labels = || room.seats().iter().map(Seat::label);
    let lookup = std::cell::LazyCell::new(|| Lookup::new(labels()).with_aliases(label_aliases));
    let find = |text: &String| {
        seat_ranges::find(text, room, &lookup).map_err(|cause| settings.error(text, format!("{name} {cause}")))
    };
    let (mut blocked, mut seat_tags) = (Vec::new(), Vec::new());
    for text in &spec.block.0 {
        blocked.extend(find(text)?);
    }
    for (name, text) in spec.seat_tags.iter().flat_map(|(name, texts)| texts.0.iter().map(move |text| (name, text))) {
        seat_tags.extend(find(text)?.into_iter().map(|seat| (seat, tag(name))));
    }
    blocked.extend(seat_tags.iter().filter(|(_, tag)| tag == "broken").map(|&(seat, _)| seat));
    blocked.sort_unstable();
    seat_tags.sort();
    drop(lookup);
    let building = spec.building.as_ref().map(|name| as_cell(&name.0)).filter(|name| !name.is_empty());
    Ok(Venue { building, tags: tags(&spec.tags.0), seat_tags, blocked, private: spec.private, ..venue })
}

/// Tells each room which others share its building.
pub(super) fn find_buildings(rooms: &mut [Venue]) {
    let mut first = FxHashMap::default();
    for (room, venue) in rooms.iter_mut().enumerate() {
        venue.first_in_building = venue.building.as_deref().map(|name| *first.entry(key(name)).or_insert(room));
    }
}
