//! Too few seats: for everyone, or for the people with some set of needs and pins (Hall's theorem).

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::flow::{Network, SINK, SOURCE};
use super::{at_most, at_most_in_all, demands, seats_of};
use crate::solve::board::Board;
use crate::solve::model::{Class, Model, Reach, pattern};
use crate::text::{count, list, number};

pub(super) fn shortage(model: &Model) -> Vec<String> {
    let pinned = Board::with_pins(model);
    // A seat next to a pinned one is lost to the spacing.
    let is_clear =
        |seat: u32| model.near(seat, model.seat(seat).spacing).all(|(other, _)| pinned.occupant(other).is_none());
    let mut network = Network::new();
    let nodes: Vec<usize> = model.classes.iter().map(|_| network.node()).collect();
    let mut by_room: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    for (index, class) in model.classes.iter().enumerate() {
        network.join(SOURCE, nodes[index], class.people.len());
        by_room.entry(class.room).or_default().push(index);
    }
    let mut wanted = vec![false; model.seats.len()];
    let mut pins = wanted.clone();
    for class in &model.classes {
        for &seat in &class.seats {
            wanted[seat as usize] = is_clear(seat);
            pins[seat as usize] |= class.pin.is_some();
        }
    }
    let measure = |seats: &std::ops::Range<u32>| {
        let seats: Vec<u32> = seats.clone().filter(|&seat| wanted[seat as usize]).collect();
        let fit = |seats: &[u32]| seats.first().map_or(0, |&first| at_most(model, seats, model.seat(first).spacing));
        let mut alike: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for &seat in &seats {
            alike.entry((model.seat(seat).tag_set, pins[seat as usize].then_some(seat))).or_default().push(seat);
        }
        let whole = fit(&seats);
        (
            whole,
            alike
                .values()
                .map(|part| (part[0], if part.len() == seats.len() { whole } else { fit(part) }))
                .collect::<Vec<_>>(),
        )
    };
    for (room, (whole, parts)) in model.rooms.par_iter().map(measure).collect::<Vec<_>>().into_iter().enumerate() {
        let door = network.node();
        network.join(door, SINK, whole);
        for (example, fit) in parts {
            let part = network.node();
            network.join(part, door, fit);
            let classes = [None, Some(room)].into_iter().filter_map(|room| by_room.get(&room)).flatten();
            for &class in classes.filter(|&&class| model.classes[class].allows(model.seat(example))) {
                network.join(nodes[class], part, usize::MAX / 2);
            }
        }
    }
    let (seated, wanting) = network.saturate();
    let short: Vec<&Class> =
        model.classes.iter().zip(nodes).filter(|&(_, node)| wanting[node]).map(|(class, _)| class).collect();
    if short.is_empty() {
        return Vec::new();
    }
    // Those pinned to a seat have it, and only cloud the sentence.
    let (fixed, others): (Vec<&Class>, Vec<&Class>) = short.iter().partition(|class| class.pin.is_some());
    let everyone =
        model.classes.iter().all(|class| class.pin.is_some() || short.iter().any(|&other| std::ptr::eq(class, other)));
    let classes = if everyone { model.classes.iter().collect() } else { [others, fixed].concat() };
    vec![sentence(model, &classes, model.people.len() - seated)]
}

fn sentence(model: &Model, classes: &[&Class], lacking: usize) -> String {
    let people: usize = classes.iter().map(|class| class.people.len()).sum();
    let seats = seats_of(classes.iter().copied());
    let unreserved = |class: &&Class| demands(model, class).is_empty();
    let who = match classes {
        _ if classes.len() == model.classes.len() && seats.len() == model.seats.len() => {
            format!("The event has {}", count(people, "person"))
        }
        _ if classes.iter().any(unreserved) => {
            format!("The event has {} for the seats that are not reserved", count(people, "person"))
        }
        [class] => format!("{} {}", count(people, "person"), demands(model, class)),
        _ => {
            let parts = classes.iter().map(|class| format!("{} {}", number(class.people.len()), demands(model, class)));
            format!("{} want the same seats ({})", count(people, "person"), list(parts, 5))
        }
    };
    let rooms = || seats.chunk_by(|&a, &b| model.seat(a).place.room == model.seat(b).place.room);
    let limited = list(
        rooms()
            .filter(|seats| model.max(model.seat(seats[0]).place.room) < seats.len())
            .map(|seats| &model.event.rooms[model.seat(seats[0]).place.room].name),
        3,
    );
    let widest = seats.iter().map(|&seat| model.seat(seat).spacing).max().unwrap_or(0);
    let mut terms: Vec<String> =
        pattern(widest).map(|spacing| format!(" at spacing `{}`", spacing.name())).into_iter().collect();
    let mut cures = vec![format!("add room for {} more", number(lacking))];
    let holds_all = |&reach: &Reach| at_most_in_all(model, &seats, |own| own.min(reach)) >= people;
    match (0..widest).rev().find(holds_all).map(pattern) {
        Some(Some(looser)) => cures.push(format!("relax the spacing to `{}`", looser.name())),
        Some(None) => cures.push("drop the spacing".to_owned()),
        None => {}
    }
    if !limited.is_empty() {
        terms.push(format!(" within the max of {limited}"));
        cures.push("raise a max".to_owned());
    }
    if seats.len() < model.seats.len() {
        cures.push("change tags, needs or pins so that more seats suit".to_owned());
    }
    let (fit, suitable) = (
        number(people - lacking),
        count(seats.len(), if seats.len() < model.seats.len() { "suitable seat" } else { "seat" }),
    );
    format!("{who}, but at most {fit} fit on the {suitable}{}: {}.", terms.join(" and"), cures.join(", or "))
}
