//! What tells one print pack from another, and whether the one in the folder is out of date.

use std::cell::LazyCell;

use rayon::prelude::*;
use serde::Serialize;

use crate::draw::pages::{MARK, PAGES, left_out};
use crate::error::Error;
use crate::event::{Exam, Person, Plan, Public};
use crate::formats::plan;
use crate::formats::source::Files;
use crate::message::Audience;
use crate::room::{Geometry, Room};
use crate::text::digest;
use crate::workspace::state::schedule::{Choice, Sitting};
use crate::workspace::state::{Folder, Snapshot, Workspace};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PackState {
    None,
    Current,
    OutOfDate,
}

pub struct PackStates {
    /// Of the pack in the event's or the sitting's own folder.
    pub own: PackState,
    /// Of the pack for all the sittings together, as far as it is about this one.
    pub week: PackState,
}

/// Six characters, none of which is easily taken for another.
pub fn of_bytes(bytes: &[u8]) -> String {
    const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let hash = digest(bytes);
    (0..6).map(|place| char::from(SYMBOLS[((hash ^ hash >> 32) >> (5 * place)) as usize % 32])).collect()
}

/// A digest of all that a map shows of a room.
fn drawing(room: &Room) -> u64 {
    let floor = match &room.geometry {
        Geometry::Grid(own) => format!("{:?}", (own.grid.columns, &own.grid.cells, &own.notes)),
        Geometry::Placed(own) => format!("{:?}", (&own.poses, &own.marks)),
    };
    let seats = room.seats().iter().map(|seat| (seat.label(), seat.is_usable(), seat.tags().collect::<Vec<_>>()));
    digest(format!("{:?}", (room.front, floor, seats.collect::<Vec<_>>())).as_bytes())
}

impl Snapshot {
    /// It changes whenever anybody's seat or paper does, or what the public may see of them.
    pub fn fingerprint(&self) -> Result<String, Error> {
        let event = self.event();
        let mut plain = Plan::of(event, self.plan()?.seating.clone());
        for (person, entry) in plain.entries.iter_mut().flatten().enumerate() {
            entry.paper = self.paper_of(person).unwrap_or_default().into();
        }
        let mut bytes = plan::to_bytes(&plain);
        bytes.extend(event.rooms.iter().filter(|venue| venue.private).flat_map(|venue| venue.name.bytes().chain([0])));
        bytes.extend((event.public != Public::Name).then_some(event.public as u8));
        Ok(of_bytes(&bytes))
    }

    /// A digest of all else that a pack shows. A new note puts the pack out of date, but not the cards on the desks.
    pub(super) fn contents(&self) -> Result<String, Error> {
        self.contents_with(&self.fingerprint()?)
    }

    pub(super) fn contents_with(&self, fingerprint: &str) -> Result<String, Error> {
        let event = self.event();
        let printing = &event.printing;
        let columns: Vec<usize> = (event.shown_groupings().iter().map(|grouping| grouping.column))
            .chain(printing.show.iter().chain(printing.count.iter().flatten()).copied())
            .chain(printing.merge.iter().copied())
            .chain(event.order().map(|order| order.by).filter(|&by| !event.is_hidden(by)))
            .collect();
        let fields = |person: &Person| {
            columns.iter().map(|&column| digest(person.fields[column].as_bytes())).collect::<Vec<_>>()
        };
        let people = event.people.iter().map(|person| {
            (person.shown_needs().collect::<Vec<_>>(), &person.requests().notes, &person.family_first, fields(person))
        });
        let rooms = event
            .rooms
            .iter()
            .map(|venue| (&venue.name, &venue.blocked, &venue.tags, &venue.seat_tags, drawing(&venue.room)));
        let titles: Vec<&String> = columns.iter().map(|&column| &event.columns[column]).collect();
        let chosen = (&printing.show, &printing.count, titles);
        let all = (fingerprint, &event.title, chosen, people.collect::<Vec<_>>(), rooms.collect::<Vec<_>>());
        let mut bytes = serde_json::to_vec(&all).map_err(Error::new)?;
        bytes.extend(
            self.plan()?
                .exceptions(event)
                .into_iter()
                .flat_map(|own| Audience::Terminal.words(own.breach.message).into_bytes()),
        );
        let (path, rounds) = (event.order().map(|order| order.path), self.reading.settings.spec.rules.rounds);
        bytes.extend(format!("{:?}", (left_out(&PAGES, event), path, rounds)).bytes());
        let exams = event.people.iter().flat_map(Person::exams);
        for Exam { course, times } in exams {
            bytes.extend(course.bytes());
            let moments = times.iter().flat_map(|times| [times.usual.start, times.usual.end, times.own.end]);
            bytes.extend(moments.flat_map(|moment| [moment.hour() as u8, moment.minute() as u8]));
        }
        bytes.extend(event.slot.iter().flat_map(|slot| slot.day.bytes().chain([u8::from(slot.is_dated)])));
        bytes.extend(event.staffing.iter().flat_map(|staffing| format!("{staffing:?}").into_bytes()));
        for venue in &event.rooms {
            bytes.extend(venue.closures.iter().flat_map(|_| venue.name.bytes()));
            bytes.extend(venue.building.iter().flat_map(|building| building.bytes().chain(venue.name.bytes())));
        }
        Ok(format!("{:016x}", digest(&bytes)))
    }
}

impl Workspace {
    /// Of the pack in its folder, which for a week with no sitting chosen is that of all the sittings together.
    pub fn is_pack_current(&self) -> Result<bool, Error> {
        let chosen = self.sitting_name();
        let is_current = |Sitting { name, workspace, snapshot }: &Sitting| {
            let Ok(snapshot) = snapshot else { return false };
            let packs = workspace.pack_states(snapshot);
            PackState::Current == if name.is_some() && chosen.is_none() { packs.week } else { packs.own }
        };
        Ok(self.schedule(chosen.map_or(Choice::All, Choice::Named), None)?.sittings.par_iter().all(is_current))
    }

    pub fn pack_states(&self, snapshot: &Snapshot) -> PackStates {
        let contents = LazyCell::new(|| snapshot.contents().ok());
        let state_in = |folder: &Folder| {
            let index = folder.store.own_text(&folder.pack_path().join("index.html"));
            let Some(index) = index.filter(|page| page.contains(MARK) && self.folder.has_own_plan()) else {
                return PackState::None;
            };
            if !contents.as_ref().is_some_and(|digest| index.contains(digest)) {
                PackState::OutOfDate
            } else if folder.store.exists(&folder.pack_path().join("find.html")) {
                PackState::Current
            } else {
                // An event that was opened from a copy has only the record of its pack.
                PackState::None
            }
        };
        let week = self.folder.sitting().map_or(PackState::None, |_| state_in(&self.folder.of_sitting(None)));
        PackStates { own: state_in(&self.folder), week }
    }
}
