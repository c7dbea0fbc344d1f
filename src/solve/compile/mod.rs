//! Compiles an event into a model. No search acts on rules or on geometry.

mod costs;
mod even;
mod geometry;
mod named;
mod people;
mod rules;
mod variant;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::model::{
    Groups, Id, IdVec, Model, Neighbours, Outlet, PairConstraint, PartialMap, PersonId, Position, Rank, Reach, Room,
    RoomId, Seat, SeatId, Sockets, TagSetId,
};
use crate::event::{Aim, Event, Fill, Level, Meet, Place, Zone};
use crate::room::Near;
use costs::seat_costs;
pub use even::Quotas;
use geometry::neighbours;
use people::{TagSet, add_people};
use rules::SortedRules;
pub use variant::{Latecomer, Variant};

/// `old` is the seating to repair, if there is one.
pub fn compile(event: &Event, old: Option<&[Option<Place>]>, variant: &Variant) -> Model {
    let distances = event.distances();
    let mut rules = SortedRules::of(event, variant, &distances);
    let seats = event.rooms.iter().filter(|venue| !venue.is_closed).map(|venue| venue.room.seats().len()).sum();
    let people = event.people.len() + variant.latecomers.len();
    let mut model = Model {
        seats: IdVec::with_capacity(seats),
        by_rank: IdVec::with_capacity(seats),
        positions: IdVec::with_capacity(seats),
        neighbours: Neighbours::with_capacity(0),
        rooms: IdVec::new(),
        people: IdVec::with_capacity(people),
        classes: IdVec::new(),
        units: rules.units(people),
        hard_reach: rules.hard.iter().map(|constraint| constraint.reach).collect(),
        hard: std::mem::take(&mut rules.hard),
        soft: std::mem::take(&mut rules.soft),
        named: None,
        sockets: None,
        spare: Vec::new(),
        aims: std::mem::take(&mut rules.aims),
        mixes: std::mem::take(&mut rules.mixes),
        even: match event.fill {
            Fill::Even { least_tables } => Some(Quotas::new(event, least_tables).target()),
            _ => None,
        },
        listed: event.people.len(),
        points: IdVec::new(),
        table_of: IdVec::new(),
        tables: IdVec::new(),
        buildings: IdVec::new(),
        fill: variant.fill.unwrap_or(event.fill),
    };
    let tag_sets = add_seats(&mut model, event, &rules, variant);
    rank_seats(&mut model);
    add_people(&mut model, event, old, variant, &rules, &tag_sets);
    model.named = named::named(&model, &rules, &distances);
    model.neighbours = neighbours(&model, event, &distances);
    model.sockets = rules.counts_sockets.then(|| sockets(&model, event, rules.usual_sockets));
    if !model.aims.is_empty() || model.fill == Fill::Spread {
        // Distances in a last resort are guesses, and must not cap those that are known.
        let scale = |seat: &Seat| if model.rooms[seat.room()].is_last_resort { 1000.0 } else { 1.0 };
        let point = |seat: &Seat| event.rooms[seat.place.room].room.point_in_gaps(seat.place.seat) * scale(seat);
        model.points = model.seats.iter().map(point).collect();
    }
    let has_allies =
        model.hard.iter().filter_map(PairConstraint::rival_groups).any(|groups| groups.sizes.len() < model.units.len());
    if variant.with_tables || model.has_further_aims() || model.named.is_some() || has_allies {
        add_tables(&mut model, event);
    }
    if model.groups(Aim::SameBuilding).is_some() {
        model.buildings = IdVec::like(&model.rooms, Vec::new());
        model.rooms.iter().for_each(|room| model.buildings[room.building].extend(room.seats()));
    }
    if event.fill == Fill::FewestRooms {
        model.aims.push((Aim::FewestRooms, Groups::everyone(people)));
    }
    model
}

fn add_tables(model: &mut Model, event: &Event) {
    let mut known = FxHashMap::default();
    for (seat, place) in model.seats.with_ids().map(|(id, seat)| (id, seat.place)) {
        let table = (place.room, event.rooms[place.room].room.tables().of(place.seat));
        let table = *known.entry(table).or_insert_with(|| model.tables.push(Vec::new()));
        model.tables[table].push(seat);
        model.table_of.push(table);
    }
}

fn sockets(model: &Model, event: &Event, usual: Option<usize>) -> Sockets {
    let (mut outlet_of, mut outlets, mut known) = (PartialMap::empty(&model.seats), IdVec::new(), FxHashMap::default());
    for (seat, &Seat { place, .. }) in model.seats.with_ids() {
        let venue = &event.rooms[place.room];
        if let Some(outlet) = venue.room.outlets().of_seat[place.seat]
            && let Some(sockets) = venue.free_sockets(outlet, usual)
        {
            let id = *known
                .entry((place.room, outlet))
                .or_insert_with(|| outlets.push(Outlet { sockets, seats: Vec::new() }));
            outlets[id].seats.push(seat);
            outlet_of.set(seat, Some(id));
        }
    }
    Sockets { outlet_of, outlets }
}

/// Where the rivals are just the units, their rule is a clearance, which bounds and searches make more use of.
fn clearance_between_units(model: &Model) -> Reach {
    let are_the_units = |groups: &Groups| {
        let is_in_one_group = |unit: &Vec<PersonId>| unit.iter().all(|&member| groups.of(member) == groups.of(unit[0]));
        groups.sizes.len() == model.units.len() && model.units.iter().all(is_in_one_group)
    };
    let between_units = model.hard.iter().filter(|constraint| constraint.rival_groups().is_some_and(are_the_units));
    between_units.map(|constraint| constraint.reach).collect()
}

fn add_seats<'a>(
    model: &mut Model,
    event: &'a Event,
    rules: &SortedRules<'a>,
    variant: &Variant,
) -> IdVec<TagSetId, TagSet<'a>> {
    let own_needs =
        event.people.iter().flat_map(|person| person.requests().needs.iter().chain(&person.requests().avoids));
    let own_needs = own_needs.chain(event.spare().iter().flat_map(|spare| &spare.need)).map(String::as_str);
    let asked: BTreeSet<&str> = own_needs.chain(rules.needs.iter().chain(&rules.reserved).copied()).collect();
    let (clearance, costs) =
        (clearance_between_units(model) | variant.clearance, seat_costs(event, model.fill, variant.shuns_unchecked));
    let last_resorts = event.last_resorts();
    let of_variant = variant.zones.get(&Level::Table).into_iter().flatten().copied();
    let tables: BTreeSet<Zone> =
        event.people.iter().map(|person| person.requests().table).chain(of_variant).flatten().collect();
    let (mut known, mut tag_sets) = (FxHashMap::default(), IdVec::new());
    for (room, venue) in rules.limits.ids().zip(&event.rooms) {
        let (first, is_open) = (model.seats.len(), !variant.closed_rooms.contains(&room));
        let spacing = rules.spacings[room].map(|(_, reach)| reach).unwrap_or_default();
        let kept_room = rules.only.contains_key(&room).then_some(room);
        let building = event.zone(Place { room: room.index(), seat: 0 }, Level::Building);
        let asked_building = variant.zones.contains_key(&Level::Building).then_some(building);
        let mut own = TagSet { tags: Vec::new(), kept_room, table: None, building: asked_building };
        for seat in venue.usable().filter(|_| is_open) {
            let place = Place { room: room.index(), seat };
            own.table =
                (!tables.is_empty()).then(|| event.zone(place, Level::Table)).filter(|own| tables.contains(own));
            own.tags.clear();
            venue.tags_of(seat).filter(|tag| asked.contains(tag)).for_each(|tag| own.tags.push(tag));
            own.tags.sort_unstable();
            let tag_set = known.get(&own).copied();
            model.seats.push(Seat {
                place,
                cost: costs[room.index()][seat],
                rank: Rank::FIRST,
                tag_set: tag_set.unwrap_or_else(|| *known.entry(own.clone()).or_insert(tag_sets.push(own.clone()))),
                spacing,
                clearance: clearance | spacing,
            });
            let at = &venue.room.seats()[seat];
            model.positions.push(Position { across: at.x() as u32, down: at.y() as u32 });
        }
        model.rooms.push(Room {
            seat_range: first..model.seats.len(),
            limit: rules.limits[room],
            spacing_rule: rules.spacings[room].map(|(rule, _)| rule),
            meets_at_tables: Meet::default().within(&venue.room) == Near::Table,
            is_last_resort: last_resorts[room.index()],
            building: RoomId::new(building.0.room),
        });
    }
    tag_sets
}

/// A bucket sort, since costs are few.
fn rank_seats(model: &mut Model) {
    let mut by_cost: BTreeMap<i64, Vec<SeatId>> = BTreeMap::new();
    model.seats.with_ids().for_each(|(id, seat)| by_cost.entry(seat.cost).or_default().push(id));
    for seat in by_cost.into_values().flatten() {
        model.seats[seat].rank = model.by_rank.push(seat);
    }
}
