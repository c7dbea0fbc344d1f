//! Groups that are too large to keep apart, and teams that are too large to sit together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{at_most_in_all, demands, names, seats_of};
use crate::solve::model::{Model, TOUCH, pattern, reach};
use crate::text::{count, list, number};

pub(super) fn too_large_to_part(model: &Model) -> Vec<String> {
    let (event, everywhere) = (model.event, seats_of(&model.classes));
    let hardened = event.rules.prefer_apart.iter().filter(|_| model.variant.no_clashes);
    let (mut reasons, mut known) = (Vec::new(), FxHashMap::default());
    for rule in event.rules.apart.iter().chain(hardened) {
        // The size of each group, as a whole and within each class.
        let mut sizes: BTreeMap<(u32, Option<u32>), usize> = BTreeMap::new();
        for (person, &group) in model.people.iter().zip(rule.by.group_of.iter()) {
            let choosy = model.classes[person.class as usize].seats.len() < everywhere.len();
            for class in [None].into_iter().chain(choosy.then_some(Some(person.class))) {
                *sizes.entry((group, class)).or_default() += 1;
            }
        }
        let mut named = BTreeSet::new();
        for ((group, class), size) in sizes.into_iter().filter(|&(_, size)| size > 1) {
            let class_of = |class: u32| &model.classes[class as usize];
            let mut fit = |reach| {
                *known.entry((class, reach)).or_insert_with(|| {
                    let seats = class.map_or(everywhere.clone(), |class| seats_of([class_of(class)]));
                    at_most_in_all(model, &seats, |spacing| spacing.max(reach))
                })
            };
            let own = reach(Some(rule.pattern));
            // Nobody has more than 24 neighbours at the usual pitch, so a small group needs no count.
            let seats = class.map_or(everywhere.len(), |class| class_of(class).seats.len());
            if size * [1, 3, 5, 9, 25][usize::from(own)] <= seats / 2 || size <= fit(own) || !named.insert(group) {
                continue;
            }
            let cure = match (1..own).rev().find(|&looser| size <= fit(looser)).and_then(pattern) {
                Some(looser) => format!("relax it to `{}`", looser.name()),
                None => "make it `prefer_apart`".to_owned(),
            };
            let (value, column) = (&rule.by.values[group as usize], &event.columns[rule.by.column]);
            let who = class.map(|class| demands(model, class_of(class))).filter(|demands| !demands.is_empty());
            let (who, kind) = who.map_or((String::new(), ""), |demands| (format!(" who {demands}"), " suitable"));
            reasons.push(format!(
                "{value} ({column}) has {}{who}, but at most {}{kind} seats are not `{}` each other: add a room, or {cure}.",
                count(size, "person"),
                number(fit(own)),
                rule.pattern.name()
            ));
        }
    }
    reasons
}

pub(super) fn too_large_to_join(model: &Model) -> Vec<String> {
    let (event, Some(teams)) = (model.event, &model.event.rules.together) else { return Vec::new() };
    let (mut reasons, mut known) = (Vec::new(), FxHashMap::default());
    for unit in model.units.iter().filter(|unit| unit.len() > 1) {
        let team = format!("{} ({})", teams.value_of(unit[0] as usize), event.columns[teams.column]);
        let classes: BTreeSet<u32> = unit.iter().map(|&member| model.person(member).class).collect();
        let rooms: BTreeSet<usize> = classes.iter().filter_map(|&class| model.classes[class as usize].room).collect();
        let alike = |rule: &&crate::event::GroupRule| {
            reach(Some(rule.pattern)) >= TOUCH
                && unit.iter().all(|&member| rule.by.same(member as usize, unit[0] as usize))
        };
        let (blocks, largest) = known.entry(classes).or_insert_with_key(|classes: &BTreeSet<u32>| {
            let mut seats = seats_of(classes.iter().map(|&class| &model.classes[class as usize]));
            seats.retain(|&seat| rooms.iter().all(|&room| room == model.seat(seat).place.room));
            let blocks = blocks(model, &seats);
            let largest = blocks
                .iter()
                .map(|block| block.len().min(model.max(model.seat(block[0]).place.room)))
                .max()
                .unwrap_or(0);
            (blocks, largest)
        });
        let pinned: Vec<u32> = unit.iter().copied().filter(|&member| model.class(member).pin.is_some()).collect();
        let holds_pins = |block: &Vec<u32>| {
            block.len() >= unit.len() && pinned.iter().all(|&member| block.contains(&model.class(member).seats[0]))
        };
        let size = count(unit.len(), "person");
        if rooms.len() > 1 {
            let names = list(rooms.iter().map(|&room| &event.rooms[room].name), 4);
            reasons.push(format!(
                "{team} must sit together, but its members are pinned to {} rooms, {names}: change the pins.",
                rooms.len()
            ));
        } else if let Some(rule) = event.rules.apart.iter().find(alike) {
            let column = &event.columns[rule.by.column];
            reasons.push(format!("{team} must sit together, but its {size} share one {column}, which must sit apart: drop one of the two rules."));
        } else if unit.len() > *largest {
            let cure = if model.seats.iter().any(|seat| seat.spacing > 0) {
                "drop the spacing"
            } else {
                "add a larger table or block"
            };
            reasons.push(format!("{team} has {size}, but the largest block of suitable seats that touch holds {largest}: split the team, or {cure}."));
        } else if !blocks.iter().any(holds_pins) || too_far_apart(model, &pinned, unit.len()) {
            reasons.push(format!(
                "{team} has {size}, but no block of that many seats holds the pinned seats of {}: change the pins.",
                names(model, &pinned)
            ));
        }
    }
    if reasons.is_empty() { too_many_large_teams(model).into_iter().collect() } else { reasons }
}

fn too_far_apart(model: &Model, pinned: &[u32], size: usize) -> bool {
    let pins: Vec<_> = pinned.iter().filter_map(|&member| model.class(member).pin).collect();
    pins.iter().any(|&pin| {
        let (a, b, pitch) = (model.event.seat(pins[0]), model.event.seat(pin), model.event.rooms[pin.room].room.pitch);
        a.y().abs_diff(b.y()).div_ceil(pitch.lines) + a.x().abs_diff(b.x()).div_ceil(pitch.columns) >= size
    })
}

fn too_many_large_teams(model: &Model) -> Option<String> {
    let blocks = blocks(model, &seats_of(&model.classes));
    let sizes: BTreeSet<usize> = model.units.iter().map(Vec::len).filter(|&size| size > 1).collect();
    sizes.into_iter().rev().find_map(|size| {
        let teams = model.units.iter().filter(|unit| unit.len() >= size).count();
        let fit: usize = blocks.iter().map(|block| block.len() / size).sum();
        (teams > fit).then(|| {
            let (lacking, teams) = (number(teams - fit), count(teams, "team"));
            format!("{teams} have {size} or more people, but the blocks of seats that touch hold at most {} such teams: add blocks for {lacking} more, or split them.", number(fit))
        })
    })
}

/// The sets of these seats that a team could spread over.
fn blocks(model: &Model, seats: &[u32]) -> Vec<Vec<u32>> {
    let joins = |seat: u32| {
        model
            .near(seat, TOUCH)
            .filter(move |&(_, closeness)| closeness >= model.seat(seat).spacing)
            .map(|(other, _)| other)
    };
    model.blocks(seats, joins)
}
