//! `spare`: room for latecomers. As a rule, they are seated as more people.

use super::{Arrival, Board, Budget, Criterion, Draft, Incumbent, Penalty, Planner};
use crate::event::{Aim, Spare};
use crate::message::{Message, Tag, message};
use crate::solve::compile::{Latecomer, Variant, compile};
use crate::solve::model::{IdVec, PersonId, RoomId, SeatId};
use crate::solve::proof;
use crate::solve::search::spare_seats::{reach, spare_seats, total, worth};
use crate::solve::tuning::aims as tuning;
use crate::text::number;

pub struct SpareSeats;

impl Criterion for SpareSeats {
    fn measure(&self, board: &Board) -> i64 {
        let wanted = board.model.spare.iter().map(|spare| spare.people).enumerate();
        worth(board.model, wanted) - total(board.model, &spare_seats(board))
    }

    fn penalty<'a>(&self, Arrival { board, person, spare }: Arrival<'a>) -> Option<Penalty<'a>> {
        let held = held_for_others(board, person, spare.to_vec());
        Some(Box::new(move |seat| lost(board, person, seat, &held[board.model.seats[seat].room()]) as i64))
    }

    /// The latecomers get the furthest seats that suit them, which spares the walk; failing that, any.
    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        if incumbent.score[Aim::Spare] == 0 {
            return;
        }
        let (model, have, mut counts) = (incumbent.board.model, fitting(incumbent.board), not_ruled_out(incumbent));
        let unseated = compile(incumbent.event, None, &incumbent.variant);
        let (mut furthest, mut left) = (latecomers_on(&Board::with_pins(&unseated)), counts.clone());
        furthest.retain(|late| left[late.kind].checked_sub(1).map(|rest| left[late.kind] = rest).is_some());
        let mut tries = vec![furthest];
        for _ in 0..tuning::SPARE_TRIES {
            tries.push(latecomers(&counts));
            counts = counts.iter().zip(&have).map(|(&count, &have)| count.midpoint(have.min(count))).collect();
        }
        for latecomers in tries {
            if worth(model, latecomers.iter().map(|late| (late.kind, 1))) > total(model, &spare_seats(incumbent.board))
                && let Some(draft) = incumbent.plan(&Variant { latecomers, ..incumbent.variant.clone() }, budget)
            {
                incumbent.take_draft_if(draft, |new, old| new < old);
            }
        }
    }

    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let (draft, incumbent) = (planner.plan(variant, budget)?, planner.incumbent);
        if self.measure(&draft.board) <= incumbent.score[Aim::Spare] {
            return Some(draft);
        }
        planner.plan(&Variant { latecomers: latecomers(&fitting(incumbent.board)), ..variant.clone() }, budget)
    }
}

/// How many of each kind there is room for.
fn fitting(board: &Board) -> Vec<usize> {
    spare_seats(board).iter().map(Vec::len).collect()
}

/// So many latecomers of each kind, with no seats chosen.
fn latecomers(counts: &[usize]) -> Vec<Latecomer> {
    counts.iter().enumerate().flat_map(|(kind, &count)| vec![Latecomer { kind, seat: None }; count]).collect()
}

/// The latecomers for whom a board has room, on those seats.
pub fn latecomers_on(board: &Board) -> Vec<Latecomer> {
    let on = |kind, seat: SeatId| Latecomer { kind, seat: Some(board.model.seats[seat].place) };
    spare_seats(board)
        .into_iter()
        .enumerate()
        .flat_map(|(kind, seats)| seats.into_iter().map(move |seat| on(kind, seat)))
        .collect()
}

/// The most latecomers of each kind in turn that no proof rules out, those with the fewest seats first.
fn not_ruled_out(incumbent: &Incumbent) -> Vec<usize> {
    let spare = &incumbent.board.model.spare;
    let may_fit = |counts: &[usize]| {
        let variant = Variant { latecomers: latecomers(counts), ..incumbent.variant.clone() };
        proof::impossibility(&compile(incumbent.event, None, &variant)).is_empty()
    };
    let mut counts: Vec<usize> = spare.iter().map(|spare| spare.class.seats.len().min(spare.people)).collect();
    if !may_fit(&counts) {
        let (wanted, mut kinds) =
            (std::mem::replace(&mut counts, vec![0; spare.len()]), (0..spare.len()).collect::<Vec<_>>());
        kinds.sort_by_key(|&kind| spare[kind].class.seats.len());
        for kind in kinds {
            let with = |&count: &usize| may_fit(&[&counts[..kind], &[count], &counts[kind + 1..]].concat());
            counts[kind] = (1..=wanted[kind]).collect::<Vec<_>>().partition_point(with);
        }
    }
    counts
}

/// Whether the spare seats would not all be left.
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

/// How many of its room's spare seats would be lost.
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

pub fn sentence(wanted: &[Spare], fit: &[usize]) -> Option<Message> {
    let part = |(wanted, &fit): (&Spare, &usize)| {
        let of = if fit < wanted.people { format!(" of {}", number(wanted.people)) } else { String::new() };
        let need = wanted.need.as_ref().map_or("no need".into(), |need| message!("the need {}", Tag(need)));
        message!("{}{of} with {}", number(fit), need)
    };
    let parts = Message::list(wanted.iter().zip(fit).filter(|(wanted, _)| wanted.people > 0).map(part), 10);
    (!parts.is_empty()).then(|| message!("Room for latecomers: {}.", parts))
}
