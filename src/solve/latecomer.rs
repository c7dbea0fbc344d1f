//! One more person, with nobody moved.

use super::board::Board;
use super::explain;
use super::problem::{Problem, TOUCH, Terms};
use crate::event::{Event, Place};

/// The nearest seat for the person that keeps every rule, or why there is none.
pub fn seat_latecomer(event: &Event, seating: &[Option<Place>], person: usize) -> Result<Place, String> {
    let problem = Problem::new(event, &[], &Terms { walk_only: true, ..Terms::default() });
    let board = Board::of(&problem, seating);
    let nearness = |place: &Place| (event.seat(*place).walk(), place.room, event.seat(*place).x(), place.seat);
    let places = free_seats(&board, person as u32).map(|seat| problem.seat(seat).place);
    places.min_by_key(nearness).ok_or_else(|| explain::kept_out(&board, person as u32))
}

/// Seats what it can of the teams that found no block: on their old seats first, then on any.
pub fn seat_stragglers(board: &mut Board) {
    let problem = board.problem;
    let mut hopeless = vec![false; problem.classes.len()];
    for only_home in [true, true, false] {
        for person in problem.units.iter().filter(|unit| unit.len() > 1).flatten().copied() {
            let who = problem.person(person);
            if board.seat_of(person).is_some() || hopeless[who.class as usize] {
                continue;
            }
            let seat = match only_home {
                true => Some(who.home).filter(|&home| {
                    (home as usize) < problem.seats.len() && board.fits(person, home) && joins_team(board, person, home)
                }),
                false => free_seats(board, person).next(),
            };
            match seat {
                Some(seat) => board.sit(person, seat),
                None => hopeless[who.class as usize] = !only_home && board.open_from(0).next().is_none(),
            }
        }
    }
}

/// The seats that the person could take, cheapest first.
fn free_seats(board: &Board, person: u32) -> impl Iterator<Item = u32> {
    let seats = board.problem.class(person).seats.iter().copied();
    seats.filter(move |&seat| board.fits(person, seat) && joins_team(board, person, seat))
}

/// Whether the seat touches the person's team, or none of the team has a seat.
pub fn joins_team(board: &Board, person: u32, seat: u32) -> bool {
    let (problem, unit) = (board.problem, board.problem.person(person).unit);
    problem
        .near(seat, TOUCH)
        .filter_map(|(other, _)| board.occupant(other))
        .any(|other| problem.person(other).unit == unit)
        || problem.members(unit).iter().all(|&member| board.seat_of(member).is_none())
}
