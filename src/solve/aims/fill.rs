//! `fill`: cheap seats, by the costs that [`compile`](crate::solve::compile) gives them.

use super::far::separate;
use super::{Board, Budget, Criterion, Incumbent, Kept, Schedule, Variant, score, tallies_before};
use crate::event::{Aim, Fill};
use crate::solve::model::{Groups, IdVec, PersonId, Reach, RoomId, SeatId};
use crate::solve::search::{Goal, branch_and_bound, exchange};
use crate::solve::tuning::aims as tuning;

pub struct Filling;

impl Criterion for Filling {
    fn measure(&self, board: &Board) -> i64 {
        board.score[Aim::Fill]
    }

    fn bound(&self, board: &Board, waiting: &[PersonId]) -> i64 {
        let cheapest = board.model.by_rank.iter().filter(|&&seat| board.occupant(seat).is_none()).take(waiting.len());
        self.measure(board) + cheapest.map(|&seat| board.model.seats[seat].cost).sum::<i64>()
    }

    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let model = incumbent.board.model;
        match model.fill {
            Fill::Spread if !model.is_repair() => widen_clearance(incumbent, budget),
            Fill::InOrder if !model.is_repair() => close_last_rooms(incumbent, budget),
            Fill::Spread | Fill::InOrder | Fill::Near | Fill::FewestRooms | Fill::Even { .. } | Fill::Along(_) => {}
        }
        if incumbent.needs_polish {
            incumbent.anneal(Aim::Fill, budget);
            branch_and_bound(incumbent.board, budget);
            incumbent.score = score(incumbent.board);
        }
        if incumbent.variant.clearance == Reach::WIDE && !model.has_teams() {
            separate_everyone(incumbent, budget);
        }
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, budget: &mut Budget) {
        exchange(board, kept, Goal::Fill, Schedule::of(tuning::FILL, budget), budget);
    }
}

/// To the widest pattern at which everyone fits.
fn widen_clearance(incumbent: &mut Incumbent, budget: &mut Budget) {
    let model = incumbent.board.model;
    let adds_something = |&reach: &Reach| model.seats.iter().any(|seat| !seat.clearance.includes(reach));
    let mut wider = Reach::PATTERNS.into_iter().rev().filter(adds_something);
    if !wider.any(|clearance| incumbent.adopt(Aim::Fill, Variant { clearance, ..incumbent.variant.clone() }, budget)) {
        incumbent.improve_first_seating(budget);
    }
}

/// Beyond the widest pattern, `spread` is `far` with everyone as one group.
fn separate_everyone(incumbent: &mut Incumbent, budget: &mut Budget) {
    let board = incumbent.search(|board| {
        let everyone = Groups::everyone(board.model.people.len());
        let (mut board, schedule) = (board, Schedule::of(tuning::SPREAD, budget));
        separate(&mut board, &|board| tallies_before(Aim::Fill, board), &everyone, schedule, budget);
        board.seating()
    });
    incumbent.take_unless_worse(board);
}

fn close_last_rooms(incumbent: &mut Incumbent, budget: &mut Budget) {
    while let Some(closed_rooms) = one_room_fewer(incumbent.board)
        && incumbent.adopt(Aim::Fill, Variant { closed_rooms, ..incumbent.variant.clone() }, budget)
    {}
}

/// The rooms to close so that the last one in use which nobody is bound to is empty, and no later one opens.
fn one_room_fewer(board: &Board) -> Option<Vec<RoomId>> {
    let model = board.model;
    let only_room = |seats: &[SeatId]| {
        let room = model.seats[*seats.first()?].room();
        seats.iter().all(|&seat| model.seats[seat].room() == room).then_some(room)
    };
    let bound = IdVec::marking(&model.rooms, model.classes.iter().filter_map(|class| only_room(&class.seats)));
    let is_used = |room: RoomId| model.rooms[room].seats().any(|seat| board.occupant(seat).is_some());
    let last = model.rooms.ids().rfind(|&room| is_used(room) && !bound[room])?;
    Some(model.rooms.ids().filter(|&room| room == last || !is_used(room)).collect())
}
