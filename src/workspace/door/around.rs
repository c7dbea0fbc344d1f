//! Who sits or sat near somebody. The check-in log says where people were sent, and the plan stands in for the rest.

use std::f64::consts::FRAC_PI_4;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::draw::{Paint, Scene, svg};
use crate::error::{Code, Error};
use crate::event::{Entry, Finder, Place};
use crate::formats::room::cannot_tell;
use crate::message::{Message, Owner, message};
use crate::proposal::summary::Whereabouts;
use crate::room::{Near, Room};
use crate::text::{called, count};
use crate::workspace::state::{Snapshot, Workspace};

#[derive(Serialize)]
pub struct Around {
    pub person: Sitter,
    /// Clockwise from the front.
    pub neighbours: Vec<Sitter>,
    /// The nearest on the left and on the right, where empty seats keep them from being neighbours.
    pub beyond: Vec<Sitter>,
    /// Whether anybody has checked in.
    #[serde(skip)]
    pub has_log: bool,
    #[serde(skip)]
    pub warnings: Vec<Message>,
    /// The others' seats in the room.
    #[serde(skip)]
    taken: Vec<Place>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sitter {
    pub id: String,
    pub name: String,
    pub room: String,
    pub seat: String,
    /// As the person who is asked about sees it.
    pub direction: Option<&'static str>,
    pub paper: Option<String>,
    pub checked_in_at: Option<String>,
    /// When the log gave them this seat, if they had checked in for another.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub moved_at: Option<String>,
    #[serde(skip)]
    place: Option<Place>,
}

const DIRECTIONS: [&str; 8] =
    ["front", "front-right", "right", "behind-right", "behind", "behind-left", "left", "front-left"];
const SAME_SEAT: &str = "same seat";

fn direction(room: &Room, from: usize, to: usize) -> &'static str {
    let (facing, offset) = (room.facing(from), room.point_in_gaps(to) - room.point_in_gaps(from));
    let clockwise = libm::atan2(facing.x * offset.y - facing.y * offset.x, facing.dot(offset));
    if from == to { SAME_SEAT } else { DIRECTIONS[((clockwise / FRAC_PI_4).round() + 8.0) as usize % 8] }
}

/// The first seat that is taken on either side, up to an aisle or a wall, each with its side.
fn nearest_on_each_side(room: &Room, place: Place, taken: &[Place]) -> FxHashMap<usize, &'static str> {
    let side = |line: Vec<usize>| {
        let (facing, offset) = (room.facing(place.seat), room.point(line[0]) - room.point(place.seat));
        let nearest = line.into_iter().find(|&seat| taken.contains(&Place { seat, ..place }))?;
        Some((nearest, if facing.normal().dot(offset) > 0.0 { "further right" } else { "further left" }))
    };
    room.sideways(place.seat).into_iter().filter_map(side).collect()
}

impl Workspace {
    pub fn around(&self, snapshot: &Snapshot, id: &str, within: Near) -> Result<Around, Error> {
        let (event, mut everyone) = (snapshot.event(), self.sitters(snapshot)?);
        let has_log = everyone.iter().any(|sitter| sitter.checked_in_at.is_some());
        let found = snapshot
            .find(id)
            .or_else(|error| everyone.iter().position(|sitter| sitter.id == id.trim()).ok_or(error))?;
        let person = everyone.remove(found);
        let who = called(&person.name, &person.id);
        let place = person.place.ok_or_else(|| {
            Code::NoSeat.error(match &*person.seat {
                "" => format!("{who} has no seat."),
                seat => format!("{who} had {} {seat}, which the event no longer has.", person.room),
            })
        })?;
        let venue = &event.rooms[place.room];
        if venue.room.is_undrawn() {
            return Err(Error::new(format!("{} is not drawn, so it cannot be told who sits near {who}", venue.name)));
        }
        if let Some(cause) = cannot_tell(&venue.room, within) {
            return Err(Error::new(message!("{}: {}", &venue.name, cause)).of(&Owner::Room(place.room)));
        }
        let mut warnings = Vec::new();
        if let Some(planned) =
            snapshot.find(id).ok().and_then(|own| snapshot.place_of(own)).filter(|&planned| planned != place)
        {
            let (room, seat) = event.labels(Some(planned));
            warnings.push(message!(
                "{who} checked in for {} {}, and the plan now says {room} {seat}",
                &person.room,
                &person.seat
            ));
        }
        if let lost @ 1.. = everyone.iter().filter(|other| other.place.is_none() && !other.seat.is_empty()).count() {
            warnings.push(message!(
                "the event no longer has the seat of {}, who may be missing here",
                count(lost, "person")
            ));
        }
        let near: FxHashSet<usize> = venue.room.near(place.seat, within).chain([place.seat]).collect();
        let came: FxHashSet<_> = everyone
            .iter()
            .chain([&person])
            .filter(|other| other.checked_in_at.is_some())
            .map(|other| other.place)
            .collect();
        // Whoever did not come was not on a seat that somebody else was sent to.
        everyone.retain(|other| other.checked_in_at.is_some() || !came.contains(&other.place));
        let taken: Vec<Place> = everyone
            .iter()
            .filter(|other| !has_log || other.checked_in_at.is_some())
            .filter_map(|other| other.place)
            .filter(|own| own.room == place.room)
            .collect();
        let sides = nearest_on_each_side(&venue.room, place, &taken);
        let with_direction = |other: Sitter| {
            let seat = other.place.filter(|own| own.room == place.room)?.seat;
            let way = near.contains(&seat).then(|| direction(&venue.room, place.seat, seat));
            Some(Sitter { direction: Some(way.or_else(|| sides.get(&seat).copied())?), ..other })
        };
        let mut found: Vec<Sitter> = everyone.into_iter().filter_map(with_direction).collect();
        found.sort_by_key(|other| (DIRECTIONS.iter().position(|&known| Some(known) == other.direction), other.place));
        let (neighbours, beyond) =
            found.into_iter().partition(|other| other.place.is_some_and(|own| near.contains(&own.seat)));
        Ok(Around { person, neighbours, beyond, has_log, warnings, taken })
    }

    /// The roster's people in its order, and then those who came but have since been taken off it.
    fn sitters(&self, snapshot: &Snapshot) -> Result<Vec<Sitter>, Error> {
        let (event, plan, finder) = (snapshot.event(), snapshot.seated()?, Finder::new(&snapshot.event().rooms));
        let mut session = self.session();
        // The moves in the copy of an old log have the time at which it was copied.
        let has_times = session.log(snapshot)?.is_some_and(|log| !log.is_copy);
        let present = session.present(snapshot)?;
        let mut seats: FxHashMap<&str, _> = present.iter().map(|(id, attendee)| (id.as_str(), &attendee.who)).collect();
        let whereabouts = |entry: &Entry| Whereabouts { room: entry.room.to_string(), seat: entry.seat.to_string() };
        let sitter = |id: &str, name: &str, Whereabouts { room, seat }| Sitter {
            id: id.to_owned(),
            name: name.to_owned(),
            place: finder.place(&room, &seat),
            room,
            seat,
            direction: None,
            paper: None,
            checked_in_at: present.get(id).map(|attendee| attendee.since.clone()),
            moved_at: present.get(id).and_then(|attendee| attendee.moved_at.clone()).filter(|_| has_times),
        };
        let mut everyone = Vec::new();
        for (index, person) in event.people.iter().enumerate() {
            let planned = plan.entries[index].as_ref().map(whereabouts).unwrap_or_default();
            // The log has a room's name as it was then.
            let is_renamed = |last: &Whereabouts| finder.room(&last.room).is_none() && last.seat == planned.seat;
            let logged =
                seats.remove(&*person.id).map(whereabouts).filter(|last| !last.seat.is_empty() && !is_renamed(last));
            let own = sitter(&person.id, &person.name, logged.unwrap_or(planned));
            // The plan's paper is that of the plan's seat.
            let dealt = snapshot.paper_of(index).filter(|_| own.place == plan.seating[index]);
            let paper = present
                .get(&person.id)
                .map(|attendee| &*attendee.who.paper)
                .filter(|paper| !paper.is_empty())
                .or(dealt);
            everyone.push(Sitter { paper: paper.map(str::to_owned), ..own });
        }
        let name_of = |id: &str| plan.strangers.iter().find(|entry| entry.id == id).map_or("", |entry| &entry.name);
        let mut leavers: Vec<Sitter> = seats
            .into_iter()
            .map(|(id, last)| {
                sitter(id, if last.name.is_empty() { name_of(id) } else { &last.name }, whereabouts(last))
            })
            .collect();
        leavers.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(everyone.into_iter().chain(leavers).collect())
    }
}

impl Around {
    /// An SVG of the seats around the person.
    pub fn map(&self, snapshot: &Snapshot) -> Option<String> {
        let venue = &snapshot.event().rooms[self.person.place?.room];
        let mut scene = Scene::of_room(&format!("Around {}", called(&self.person.name, &self.person.id)), &venue.room);
        scene.subtitle = format!("{} · {}", snapshot.event().title, venue.name);
        scene.spots.iter_mut().for_each(|spot| spot.badges.clear());
        for place in &self.taken {
            scene.spots[place.seat].details.push("taken".to_owned());
        }
        let mut seats = Vec::new();
        for sitter in self.neighbours.iter().chain(&self.beyond).chain([&self.person]) {
            let (seat, is_absent) = (sitter.place?.seat, self.has_log && sitter.checked_in_at.is_none());
            let spot = &mut scene.spots[seat];
            if spot.captions.is_empty() {
                spot.details.clear();
            }
            spot.captions.extend(
                svg::wrapped(&sitter.name).into_iter().chain((sitter.id != sitter.name).then(|| sitter.id.clone())),
            );
            spot.details.extend(
                sitter
                    .paper
                    .iter()
                    .map(|paper| format!("paper {paper}"))
                    .chain(is_absent.then(|| "not checked in".to_owned())),
            );
            spot.paint = Paint::Shade(if sitter.direction.is_none() { 1.0 } else { 0.0 });
            seats.push(seat);
        }
        Some(svg::excerpt(&scene, &seats))
    }
}
