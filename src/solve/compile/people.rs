//! People, in classes by what they ask of a seat.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::rules::SortedRules;
use super::variant::Variant;
use crate::event::{Event, Level, POWER, Place, Zone};
use crate::solve::model::{Class, ClassId, Id, IdVec, Model, Person, RoomId, SeatId, Spare, TagSetId, UnitId};

/// Sums of worths must not overflow.
const MOST_WORTH: i64 = 1 << 36;

/// All that anybody asks about a seat, but for pins.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct TagSet<'a> {
    pub tags: Vec<&'a str>,
    /// Its room, if that is only for some people.
    pub kept_room: Option<RoomId>,
    /// Its table and its building, if somebody must keep to them.
    pub table: Option<Zone>,
    pub building: Option<Zone>,
}

#[derive(Default, PartialEq, Eq, Hash)]
struct Demands<'a> {
    needs: &'a [String],
    avoids: &'a [String],
    /// Of the rooms that are only for some people.
    admitted_to: Vec<RoomId>,
    room: Option<RoomId>,
    pin: Option<Place>,
    table: Option<Zone>,
    building: Option<Zone>,
}

pub(super) fn add_people(
    model: &mut Model,
    event: &Event,
    old: Option<&[Option<Place>]>,
    variant: &Variant,
    rules: &SortedRules,
    tag_sets: &IdVec<TagSetId, TagSet>,
) {
    let mut unit_of = vec![UnitId::new(0); event.people.len() + variant.latecomers.len()];
    for (unit, members) in model.units.with_ids() {
        for member in members {
            unit_of[member.index()] = unit;
        }
    }
    let latecomer = |kind: usize, pin: Option<Place>| Demands {
        needs: event.spare()[kind].need.as_slice(),
        room: pin.map(|pin| RoomId::new(pin.room)),
        pin,
        ..Demands::default()
    };
    let own = (0..event.people.len()).map(|person| demands(event, person, variant, rules));
    let everyone = own.chain(variant.latecomers.iter().map(|late| latecomer(late.kind, late.seat)));
    let mut known: FxHashMap<Demands, ClassId> = FxHashMap::default();
    for ((index, demands), unit) in everyone.enumerate().zip(unit_of) {
        let has_needs = !demands.needs.is_empty() || !demands.avoids.is_empty() || demands.pin.is_some();
        let class = *known.entry(demands).or_insert_with_key(|demands| {
            let class = class_of(model, demands, rules, tag_sets);
            model.classes.push(class)
        });
        let old_seat = old.and_then(|old| model.find(old[index]?));
        let id = model.people.push(Person { class, unit, old_seat, has_needs });
        model.classes[class].people.push(id);
    }
    let kinds = event.spare().iter().enumerate().filter(|_| variant.latecomers.is_empty());
    model.spare = kinds
        .map(|(kind, spare)| Spare {
            class: class_of(model, &latecomer(kind, None), rules, tag_sets),
            people: spare.people,
            has_need: spare.need.is_some(),
            worth: 0,
        })
        .collect();
    let (mut kinds, mut worth) = ((0..model.spare.len()).collect::<Vec<_>>(), 1_i64);
    kinds.sort_by_key(|&kind| (model.spare[kind].has_need, Reverse(model.spare[kind].class.seats.len())));
    for kind in kinds {
        model.spare[kind].worth = worth;
        worth = worth.saturating_mul(model.spare[kind].people as i64 + 1).min(MOST_WORTH);
    }
    #[expect(clippy::iter_over_hash_type, reason = "no class bears on another")]
    for (demands, class) in known {
        let is_own = |&kind: &usize| event.spare()[kind].need.as_ref().is_none_or(|need| demands.needs.contains(need));
        model.classes[class].spare_kind =
            (0..model.spare.len()).filter(is_own).max_by_key(|&kind| model.spare[kind].worth);
    }
}

fn demands<'a>(event: &'a Event, index: usize, variant: &Variant, rules: &SortedRules) -> Demands<'a> {
    let own = event.people[index].requests();
    let own_pin = own.room.zip(own.seat).map(|(room, seat)| Place { room, seat });
    let pin = own_pin.or_else(|| variant.seats.as_ref()?[index]);
    let table = own.table.or_else(|| variant.zone(index, Level::Table));
    let zone = table.or_else(|| variant.zone(index, Level::Room));
    let room = pin.map(|pin| pin.room).or(own.room).or(zone.map(|zone| zone.0.room)).map(RoomId::new);
    let admitting = rules.only.iter().filter(|(_, rules)| rules.iter().all(|only| only.admits(index)));
    Demands {
        needs: &own.needs,
        avoids: &own.avoids,
        admitted_to: admitting.map(|(&room, _)| room).collect(),
        room,
        pin,
        table,
        building: variant.zone(index, Level::Building),
    }
}

fn class_of(model: &Model, demands: &Demands, rules: &SortedRules, tag_sets: &IdVec<TagSetId, TagSet>) -> Class {
    let &Demands { room, pin, .. } = demands;
    let needs: Vec<&str> = demands.needs.iter().map(String::as_str).chain(rules.needs.iter().copied()).collect();
    let suits = |TagSet { tags, kept_room, table, building }: &TagSet| {
        demands.table.is_none_or(|own| Some(own) == *table)
            && demands.building.is_none_or(|own| Some(own) == *building)
            && needs.iter().all(|need| tags.contains(need))
            && !demands.avoids.iter().any(|tag| tags.contains(&tag.as_str()))
            && rules.reserved.iter().all(|tag| !tags.contains(tag) || needs.contains(tag))
            && kept_room.is_none_or(|room| demands.admitted_to.contains(&room))
    };
    let suits: IdVec<TagSetId, bool> = tag_sets.iter().map(suits).collect();
    let mut seats: Vec<SeatId> = match (pin, room) {
        _ if !suits.contains(&true) => Vec::new(),
        (Some(place), _) => model.find(place).into_iter().collect(),
        (None, Some(room)) => {
            let mut seats: Vec<SeatId> = model.rooms[room].seats().collect();
            seats.sort_by_key(|&seat| model.seats[seat].rank);
            seats
        }
        (None, None) => model.by_rank.to_vec(),
    };
    if suits.contains(&false) {
        seats.retain(|&seat| suits[model.seats[seat].tag_set]);
    }
    seats.shrink_to_fit();
    Class { people: Vec::new(), room, pin, needs_power: needs.contains(&POWER), spare_kind: None, suits, seats }
}
