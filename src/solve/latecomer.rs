//! One more person at a time, first fit, with nobody moved.

use super::board::Board;
use super::compile::{Variant, compile};
use super::explain;
use super::harm::Harm;
use super::model::{Id, PersonId, Rank, Reach, SeatId};
use super::reason::Reason;
use super::spare::spare_seats;
use super::tuning::repair::{PARTIAL_TEAM_PASSES, PARTIAL_TEAM_SEATS};
use crate::event::{Event, Fill, Place};

/// Of the seats that keep every rule, the nearest that does least harm to the aims; or why there is none.
pub fn seat_latecomer(event: &Event, seating: &[Option<Place>], person: usize) -> Result<Place, Reason> {
    let model = compile(event, None, &Variant { fill: Some(Fill::Near), ..Variant::default() });
    let (board, person) = (Board::of(&model, seating), PersonId::new(person));
    let nearness =
        |&seat: &SeatId| (model.seats[seat].cost, model.seats[seat].room(), model.positions[seat].across, seat);
    let harm = Harm::measure(&board, person, event.fill == Fill::FewestRooms);
    let nearest = free_seats(&board, person).min_by_key(|seat| (harm(*seat), nearness(seat)));
    nearest.map(|seat| model.seats[seat].place).ok_or_else(|| explain::kept_out(&board, person))
}

/// For each kind of `spare`, how many such latecomers the seating has room for, all at once.
pub fn room_for_latecomers(event: &Event, seating: &[Option<Place>]) -> Vec<usize> {
    if event.spare().is_empty() {
        return Vec::new();
    }
    let model = compile(event, None, &Variant { fill: Some(Fill::Near), ..Variant::default() });
    spare_seats(&Board::of(&model, seating)).iter().map(Vec::len).collect()
}

/// Seats what it can of the teams that found no block: on their old seats first, then on any.
pub fn seat_partial_teams(board: &mut Board) {
    let model = board.model;
    let members = || model.units.iter().filter(|unit| unit.len() > 1).flatten().copied();
    for person in (0..PARTIAL_TEAM_PASSES).flat_map(|_| members()) {
        if let (None, Some(seat)) = (board.seat_of(person), model.people[person].old_seat)
            && board.joins_team(person, seat)
        {
            board.sit_if_fits(person, seat);
        }
    }
    for person in members() {
        if board.seat_of(person).is_none() {
            let mates = model.units[model.unit_of(person)].iter().filter_map(|&mate| board.seat_of(mate));
            let beside_team: Vec<SeatId> = mates.flat_map(|seat| model.near(seat, Reach::TOUCH)).collect();
            let anywhere =
                board.open_from(Rank::FIRST).take(if beside_team.is_empty() { PARTIAL_TEAM_SEATS } else { 0 });
            let fits = |&seat: &SeatId| board.fits(person, seat) && board.joins_team(person, seat);
            let fitting = beside_team.into_iter().chain(anywhere).filter(fits);
            let cheapest = fitting.min_by_key(|&seat| model.seats[seat].rank);
            if let Some(seat) = cheapest {
                board.sit(person, seat);
            }
        }
    }
}

/// The seats that the person could take, cheapest first.
fn free_seats(board: &Board, person: PersonId) -> impl Iterator<Item = SeatId> {
    let seats = board.model.class(person).seats.iter().copied();
    seats.filter(move |&seat| board.fits(person, seat) && board.joins_team(person, seat))
}
