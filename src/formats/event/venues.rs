//! An event's rooms.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::remarks::Remarks;
use super::settings::Settings;
use super::spec::RoomSpec;
use super::tables::advise_encoding;
use super::value::Text;
use super::value::tags;
use crate::error::{Code, Error};
use crate::event::{Lookup, Venue};
use crate::formats::room::{self, ReadRoom, RoomOptions};
use crate::formats::source::Files;
use crate::room::{Condition, Seat};
use crate::text::{key, number, quoted, suggestion, tag, tidy};

const MAX_ROOMS: usize = 10_000;

pub(super) fn read_all(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<Vec<Venue>, Error> {
    let specs = &settings.spec.rooms;
    if specs.is_empty() {
        return Err(settings
            .error("", "the event has no room: add [[rooms]] with its file")
            .with_code(Code::Incomplete));
    }
    if specs.len() > MAX_ROOMS {
        return Err(
            settings.error("", format!("{} rooms are past the limit of {}", number(specs.len()), number(MAX_ROOMS)))
        );
    }
    let read: Vec<_> = specs.par_iter().map(|spec| read(settings, files, spec)).collect();
    let (mut venues, mut names) = (Vec::new(), FxHashSet::default());
    for (spec, read) in specs.iter().zip(read) {
        let (venue, said) = read?;
        if !names.insert(key(&venue.name)) {
            return Err(settings.error(
                &spec.file,
                format!("two rooms are called {}: give each a `name` of its own", quoted(&venue.name)),
            ));
        }
        remarks.add(said);
        venues.push(venue);
    }
    Ok(venues)
}

/// Each room's name; empty for one that has none in the settings and cannot be read.
pub fn names(settings: &Settings, files: &dyn Files) -> Vec<String> {
    let name = |spec: &RoomSpec| {
        spec.name.clone().map(|name| name.0).or_else(|| Some(read_file(settings, files, spec).ok()?.name))
    };
    settings.spec.rooms.iter().map(|spec| name(spec).unwrap_or_default()).collect()
}

fn read_file(settings: &Settings, files: &dyn Files, spec: &RoomSpec) -> Result<ReadRoom, Error> {
    let pitch = spec
        .pitch
        .as_ref()
        .map(|gaps| room::pitch(&gaps.0.join(",")).map_err(|message| settings.error("pitch", message)));
    let options = RoomOptions {
        table: settings.or_default(spec.options()),
        seat_mark: spec.seat_mark.clone().map(|mark| mark.0),
        front: spec.front.unwrap_or_default().0,
        pitch: pitch.transpose()?,
    };
    room::read(&files.read(&spec.file)?, &options).map_err(|error| advise_encoding(error, &spec.file))
}

/// The room as the event uses it, and what there is to say of it.
pub fn read(settings: &Settings, files: &dyn Files, spec: &RoomSpec) -> Result<(Venue, Remarks), Error> {
    let read = read_file(settings, files, spec)?;
    let remarks = Remarks { notes: read.notes().into_iter().collect(), warnings: read.warnings };
    let ReadRoom { room, origin, name, plain_labels, .. } = read;
    if let Some(taken) = room.seats().iter().find(|seat| seat.condition == Condition::Taken) {
        let message =
            "found a taken seat (a to z), expected an empty room: draw it as #, and pin the person in the roster";
        return Err(origin.error_at(taken.line(), taken.column(), message));
    }
    let name = tidy(
        Text::of(spec.name.as_ref())
            .filter(|name| !name.is_empty())
            .unwrap_or(&name)
            .replace(char::is_control, " ")
            .as_str(),
    );
    let labels = || room.seats().iter().map(Seat::label);
    let lookup = std::cell::LazyCell::new(|| Lookup::new(labels()).with_aliases(&plain_labels));
    let find = |label: &String| {
        lookup.find(label).ok_or_else(|| {
            settings.error(label, format!("{name} has no seat {}; {}", quoted(label), suggestion(label, labels())))
        })
    };
    let mut blocked = spec.block.0.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let tagged =
        spec.seat_tags.iter().flat_map(|(name, labels)| labels.0.iter().map(|label| Ok((find(label)?, tag(name)))));
    let mut seat_tags = tagged.collect::<Result<Vec<_>, Error>>()?;
    blocked.extend(seat_tags.iter().filter(|(_, tag)| tag == "broken").map(|&(seat, _)| seat));
    blocked.sort_unstable();
    seat_tags.sort();
    drop(lookup);
    Ok((
        Venue {
            name,
            room,
            label_aliases: plain_labels,
            tags: tags(&spec.tags.0),
            seat_tags,
            blocked,
            private: spec.private,
        },
        remarks,
    ))
}
