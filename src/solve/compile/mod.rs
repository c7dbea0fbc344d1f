//! Compiles an event into a model. Nothing else in the planner acts on rules or on geometry.

mod costs;
mod geometry;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::model::{
    Class, ClassId, Groups, Id, IdVec, Model, Neighbours, PairConstraint, Person, PersonId, Position, Rank, Reach,
    Relation, Room, RoomId, Seat, SeatId, TagSetId, UnitId,
};
use crate::event::{self, Effect, Event, Fill, Grouping, Pairs, Place, Rule, RuleId};
use crate::room::Length;
use costs::seat_costs;
pub use geometry::pattern;
use geometry::{neighbours, reach};

/// How a model departs from its event, mostly by taking an aim as a rule.
#[derive(Clone, Default)]
pub struct Variant {
    /// What is to be avoided is forbidden.
    pub no_clashes: bool,
    /// Different units keep this far apart.
    pub clearance: Reach,
    pub closed_rooms: Vec<RoomId>,
    /// In place of the event's.
    pub fill: Option<Fill>,
}

/// An event's rules, sorted by what they compile to.
struct SortedRules<'a> {
    spacings: IdVec<RoomId, Option<(RuleId, Reach)>>,
    limits: IdVec<RoomId, Option<usize>>,
    teams: Option<&'a Grouping>,
    hard: Vec<PairConstraint>,
    soft: Vec<PairConstraint>,
    needs: Vec<&'a str>,
    reserved: Vec<&'a str>,
}

type TagSets<'a> = IdVec<TagSetId, Vec<&'a str>>;

/// `old` is the seating to repair, if there is one.
pub fn compile(event: &Event, old: Option<&[Option<Place>]>, variant: &Variant) -> Model {
    let distances = event.distances();
    let mut rules = SortedRules::of(event, variant, &distances);
    let mut model = Model {
        seats: IdVec::new(),
        by_rank: IdVec::new(),
        positions: IdVec::new(),
        neighbours: Neighbours::new(),
        rooms: IdVec::new(),
        people: IdVec::new(),
        classes: IdVec::new(),
        units: units(event.people.len(), rules.teams),
        hard_reach: rules.hard.iter().map(|constraint| constraint.reach).collect(),
        hard: std::mem::take(&mut rules.hard),
        soft: std::mem::take(&mut rules.soft),
        fill: variant.fill.unwrap_or(event.fill),
    };
    let tag_sets = add_seats(&mut model, event, &rules, variant);
    rank_seats(&mut model);
    model.neighbours = neighbours(&model, event, &distances);
    add_people(&mut model, event, old, &rules, &tag_sets);
    model
}

impl<'a> SortedRules<'a> {
    fn of(event: &'a Event, variant: &Variant, distances: &[Length]) -> Self {
        let mut sorted = Self {
            spacings: event.rooms.iter().map(|_| None).collect(),
            limits: event.rooms.iter().map(|_| None).collect(),
            teams: None,
            hard: Vec::new(),
            soft: Vec::new(),
            needs: Vec::new(),
            reserved: Vec::new(),
        };
        for (rule, id) in event.rules.iter().zip((0..).map(RuleId)) {
            match rule {
                Rule::Spacing { room, within } => {
                    sorted.spacings[RoomId::new(*room)] = Some((id, reach(*within, distances)));
                }
                Rule::Limit { room, most } => sorted.limits[RoomId::new(*room)] = Some(*most),
                Rule::Together(teams) => sorted.teams = Some(teams),
                Rule::Pair(pair) => {
                    let constraint = PairConstraint {
                        rule: id,
                        relation: relation(&pair.who),
                        reach: reach(pair.within, distances),
                    };
                    match pair.effect {
                        Effect::Avoid if !variant.no_clashes => sorted.soft.push(constraint),
                        Effect::Avoid | Effect::Forbid => sorted.hard.push(constraint),
                    }
                }
                Rule::Need(tag) => sorted.needs.push(tag),
                Rule::Reserve(tag) => sorted.reserved.push(tag),
            }
        }
        sorted
    }
}

fn relation(pairs: &Pairs) -> Relation {
    let groups = |grouping: &Grouping| Groups::new(grouping.group_of.clone(), grouping.values.len());
    match pairs {
        Pairs::Same(grouping) => Relation::SameGroup(groups(grouping)),
        Pairs::Different(grouping) => Relation::DifferentGroups(groups(grouping)),
    }
}

fn units(people: usize, teams: Option<&Grouping>) -> IdVec<UnitId, Vec<PersonId>> {
    match teams {
        Some(teams) => teams.members().iter().map(|team| team.iter().copied().map(PersonId::new).collect()).collect(),
        None => (0..people).map(|person| vec![PersonId::new(person)]).collect(),
    }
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

fn add_seats<'a>(model: &mut Model, event: &'a Event, rules: &SortedRules<'a>, variant: &Variant) -> TagSets<'a> {
    let own_needs = event.people.iter().flat_map(|person| &person.needs).map(String::as_str);
    let asked: BTreeSet<&str> = own_needs.chain(rules.needs.iter().chain(&rules.reserved).copied()).collect();
    let (clearance, costs) = (clearance_between_units(model) | variant.clearance, seat_costs(event, model.fill));
    let (mut known, mut tag_sets) = (FxHashMap::default(), IdVec::new());
    for (room, venue) in rules.limits.ids().zip(&event.rooms) {
        let (first, is_open) = (model.seats.len(), !variant.closed_rooms.contains(&room));
        let spacing = rules.spacings[room].map(|(_, reach)| reach).unwrap_or_default();
        for seat in venue.usable().filter(|_| is_open) {
            let mut tags: Vec<&str> = venue.tags_of(seat).filter(|tag| asked.contains(tag)).collect();
            tags.sort_unstable();
            model.seats.push(Seat {
                place: Place { room: room.index(), seat },
                cost: costs[room.index()][seat],
                rank: Rank::FIRST,
                tag_set: *known.entry(tags).or_insert_with_key(|tags| tag_sets.push(tags.clone())),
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
        });
    }
    tag_sets
}

fn rank_seats(model: &mut Model) {
    let mut seats: Vec<SeatId> = model.seats.ids().collect();
    seats.sort_by_key(|&seat| model.seats[seat].cost);
    for seat in seats {
        model.seats[seat].rank = model.by_rank.push(seat);
    }
}

fn add_people(
    model: &mut Model,
    event: &Event,
    old: Option<&[Option<Place>]>,
    rules: &SortedRules,
    tag_sets: &TagSets,
) {
    let mut unit_of = vec![UnitId::new(0); event.people.len()];
    for (unit, members) in model.units.with_ids() {
        for member in members {
            unit_of[member.index()] = unit;
        }
    }
    let mut known: FxHashMap<_, ClassId> = FxHashMap::default();
    for ((index, person), unit) in event.people.iter().enumerate().zip(unit_of) {
        let class = *known.entry((&person.needs, person.room, person.seat)).or_insert_with(|| {
            let class = class_of(model, person, rules, tag_sets);
            model.classes.push(class)
        });
        let old_seat = old.and_then(|old| model.find(old[index]?));
        let id = model.people.push(Person {
            class,
            unit,
            old_seat,
            has_needs: !person.needs.is_empty() || person.seat.is_some(),
        });
        model.classes[class].people.push(id);
    }
}

fn class_of(model: &Model, person: &event::Person, rules: &SortedRules, tag_sets: &TagSets) -> Class {
    let needs: Vec<&str> = person.needs.iter().map(String::as_str).chain(rules.needs.iter().copied()).collect();
    let suits = |tags: &Vec<&str>| {
        needs.iter().all(|need| tags.contains(need))
            && rules.reserved.iter().all(|tag| !tags.contains(tag) || needs.contains(tag))
    };
    let suits: IdVec<TagSetId, bool> = tag_sets.iter().map(suits).collect();
    let (room, pin) =
        (person.room.map(RoomId::new), person.room.zip(person.seat).map(|(room, seat)| Place { room, seat }));
    let mut seats: Vec<SeatId> = match (pin, room) {
        _ if !suits.contains(&true) => Vec::new(),
        (Some(place), _) => model.find(place).into_iter().collect(),
        (None, Some(room)) => model.rooms[room].seats().collect(),
        (None, None) => model.by_rank.to_vec(),
    };
    seats.retain(|&seat| suits[model.seats[seat].tag_set]);
    seats.sort_by_key(|&seat| model.seats[seat].rank);
    seats.shrink_to_fit();
    Class { people: Vec::new(), room, pin, suits, seats }
}
