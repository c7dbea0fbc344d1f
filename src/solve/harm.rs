//! What one more person on a seat does to the aims.

use std::cmp::Reverse;

use super::board::Board;
use super::merit::{Gaps, closest};
use super::model::{Groups, IdVec, PersonId, RoomId, SeatId};
use super::search::spare_seats::reach;
use crate::event::Aim;

/// Smaller is better, and each field outweighs those after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    wishes_missed: i64,
    spare_seats_lost: usize,
    splits_group: bool,
    closest: Reverse<Gaps>,
    opens_room: bool,
}

impl Harm {
    /// Each seat's harm, and the least that any can do. The person has no seat on the board, which has these spare seats.
    pub fn measure<'a>(
        board: &'a Board,
        person: PersonId,
        spare: Vec<Vec<SeatId>>,
    ) -> (impl Fn(SeatId) -> Self + 'a, Self) {
        let model = board.model;
        let fellows = |groups: Option<&Groups>| {
            let mut seats: IdVec<RoomId, Vec<SeatId>> = IdVec::like(&model.rooms, Vec::new());
            for (other, seat) in board.seated().take_while(|_| groups.is_some()) {
                seats[model.seats[seat].room()]
                    .extend(groups.filter(|groups| groups.of(other) == groups.of(person)).map(|_| seat));
            }
            seats
        };
        let [same_room, far, everyone] =
            [Aim::SameRoom, Aim::Far, Aim::FewestRooms].map(|aim| fellows(model.groups(aim)));
        let closest = model.groups(Aim::Far).map_or(Gaps::ENDLESS, |groups| closest(board, groups));
        let held = held_for_others(board, person, spare);
        let [splits_group, opens_room] = [&same_room, &everyone].map(|rooms| rooms.iter().all(Vec::is_empty));
        let least = Self { wishes_missed: 0, spare_seats_lost: 0, splits_group, closest: Reverse(closest), opens_room };
        let of_seat = move |seat: SeatId| {
            let room = model.seats[seat].room();
            let distance = |&other: &SeatId| Gaps::new(model.points[seat].distance(model.points[other]));
            Self {
                wishes_missed: board.wishes_missed(person, seat),
                spare_seats_lost: lost(board, person, seat, &held[room]),
                splits_group: same_room[room].is_empty(),
                closest: Reverse(far[room].iter().map(distance).fold(closest, Gaps::min)),
                opens_room: everyone[room].is_empty(),
            }
        };
        (of_seat, least)
    }
}

/// Whether the spare seats could no longer all be had.
pub fn takes_spare(board: &Board, person: PersonId, seat: SeatId, spare: &[Vec<SeatId>]) -> bool {
    let all = spare.iter().enumerate().flat_map(|(kind, seats)| seats.iter().map(move |&seat| (kind, seat)));
    let room = |seat: SeatId| board.model.seats[seat].room();
    lost(board, person, seat, &all.filter(|&(_, other)| room(other) == room(seat)).collect::<Vec<_>>()) > 0
}

/// Each room's spare seats with their kinds, less the one that was kept for somebody like this person.
fn held_for_others(board: &Board, person: PersonId, mut held: Vec<Vec<SeatId>>) -> IdVec<RoomId, Vec<(usize, SeatId)>> {
    let (model, own) = (board.model, board.model.class(person));
    let suited =
        |kind: usize| model.spare[kind].class.seats.iter().filter(|&&seat| own.allows(&model.seats[seat])).count();
    // Their kind is the narrowest that holds all of their seats.
    let kinds = (0..held.len()).filter(|&kind| suited(kind) == own.seats.len());
    if let Some(kind) = kinds.min_by_key(|&kind| model.spare[kind].class.seats.len())
        && let Some(place) = held[kind].iter().rposition(|&seat| board.fits(person, seat))
    {
        held[kind].remove(place);
    }
    let mut by_room = IdVec::like(&model.rooms, Vec::new());
    for (kind, seats) in held.into_iter().enumerate() {
        for seat in seats {
            by_room[model.seats[seat].room()].push((kind, seat));
        }
    }
    by_room
}

/// How many of its room's spare seats could no longer be had.
fn lost(board: &Board, person: PersonId, seat: SeatId, held: &[(usize, SeatId)]) -> usize {
    let (model, class) = (board.model, board.model.class(person));
    let is_too_close = |other: SeatId| other == seat || model.near(seat, reach(model, seat)).any(|near| near == other);
    let outlet = |class, seat| model.outlet(class, seat).map(|(outlet, _)| outlet);
    let plugged_in =
        held.iter().filter(|&&(kind, other)| outlet(&model.spare[kind].class, other) == outlet(class, seat));
    let takes_last = board.places_left(seat).is_some_and(|left| left <= held.len())
        || board.sockets_left(class, seat).is_some_and(|left| left <= plugged_in.count());
    held.iter().filter(|&&(_, other)| is_too_close(other)).count().max(takes_last.into())
}
