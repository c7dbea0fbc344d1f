//! Who was left without a seat, and which rules kept them out.

use std::collections::BTreeMap;

use super::board::Board;
use super::model::{PersonId, SeatId};
use super::reason::{Reason, SeatObstacle};
use super::search::Coverage;
use super::tuning::proof::MOST_EXPLAINED;

pub fn left_over(board: &Board, coverage: Coverage) -> Vec<Reason> {
    let mut people: Vec<PersonId> =
        board.model.people.ids().filter(|&person| board.seat_of(person).is_none()).collect();
    let mut reasons = vec![match coverage {
        Coverage::Complete => Reason::EverySeatingFails,
        Coverage::Partial => Reason::NoneFound { unseated: people.len() },
    }];
    reasons.extend(people.drain(..people.len().min(MOST_EXPLAINED)).map(|person| kept_out(board, person)));
    if !people.is_empty() {
        reasons.push(Reason::AlsoLeftOver(people));
    }
    reasons
}

/// What stands in the way on each seat that would suit the person.
pub fn kept_out(board: &Board, person: PersonId) -> Reason {
    let class = board.model.class(person);
    if class.seats.is_empty() {
        return Reason::NoSuitableSeat(class.people.clone());
    }
    let mut obstacles = BTreeMap::new();
    for &seat in &class.seats {
        *obstacles.entry(obstacle(board, person, seat)).or_default() += 1;
    }
    Reason::KeptOut { person, obstacles }
}

fn obstacle(board: &Board, person: PersonId, seat: SeatId) -> SeatObstacle {
    let neighbours =
        board.model.at_risk(seat).filter_map(|(other, closeness)| Some((board.occupant(other)?, closeness)));
    let broken = neighbours.flat_map(|(other, closeness)| board.model.broken_by(person, other, seat, closeness));
    let of_pairs = board.unmet(board.model.required(person), seat).find_map(|_| board.model.named.as_ref()?.rule);
    if board.occupant(seat).is_some() {
        SeatObstacle::Taken
    } else if board.room_is_full(seat) {
        SeatObstacle::RoomIsFull
    } else if board.outlet_is_full(person, seat) {
        SeatObstacle::OutletIsFull
    } else if let Some(rule) = broken.chain(of_pairs).min() {
        SeatObstacle::Rule(rule)
    } else if board.joins_team(person, seat) {
        SeatObstacle::TooSmallForTeam
    } else {
        SeatObstacle::AwayFromTeam
    }
}
