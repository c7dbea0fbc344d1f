//! Strictly in order, with seats left empty where a team or a pair needs that.
//!
//! Each person takes the first seat that keeps the rules and their wishes. If they have passed somebody whom they
//! should be near, that one starts a seat later, and all from there on are seated again.

use crate::event::{Event, Order, Seating};
use crate::solve::board::Board;
use crate::solve::model::{Id, IdVec, Model, PersonId, Rank, Reach, Scope, SeatId};
use crate::solve::tuning::order as tuning;

/// Those who are exempt from the order keep their seats in `dealt`. `None` if the others do not all get one soon.
pub fn in_sequence(model: &Model, event: &Event, queue: &[usize], dealt: &Seating) -> Option<Seating> {
    let is_exempt = |person: PersonId| Order::exempts(&event.people[person.index()]);
    let mut board = Board::with_seats(model, |person| model.find(dealt[person.index()].filter(|_| is_exempt(person))?));
    let queue: Vec<PersonId> =
        queue.iter().map(|&person| PersonId::new(person)).filter(|&own| !is_exempt(own)).collect();
    let (mut earliest, mut seated) = (IdVec::like(&model.people, Rank::FIRST), 0);
    let limit = board.steps() + tuning::SEQUENCE_STEPS.0 + tuning::SEQUENCE_STEPS.1 * queue.len() as u64;
    let rank = |board: &Board, person: PersonId| board.seat_of(person).map(|seat| model.seats[seat].rank);
    while let Some(&person) = queue.get(seated) {
        let after = queue[..seated].last().and_then(|&last| rank(&board, last)).map_or(Rank::FIRST, Rank::next);
        let from = after.max(earliest[person]);
        let last_near = |(other, scope): (PersonId, Scope)| {
            let near = model.in_scope(board.seat_of(other)?, scope).inspect(|_| board.count(1));
            Some((near.map(|seat| model.seats[seat].rank).max(), other))
        };
        let teammates = model.units[model.unit_of(person)].iter().map(|&mate| (mate, Scope::Within(Reach::TOUCH)));
        let partners = model.required(person).iter().chain(model.wished(person)).filter(|partner| partner.wants_near);
        // One teammate is enough to be next to, but every partner must be near.
        let partners = partners.map(|partner| (partner.person, partner.scope)).filter_map(last_near);
        // A team that would wait for the next column does better to start there.
        let soon = Some(Rank::new(from.index() + model.units[model.unit_of(person)].len() - 1));
        let of_team = teammates.filter_map(last_near).max().map(|(last, mate)| (last.min(soon), mate));
        let deadline = partners.chain(of_team).min();
        let end = deadline.map_or(model.seats.len(), |(last, _)| last.map_or(0, |last| last.index() + 1));
        let fits = |&seat: &SeatId| {
            board.fits(person, seat) && board.joins_team(person, seat) && board.wishes_missed(person, seat) == 0
        };
        if let Some(seat) = model.by_rank.get(from.index()..end).unwrap_or_default().iter().copied().find(fits) {
            board.sit(person, seat);
            seated += 1;
            continue;
        }
        let (_, passed) = deadline.filter(|&(_, other)| !is_exempt(other) && board.steps() < limit)?;
        earliest[passed] = rank(&board, passed)?.next();
        while board.seat_of(passed).is_some() {
            seated -= 1;
            board.unseat(queue[seated]);
        }
        board.commit();
    }
    (board.is_complete() && model.units.ids().all(|unit| board.is_joined(unit))).then(|| board.seating())
}
