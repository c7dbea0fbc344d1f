//! Reasons why no plan can exist. Each rests on an upper bound, never on the best arrangement found.

mod flow;
mod groups;
mod pins;
mod seats;

pub use pins::no_suitable_seat;

use super::model::{Class, Model, Reach, pattern};
use super::relax::Relaxed;
use crate::event::Place;
use crate::text::{count, list, number};

/// Sentences that each prove the model impossible; none if no proof is found.
pub fn impossibility(model: &Model) -> Vec<String> {
    let proofs: [fn(&Model) -> Vec<String>; 4] =
        [pins::errors, seats::shortage, groups::too_large_to_part, groups::too_large_to_join];
    let mut reasons = proofs.iter().map(|proof| proof(model)).find(|reasons| !reasons.is_empty()).unwrap_or_default();
    reasons.truncate(20);
    reasons
}

/// The proof that teams, with the gaps between them, take more seats than there are.
pub fn crowding(model: &Model, relaxed: &Relaxed) -> Option<String> {
    let (people, fit) = (model.people.len(), relaxed.most_people);
    (fit < people).then(|| {
        let rivals = list(model.event.rules.rivals.iter().map(|rule| &model.event.columns[rule.by.column]), 3);
        let relax = if rivals.is_empty() { "allow smaller teams".to_owned() } else { format!("relax rivals on {rivals}") };
        format!(
            "The event has {}, but in teams of their sizes and with the gaps that the rules ask for, at most {} fit: add seats for {} more, or {relax}.",
            count(people, "person"),
            number(fit),
            number(people - fit)
        )
    })
}

/// No more people than this fit on these seats, which are of one room and in order, if none are within `reach`.
fn at_most(model: &Model, seats: &[u32], reach: Reach) -> usize {
    let Some(room) = seats.first().map(|&seat| model.seat(seat).place.room) else { return 0 };
    let included = |seat| model.find(Place { room, seat }).is_some_and(|seat| seats.binary_search(&seat).is_ok());
    let spaced = pattern(reach)
        .filter(|_| seats.len() > 1)
        .map(|pattern| model.event.rooms[room].room.capacity(pattern, included).at_most);
    spaced.unwrap_or(seats.len()).min(model.max(room))
}

/// As [`at_most`], for seats of any rooms, each at the reach that `reach` gives for its room's spacing.
fn at_most_in_all(model: &Model, seats: &[u32], reach: impl Fn(Reach) -> Reach + Sync) -> usize {
    use rayon::prelude::*;
    let rooms: Vec<&[u32]> = seats.chunk_by(|&a, &b| model.seat(a).place.room == model.seat(b).place.room).collect();
    rooms.par_iter().map(|seats| at_most(model, seats, reach(model.seat(seats[0]).spacing))).sum()
}

/// The seats that any of the classes can have, in order.
fn seats_of<'a>(classes: impl IntoIterator<Item = &'a Class>) -> Vec<u32> {
    let mut seats: Vec<u32> = classes.into_iter().flat_map(|class| &class.seats).copied().collect();
    seats.sort_unstable();
    seats.dedup();
    seats
}

/// What a class asks of its seats, such as "need `left` and are pinned to Gym"; empty if nothing.
fn demands(model: &Model, class: &Class) -> String {
    let (event, one) = (model.event, class.people.len() == 1);
    let needs = event.people[class.people[0] as usize].needs.iter().chain(&event.rules.needs);
    let needs = list(needs.map(|need| format!("`{need}`")), 8);
    let pin = class.pin.map(|pin| event.describe(pin)).or(class.room.map(|room| event.rooms[room].name.clone()));
    let needs = (!needs.is_empty()).then(|| format!("{} {needs}", if one { "needs" } else { "need" }));
    list(needs.into_iter().chain(pin.map(|pin| format!("{} pinned to {pin}", if one { "is" } else { "are" }))), 2)
}

fn names(model: &Model, people: &[u32]) -> String {
    list(people.iter().map(|&person| model.event.people[person as usize].called()), 3)
}
