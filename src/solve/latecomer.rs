//! One more person at a time, first fit, with nobody moved.

use std::ops::RangeInclusive;

use super::aims::{Arrival, penalties, spare::Held};
use super::board::Board;
use super::compile::{Variant, compile};
use super::explain;
use super::model::{Id, PersonId, Rank, Reach, SeatId};
use super::order::own_stretch;
use super::reason::Reason;
use super::score::Score;
use super::search::spare_seats::spare_seats;
use super::tuning::proof::MOST_EXPLAINED;
use super::tuning::repair::{PARTIAL_TEAM_PASSES, PARTIAL_TEAM_SEATS};
use crate::event::{Aim, Event, Fill, Place};

/// For each in turn: of the seats that keep every rule, the nearest or next in order that does least harm to the aims; or why there is none.
pub fn seat_latecomers(event: &Event, seating: &[Option<Place>], people: &[usize]) -> Vec<Result<Place, Reason>> {
    let fill = event.order().is_none().then_some(Fill::Near);
    let model = compile(event, None, &Variant { fill, ..Variant::default() });
    let (mut board, mut spare, mut left_over) = (Board::of(&model, seating), None, 0);
    let seat = |person: PersonId| {
        let held = spare.get_or_insert_with(|| Held::new(event, &board));
        let Some(seat) = best_seat(Arrival { board: &board, person, spare: held }, &own_stretch(&board, event, person))
        else {
            left_over += 1;
            let is_explained = left_over <= MOST_EXPLAINED;
            return Err(if is_explained {
                explain::kept_out(&board, person)
            } else {
                Reason::AlsoLeftOver(vec![person])
            });
        };
        spare.take_if(|spare| spare.is_outdated_by(&board, person, seat));
        board.sit(person, seat);
        Ok(model.seats[seat].place)
    };
    people.iter().copied().map(PersonId::new).map(seat).collect()
}

/// Where the aims do not mind, a seat within the `stretch` of ranks comes first.
fn best_seat(late: Arrival, stretch: &RangeInclusive<Rank>) -> Option<SeatId> {
    let (board, model, person, mut penalty) = (late.board, late.board.model, late.person, penalties(late));
    let is_alone = model.units[model.unit_of(person)].len() == 1;
    let is_free = |&seat: &SeatId| {
        (!is_alone || board.is_open(seat)) && board.fits(person, seat) && board.joins_team(person, seat)
    };
    let mut best: Option<(Score, _, _, _, SeatId)> = None;
    // The cheapest come first, so none after a harmless one's equals can be better.
    for seat in model.class(person).seats.iter().copied().filter(is_free) {
        let own = &model.seats[seat];
        if best.as_ref().is_some_and(|(penalty, cost, ..)| *penalty == Score::default() && *cost < own.cost) {
            break;
        }
        best = best
            .into_iter()
            .chain([(
                penalty(seat).with(Aim::Fill, i64::from(!stretch.contains(&own.rank))),
                own.cost,
                own.room(),
                model.positions[seat].across,
                seat,
            )])
            .min();
    }
    best.map(|(.., seat)| seat)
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
