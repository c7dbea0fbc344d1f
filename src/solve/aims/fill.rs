//! `fill`: cheap seats, by the costs that [`compile`](crate::solve::compile) gives them.

use super::far::{Gaps, separate};
use super::{Board, Budget, Criterion, Incumbent, Variant, tallies_before};
use crate::event::{Aim, Fill};
use crate::solve::model::{Groups, IdVec, PersonId, Reach, RoomId, SeatId};
use crate::solve::search::anneal_fill;
use crate::solve::tuning::far::SHARES_FOR_SPREAD;
use crate::solve::tuning::fresh::{ANNEALING, ANNEALING_AFTER_AIMS};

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
        if incumbent.score[Aim::Fill] > incumbent.good_fill {
            polish(incumbent, budget);
        }
        // More distance would be found in the rooms where it is only a guess.
        if incumbent.variant.clearance == Reach::WIDE
            && !model.has_teams()
            && !incumbent.event.shunned().contains(&true)
        {
            separate_everyone(incumbent, budget);
        }
    }
}

/// The earlier aims were met with little regard for the fill.
fn polish(incumbent: &mut Incumbent, budget: &mut Budget) {
    let (model, to_gain) = (incumbent.board.model, incumbent.score[Aim::Fill] - incumbent.good_fill);
    let misses_wishes = model.has_wishes() && incumbent.score[Aim::Clashes] > 0;
    let board = incumbent.search(|mut board| {
        let (kept, target) = (tallies_before(Aim::Fill, &board), board.score[Aim::Fill] - to_gain);
        let shares = if misses_wishes || !kept.is_empty() { ANNEALING_AFTER_AIMS } else { ANNEALING };
        anneal_fill(&mut board, kept, target, budget.steps(shares), budget);
        board.seating()
    });
    incumbent.take_if_better(board);
}

/// To the widest pattern at which everyone fits.
fn widen_clearance(incumbent: &mut Incumbent, budget: &mut Budget) {
    let model = incumbent.board.model;
    let adds_something = |&reach: &Reach| model.seats.iter().any(|seat| !seat.clearance.includes(reach));
    let mut wider = Reach::PATTERNS.into_iter().rev().filter(adds_something);
    wider.any(|clearance| incumbent.adopt(Aim::Fill, Variant { clearance, ..incumbent.variant.clone() }, budget));
}

/// Beyond the widest pattern, `spread` is `far` with everyone as one group.
fn separate_everyone(incumbent: &mut Incumbent, budget: &mut Budget) {
    let board = incumbent.search(|board| {
        let everyone = Groups::everyone(board.model.people.len());
        let mut board = board;
        separate(
            &mut board,
            &|board| tallies_before(Aim::Fill, board),
            &everyone,
            Gaps::ENDLESS,
            SHARES_FOR_SPREAD,
            budget,
        );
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
