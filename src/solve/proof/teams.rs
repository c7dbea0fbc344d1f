//! Teams that cannot sit together: each needs a connected component of suitable seats that is large enough.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::capacity::seats_of;
use crate::solve::model::{ClassId, Model, PairConstraint, PersonId, Reach, RoomId, SeatId};
use crate::solve::reason::{Reason, TeamObstacle};

/// Where a team of certain classes could sit.
struct Choices {
    rooms: BTreeSet<RoomId>,
    blocks: Vec<Vec<SeatId>>,
    /// The most people that any block holds.
    largest: usize,
}

pub fn too_large_to_join(model: &Model) -> Vec<Reason> {
    let (mut reasons, mut known) = (Vec::new(), FxHashMap::default());
    for team in model.units.iter().filter(|unit| unit.len() > 1) {
        let classes: BTreeSet<ClassId> = team.iter().map(|&member| model.people[member].class).collect();
        let choices = known.entry(classes).or_insert_with_key(|classes| choices(model, classes));
        if let Some(obstacle) = obstacle(model, team, choices) {
            reasons.push(Reason::TeamCannotJoin { member: team[0], size: team.len(), obstacle });
        }
    }
    if reasons.is_empty() && model.has_teams() {
        reasons.extend(too_many_large_teams(model));
    }
    reasons
}

fn choices(model: &Model, classes: &BTreeSet<ClassId>) -> Choices {
    let classes = || classes.iter().map(|&class| &model.classes[class]);
    let rooms: BTreeSet<RoomId> = classes().filter_map(|class| class.room).collect();
    let mut seats = seats_of(classes());
    seats.retain(|&seat| rooms.iter().all(|&room| room == model.seats[seat].room()));
    let blocks = model.components(&seats, |seat| next_in_team(model, seat));
    let largest = blocks.iter().map(|block| model.room_of(block[0]).capped(block.len())).max().unwrap_or(0);
    Choices { rooms, blocks, largest }
}

fn obstacle(model: &Model, team: &[PersonId], choices: &Choices) -> Option<TeamObstacle> {
    let scatters_team = |constraint: &&PairConstraint| {
        constraint
            .scattered_groups()
            .is_some_and(|groups| team.iter().all(|&member| groups.of(member) == groups.of(team[0])))
            && covers_every_touch(model, constraint.reach)
    };
    let (pinned, pins): (Vec<PersonId>, Vec<SeatId>) =
        team.iter().filter_map(|&member| Some((member, model.class(member).pinned_seat()?))).unzip();
    let holds_pins = |block: &Vec<SeatId>| block.len() >= team.len() && pins.iter().all(|pin| block.contains(pin));
    if choices.rooms.len() > 1 {
        Some(TeamObstacle::PinnedToRooms(choices.rooms.iter().copied().collect()))
    } else if let Some(constraint) = model.hard.iter().find(scatters_team) {
        Some(TeamObstacle::MustSitApart(constraint.rule))
    } else if team.len() > choices.largest {
        let has_spacing = model.rooms.iter().any(|room| room.spacing_rule.is_some() && !room.seat_range.is_empty());
        Some(TeamObstacle::BlocksTooSmall { largest: choices.largest, has_spacing })
    } else if !choices.blocks.iter().any(holds_pins) || are_too_far_apart(model, &pins, team.len()) {
        Some(TeamObstacle::NoBlockHoldsPins(pinned))
    } else {
        None
    }
}

fn covers_every_touch(model: &Model, reach: Reach) -> bool {
    let mut touches = model.seats.ids().flat_map(|seat| model.neighbours.candidates(seat, Reach::TOUCH));
    reach.includes(Reach::TOUCH) || touches.all(|(_, closeness)| reach.covers(closeness))
}

/// Whether a breadth-first search from the first pin misses another within as many seats as the team has.
fn are_too_far_apart(model: &Model, pins: &[SeatId], size: usize) -> bool {
    let [first, _, ..] = *pins else { return false };
    let (mut reached, mut edge) = (FxHashSet::from_iter([first]), vec![first]);
    for _ in 1..size {
        edge = edge.iter().flat_map(|&seat| next_in_team(model, seat)).filter(|&seat| reached.insert(seat)).collect();
    }
    !pins.iter().all(|pin| reached.contains(pin))
}

fn too_many_large_teams(model: &Model) -> Option<Reason> {
    let blocks = model.components(&seats_of(model.classes.iter()), |seat| next_in_team(model, seat));
    let sizes: BTreeSet<usize> = model.units.iter().map(Vec::len).filter(|&size| size > 1).collect();
    sizes.into_iter().rev().find_map(|size| {
        let teams = model.units.iter().filter(|unit| unit.len() >= size).count();
        let fit: usize = blocks.iter().map(|block| block.len() / size).sum();
        (teams > fit).then_some(Reason::TooManyLargeTeams { teams, size, fit })
    })
}

/// The seats that touch this one, but for those that its spacing keeps empty.
fn next_in_team(model: &Model, seat: SeatId) -> impl Iterator<Item = SeatId> {
    let touching = model.neighbours.candidates(seat, Reach::TOUCH);
    touching.filter(move |&(_, closeness)| !model.seats[seat].spacing.covers(closeness)).map(|(other, _)| other)
}
