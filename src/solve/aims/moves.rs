//! In a repair, few people move: those who had a seat that is still there, and are not on it.

use super::{Board, Criterion};
use crate::event::Aim;
use crate::solve::model::{IdVec, Model, PersonId, RoomId};

/// [`repair`](crate::solve::repair) is the search for it.
pub struct Moves;

impl Criterion for Moves {
    fn measure(&self, board: &Board) -> i64 {
        board.score[Aim::Moves]
    }

    fn bound(&self, board: &Board, waiting: &[PersonId]) -> i64 {
        let can_stay =
            |&&person: &&PersonId| board.model.people[person].old_seat.is_some_and(|seat| board.fits(person, seat));
        self.measure(board) - waiting.iter().filter(can_stay).count() as i64
    }
}

/// A number of moves that no repair can beat, by counting breaches that share no person.
pub fn least_moves(model: &Model) -> i64 {
    let old_seat = |person: PersonId| model.people[person].old_seat.filter(|&seat| model.allows(person, seat));
    let old = Board::with_seats(model, old_seat);
    // Somebody of each breach must move. Whoever is in one is counted in no other.
    let mut is_counted = IdVec::like(&model.people, false);
    let mut breaches: Vec<Vec<PersonId>> = Vec::new();
    let mut count = |people: Vec<PersonId>| {
        if people.iter().all(|&person| !is_counted[person]) {
            for &person in &people {
                is_counted[person] = true;
            }
            breaches.push(people);
        }
    };
    for (person, seat) in model.people.with_ids().filter_map(|(id, person)| Some((id, person.old_seat?))) {
        if old_seat(person).is_none() {
            count(vec![person]);
        } else if let Some(other) = old.occupant(seat).filter(|&other| other != person) {
            count(vec![person, other]);
        }
    }
    for (person, seat) in old.seated() {
        let others = old.obstacles(person, seat).into_iter().filter(|&other| other != person);
        others.for_each(|other| count(vec![person, other]));
    }
    for (unit, members) in model.units.with_ids().filter(|(_, members)| members.len() > 1) {
        if members.iter().all(|&member| old.seat_of(member).is_some()) && !old.is_joined(unit) {
            count(members.clone());
        }
    }
    (breaches.len() as i64).max(over_limits(model))
}

fn over_limits(model: &Model) -> i64 {
    let mut people_in: IdVec<RoomId, usize> = IdVec::like(&model.rooms, 0);
    model.people.iter().filter_map(|person| person.old_seat).for_each(|seat| people_in[model.seats[seat].room()] += 1);
    model.rooms.iter().zip(&*people_in).map(|(room, &people)| (people - room.capped(people)) as i64).sum()
}
