//! Too few seats, for everyone or for some classes: Hall's marriage theorem, by maximum flow.
//!
//! People flow from their classes to each room's sets of like seats, and on through the room. The classes on the
//! source's side of a minimum cut are the ones that are short.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::capacity::{Fit, by_room, fit, seats_of};
use super::flow::{Network, SINK, SOURCE, UNLIMITED};
use crate::event::RuleId;
use crate::room::Effort;
use crate::solve::board::Board;
use crate::solve::model::{Class, ClassId, ClassIndex, IdVec, Model, Reach, Room, SeatId};
use crate::solve::reason::{Demand, Reason, Shortage};

/// How many fit in a room.
struct Supply {
    in_all: Fit,
    /// For each set of seats that suit the same classes: one of them, and how many fit on the set.
    parts: Vec<(SeatId, usize)>,
}

pub fn shortage(model: &Model) -> Vec<Reason> {
    let mut network = Network::new();
    let nodes: IdVec<ClassId, usize> = model.classes.iter().map(|_| network.node()).collect();
    let by_seat = ClassIndex::new(model, model.classes.ids());
    for (id, class) in model.classes.with_ids() {
        network.join(SOURCE, nodes[id], class.people.len());
    }
    let mut all = supplies(model, Effort::Quick);
    let total = |part: fn(Fit) -> usize| all.iter().map(|supply| part(supply.in_all)).sum::<usize>();
    if (total(|fit| fit.found) + 1..=total(|fit| fit.at_most)).contains(&model.people.len()) {
        all = supplies(model, Effort::Thorough);
    }
    for supply in all {
        let room_node = network.node();
        network.join(room_node, SINK, supply.in_all.at_most);
        for (example, fit) in supply.parts {
            let part = network.node();
            network.join(part, room_node, fit);
            for class in by_seat.allowing(example) {
                network.join(nodes[class], part, UNLIMITED);
            }
        }
    }
    let (seated, on_source_side) = network.saturate();
    if seated == model.people.len() {
        return Vec::new();
    }
    let is_short = |class: ClassId| on_source_side[nodes[class]];
    // Those pinned to a seat have it, and only cloud the sentence, so they go last or are not told apart.
    let everyone = model.classes.with_ids().all(|(id, class)| class.pin.is_some() || is_short(id));
    let mut classes: Vec<&Class> =
        model.classes.with_ids().filter(|&(id, _)| everyone || is_short(id)).map(|(_, class)| class).collect();
    classes.sort_by_key(|class| !everyone && class.pin.is_some());
    vec![Reason::TooFewSeats(describe(model, &classes, model.people.len() - seated))]
}

fn supplies(model: &Model, effort: Effort) -> Vec<Supply> {
    let pinned = Board::with_pins(model);
    // A seat next to a pinned one is lost to the spacing.
    let is_clear =
        |&seat: &SeatId| model.near(seat, model.seats[seat].spacing).all(|other| pinned.occupant(other).is_none());
    let wanted = IdVec::marking(&model.seats, seats_of(model.classes.iter()).into_iter().filter(is_clear));
    let is_pin = IdVec::marking(&model.seats, model.classes.iter().filter_map(Class::pinned_seat));
    let fit = |seats: &[SeatId], effort: Effort| {
        fit(model, seats, seats.first().map_or(Reach::NOWHERE, |&first| model.seats[first].spacing), effort)
    };
    let supply = |room: &Room| {
        let seats: Vec<SeatId> = room.seats().filter(|&seat| wanted[seat]).collect();
        let mut alike: BTreeMap<_, Vec<SeatId>> = BTreeMap::new();
        for &seat in &seats {
            alike.entry((model.seats[seat].tag_set, is_pin[seat].then_some(seat))).or_default().push(seat);
        }
        let in_all = fit(&seats, effort);
        let parts = alike
            .values()
            .map(|part| (part[0], if part.len() == seats.len() { in_all } else { fit(part, Effort::Quick) }.at_most));
        Supply { in_all, parts: parts.collect() }
    };
    model.rooms.par_iter().map(supply).collect()
}

fn describe(model: &Model, classes: &[&Class], lacking: usize) -> Shortage {
    let seats = seats_of(classes.iter().copied());
    let rules: BTreeSet<RuleId> =
        by_room(model, &seats).filter_map(|seats| model.room_of(seats[0]).spacing_rule).collect();
    let limited = by_room(model, &seats).filter(|seats| model.room_of(seats[0]).capped(seats.len()) < seats.len());
    Shortage {
        demands: classes.iter().map(|class| Demand::of(class)).collect(),
        lacking,
        suitable_seats: seats.len(),
        all_seats: model.seats.len(),
        spacings: rules.into_iter().collect(),
        limited_rooms: limited.map(|seats| model.seats[seats[0]].room()).collect(),
    }
}
