//! One more person, with nobody moved.

use super::board::Board;
use super::explain;
use super::model::{Model, NONE, TOUCH, Variant};
use crate::event::{Event, Place};

/// The nearest seat for the person that keeps every rule, or why there is none.
pub fn seat_latecomer(event: &Event, seating: &[Option<Place>], person: usize) -> Result<Place, String> {
    let model = Model::new(event, &[], &Variant { walk_only: true, ..Variant::default() });
    let board = Board::of(&model, seating);
    let nearness = |place: &Place| (event.seat(*place).walk(), place.room, event.seat(*place).x(), place.seat);
    let places = free_seats(&board, person as u32).map(|seat| model.seat(seat).place);
    places.min_by_key(nearness).ok_or_else(|| explain::kept_out(&board, person as u32))
}

/// Seats what it can of the teams that found no block: on their old seats first, then on any.
pub fn seat_stragglers(board: &mut Board) {
    let model = board.model;
    let members = || model.units.iter().filter(|unit| unit.len() > 1).flatten().copied();
    // A member can be cut off from the others until a later one is back, so there are several passes.
    for person in members().chain(members()).chain(members()) {
        let home = model.person(person).home;
        if home != NONE && board.seat_of(person).is_none() && joins_team(board, person, home) {
            board.sit_if_free(person, home);
        }
    }
    for person in members() {
        if board.seat_of(person).is_none() {
            let seat = free_seats(board, person).next();
            board.sit_if_free(person, seat.unwrap_or(NONE));
        }
    }
}

/// The seats that the person could take, cheapest first.
fn free_seats(board: &Board, person: u32) -> impl Iterator<Item = u32> {
    let seats = board.model.class(person).seats.iter().copied();
    seats.filter(move |&seat| board.fits(person, seat) && joins_team(board, person, seat))
}

/// Whether the seat touches the person's team, or none of the team has a seat.
pub fn joins_team(board: &Board, person: u32, seat: u32) -> bool {
    let (model, unit) = (board.model, board.model.person(person).unit);
    model.near(seat, TOUCH).filter_map(|(other, _)| board.occupant(other)).any(|other| model.person(other).unit == unit)
        || model.members(unit).iter().all(|&member| board.seat_of(member).is_none())
}
