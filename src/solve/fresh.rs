//! A plan from nothing: a multi-start search for a full seating, which is then improved aim by aim.
//!
//! Each aim is first tried as a rule, since the searches are far better at keeping rules than at counting.

use super::board::Board;
use super::budget::Budget;
use super::compile::{Variant, compile};
use super::model::{IdVec, Model, Reach, RoomId, SeatId};
use super::relax::{Relaxed, relax};
use super::search::{Coverage, Found, Moves};
use super::tuning::fresh as tuning;
use super::{proof, search};
use crate::event::{Event, Fill};

/// The event is passed on only to compile stricter variants of the model.
pub fn plan<'a>(event: &Event, model: &'a Model, relaxed: &Relaxed, budget: &mut Budget) -> Found<'a> {
    let mut found = seat_everyone(model, relaxed, tuning::ATTEMPTS, None, budget);
    if found.board.is_complete() {
        pursue_aims(event, &mut found, relaxed, budget);
    }
    found
}

fn pursue_aims(event: &Event, Found { board, coverage }: &mut Found, relaxed: &Relaxed, budget: &mut Budget) {
    let (model, mut variant) = (board.model, Variant::default());
    // What the complete search found cannot be improved.
    let mut is_improved = *coverage == Coverage::Complete;
    let mut improve_once = |board: &mut Board, budget: &mut Budget| {
        if !std::mem::replace(&mut is_improved, true) {
            improve(board, relaxed, budget);
        }
    };
    if !model.soft.is_empty() {
        let stricter = Variant { no_clashes: true, ..Variant::default() };
        if let Some(clash_free) = plan_variant(event, model, &stricter, budget) {
            (*board, variant) = (clash_free, stricter);
        } else {
            improve_once(board, budget);
        }
    } else if model.fill != Fill::Spread {
        improve_once(board, budget);
    }
    // A stricter variant's plan is taken if it has no more clashes.
    let adopt = |board: &mut Board<'_>, variant: Variant, budget: &mut Budget| {
        let found = plan_variant(event, board.model, &variant, budget);
        found.filter(|found| found.score.clashes <= board.score.clashes).map(|found| *board = found).is_some()
    };
    match model.fill {
        Fill::Near => {}
        Fill::Spread => {
            let adds_something = |&reach: &Reach| model.seats.iter().any(|seat| !seat.clearance.includes(reach));
            let mut wider = Reach::PATTERNS.into_iter().rev().filter(adds_something);
            if !wider.any(|clearance| adopt(board, Variant { clearance, ..variant.clone() }, budget)) {
                improve_once(board, budget);
            }
        }
        Fill::InOrder => {
            while let Some(closed_rooms) = one_room_fewer(board)
                && adopt(board, Variant { closed_rooms, ..variant.clone() }, budget)
            {}
        }
    }
}

/// A full seating of the model that also keeps to a stricter variant, if one is soon found.
fn plan_variant<'a>(event: &Event, model: &'a Model, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
    let stricter = compile(event, None, variant);
    if !proof::impossibility(&stricter).is_empty() {
        return None;
    }
    let relaxed = relax(&stricter, budget);
    if proof::teams_do_not_fit(&stricter, &relaxed).is_some() {
        return None;
    }
    let Found { mut board, coverage } = seat_everyone(&stricter, &relaxed, tuning::FEW_ATTEMPTS, None, budget);
    board.is_complete().then(|| {
        if coverage == Coverage::Partial {
            improve(&mut board, &relaxed, budget);
        }
        Board::of(model, &board.seating())
    })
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

/// The fullest seating of several attempts, the first of them on the relaxation's seats.
///
/// If the first fails, the complete search runs, unless `searched` has its result already.
pub fn seat_everyone<'a>(
    model: &'a Model,
    relaxed: &Relaxed,
    attempts: u64,
    mut searched: Option<Coverage>,
    budget: &mut Budget,
) -> Found<'a> {
    let (mut best, mut densest) = (Board::with_pins(model), None);
    for attempt in 0..if budget.is_for_partial() { tuning::FEW_ATTEMPTS } else { attempts } {
        if best.is_complete() || (attempt > 0 && (searched == Some(Coverage::Complete) || budget.must_stop())) {
            break;
        }
        let (mut board, shares) = if model.has_teams() {
            let mut board = Board::with_pins(model);
            let blocks = relaxed.blocks.iter().flatten().filter(|_| attempt % tuning::RELAXED_BLOCKS_EVERY == 0);
            search::fill_blocks(&mut board, blocks, budget);
            (board, tuning::ejection_for_teams(attempt))
        } else if attempt % tuning::CHEAPEST_SEATS_EVERY == 0 {
            let cheapest: Vec<SeatId> = relaxed.blocks.iter().flatten().flatten().copied().collect();
            (seat_singles(model, &cheapest, Moves::SwapsOnly, attempt, budget), tuning::EJECTION_FOR_SINGLES)
        } else {
            let densest = densest.get_or_insert_with(|| search::densest_seats(model));
            (seat_singles(model, densest, Moves::ToEmptySeatsToo, attempt, budget), tuning::EJECTION_FOR_SINGLES)
        };
        search::eject(&mut board, None, budget.steps(shares), budget);
        best.keep_better(board);
        if !best.is_complete() {
            searched.get_or_insert_with(|| search::branch_and_bound(&mut best, budget));
        }
    }
    Found { board: best, coverage: searched.unwrap_or(Coverage::Partial) }
}

/// Lays single people on the seats, and removes their conflicts with the first kind of moves, or else with any.
fn seat_singles<'a>(model: &'a Model, seats: &[SeatId], first: Moves, attempt: u64, budget: &mut Budget) -> Board<'a> {
    let mut board = search::fill_seats(model, seats, budget);
    // With too many people there is no end to the conflicts.
    if !budget.is_for_partial() {
        search::seat_despite_conflicts(&mut board, seats, budget);
        let in_place = budget.steps(tuning::PATIENCE_IN_PLACE);
        if !(first == Moves::SwapsOnly && search::min_conflicts(&mut board, first, in_place, budget)) {
            search::min_conflicts(&mut board, Moves::ToEmptySeatsToo, budget.steps(tuning::patience(attempt)), budget);
        }
    }
    board.without_conflicts()
}

fn improve(board: &mut Board, relaxed: &Relaxed, budget: &mut Budget) {
    let slack = if board.model.fill == Fill::Near { relaxed.bound / tuning::CLOSE_ENOUGH } else { 0 };
    let target = (relaxed.bound + slack) as i64;
    let could_be_better = board.score.clashes > 0 || board.score.fill > target;
    if could_be_better && search::branch_and_bound(board, budget) == Coverage::Partial {
        search::anneal(board, target, budget.steps(tuning::ANNEALING), budget);
    }
}
