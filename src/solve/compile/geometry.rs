//! A rule's neighbours as a reach, and each room's as a graph.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::event::{Event, Fill, Venue};
use crate::room::{Length, Near, Pattern};
use crate::solve::model::{Closeness, Model, Neighbours, Reach, Ring, Room, Scope};

/// `distances` are the event's.
pub(super) fn reach(near: Near, distances: &[Length]) -> Reach {
    match near {
        Near::Pattern(Pattern::Beside) => Reach::BESIDE,
        Near::Pattern(Pattern::Cross) => Reach::CROSS,
        Near::Pattern(Pattern::Around) => Reach::AROUND,
        Near::Pattern(Pattern::Wide) => Reach::WIDE,
        Near::Table => Reach::TABLE,
        Near::Distance(length) => Reach::of_distance(distances.partition_point(|&other| other < length)),
    }
}

/// The widest pattern that a reach includes.
fn pattern(of: Reach) -> Option<Pattern> {
    Pattern::ALL.into_iter().rfind(|&pattern| of.includes(reach(pattern.into(), &[])))
}

fn ring(narrowest: Pattern) -> Ring {
    match narrowest {
        Pattern::Beside => Ring::Beside,
        Pattern::Cross => Ring::Cross,
        Pattern::Around => Ring::Around,
        Pattern::Wide => Ring::Wide,
    }
}

/// Links each seat as far as any rule or aim looks.
pub(super) fn neighbours(model: &Model, event: &Event, distances: &[Length]) -> Neighbours {
    let of_aims =
        model.soft.iter().map(|constraint| constraint.reach).chain((model.fill == Fill::Spread).then_some(Reach::WIDE));
    let partners = model.named.iter().flat_map(|named| named.required.iter().chain(&*named.wished)).flatten();
    let of_partners = partners.filter_map(|partner| match partner.scope {
        Scope::Within(reach) => Some(reach),
        Scope::Meeting => Some(Reach::AROUND),
        _ => None,
    });
    let least = of_aims.chain(of_partners).collect::<Reach>() | model.hard_reach | Reach::TOUCH;
    let of_room = |(venue, room): (&Venue, &Room)| {
        let (mut id_of, mut neighbours) =
            (vec![None; venue.room.seats().len()], Neighbours::with_capacity(room.seats().len()));
        room.seats().for_each(|seat| id_of[model.seats[seat].place.seat] = Some(seat));
        let link = |(other, closeness): (usize, Closeness)| Some((id_of[other]?, closeness));
        for id in room.seats() {
            let (seat, reach) = (model.seats[id].place.seat, least | model.seats[id].clearance);
            let rings = venue.room.links(seat, pattern(reach).unwrap_or(Pattern::Cross));
            let rings = rings.map(|(other, narrowest)| (other, ring(narrowest)));
            if Reach::WIDE.includes(reach) {
                neighbours
                    .push(id, rings.map(|(other, ring)| (other, Closeness::new(ring, false, None))).filter_map(link));
            } else {
                neighbours.push(id, in_every_way(venue, seat, rings.collect(), reach, distances).filter_map(link));
            }
        }
        neighbours
    };
    Neighbours::concat(event.rooms.par_iter().zip(&*model.rooms).map(of_room).collect())
}

/// The seats in some ring, with those at the table or within the distance that the reach has.
fn in_every_way(
    venue: &Venue,
    seat: usize,
    rings: BTreeMap<usize, Ring>,
    reach: Reach,
    distances: &[Length],
) -> impl Iterator<Item = (usize, Closeness)> {
    let room = &venue.room;
    let mut ways: BTreeMap<usize, (Ring, bool, Option<usize>)> =
        rings.into_iter().map(|(other, ring)| (other, (ring, false, None))).collect();
    for other in reach.includes(Reach::TABLE).then(|| room.near(seat, Near::Table)).into_iter().flatten() {
        ways.entry(other).or_insert((Ring::Beyond, false, None)).1 = true;
    }
    for other in reach.distance().into_iter().flat_map(|longest| room.near(seat, Near::Distance(distances[longest]))) {
        let shortest =
            room.metres(seat, other).and_then(|metres| distances.iter().position(|length| length.exceeds(metres)));
        ways.entry(other).or_insert((Ring::Beyond, false, None)).2 = shortest;
    }
    ways.into_iter()
        .map(|(other, (ring, shares_table, distance))| (other, Closeness::new(ring, shares_table, distance)))
}
