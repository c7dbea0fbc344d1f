//! A plan from nothing.

use super::board::Board;
use super::budget::Budget;
use super::model::{Model, Variant};
use super::relax::{Relaxed, relax};
use super::{proof, search};
use crate::event::{Fill, Seating};

/// The best plan found.
pub fn plan<'a>(model: &'a Model<'a>, relaxed: &Relaxed, budget: &mut Budget) -> Board<'a> {
    let mut board = seat_everyone(model, relaxed, 12, budget);
    if !board.is_complete() {
        return board;
    }
    let (event, mut variant) = (model.event, Variant::default());
    let mut best = None;
    // Each aim is first tried as a rule, since the search is far better at keeping rules than at counting.
    if !model.soft.is_empty() {
        let stricter = Variant { no_clashes: true, ..Variant::default() };
        best = under(model, &stricter, budget);
        variant = if best.is_some() { stricter } else { variant };
    }
    let as_good = |seating: &Seating, other: &Board| Board::of(model, seating).score.clashes <= other.score.clashes;
    if best.is_none() && (event.rules.fill != Fill::Spread || !model.soft.is_empty()) {
        improve(&mut board, relaxed, budget);
    }
    board = best.map_or(board, |seating| Board::of(model, &seating));
    match event.rules.fill {
        Fill::Near => {}
        Fill::Spread => {
            let own_gap = model.seats.iter().map(|seat| seat.gap).min().unwrap_or(4);
            let mut wider =
                (own_gap + 1..=4).rev().filter_map(|gap| under(model, &Variant { gap, ..variant.clone() }, budget));
            match wider.find(|seating| as_good(seating, &board)) {
                Some(seating) => board = Board::of(model, &seating),
                None => improve(&mut board, relaxed, budget),
            }
        }
        Fill::InOrder => {
            while let Some(closed_rooms) = one_room_fewer(&board) {
                let fewer = under(model, &Variant { closed_rooms, ..variant.clone() }, budget);
                let Some(seating) = fewer.filter(|seating| as_good(seating, &board)) else { break };
                board = Board::of(model, &seating);
            }
        }
    }
    board
}

/// A full plan under stricter variant, if one is soon found.
fn under(model: &Model, variant: &Variant, budget: &mut Budget) -> Option<Seating> {
    let stricter = Model::new(model.event, &[], variant);
    proof::impossibility(&stricter).is_empty().then_some(())?;
    let relaxed = relax(&stricter, budget);
    proof::crowding(&stricter, &relaxed).is_none().then_some(())?;
    let mut board = seat_everyone(&stricter, &relaxed, 2, budget);
    board.is_complete().then(|| {
        improve(&mut board, &relaxed, budget);
        board.seating()
    })
}

/// The rooms to close so that the last one in use which nobody is bound to is empty, and no later one opens.
fn one_room_fewer(board: &Board) -> Option<Vec<usize>> {
    let model = board.model;
    let room_of = |seat: &u32| model.seat(*seat).place.room;
    let mut bound = vec![false; model.rooms.len()];
    for class in &model.classes {
        if let Some(room) =
            class.seats.first().map(room_of).filter(|&room| class.seats.iter().all(|seat| room_of(seat) == room))
        {
            bound[room] = true;
        }
    }
    let is_used = |room: usize| model.rooms[room].clone().any(|seat| board.occupant(seat).is_some());
    let last = (0..bound.len()).rfind(|&room| is_used(room) && !bound[room])?;
    Some((0..bound.len()).filter(|&room| room == last || !is_used(room)).collect())
}

/// The fullest seating of several attempts, the first of them on the relaxation's seats.
pub fn seat_everyone<'a>(model: &'a Model<'a>, relaxed: &Relaxed, attempts: u64, budget: &mut Budget) -> Board<'a> {
    let (mut best, mut densest) = (Board::with_pins(model), None);
    for attempt in 0..if budget.is_hurried() { 2 } else { attempts } {
        if best.is_complete() || (attempt > 0 && budget.is_late()) {
            break;
        }
        let mut board = if model.has_teams() {
            search::fill_shapes(model, if attempt % 2 == 0 { &relaxed.shapes } else { &[] }, budget)
        } else {
            let cheapest = attempt % 4 == 0;
            let slots = if cheapest {
                &relaxed.shapes.concat()
            } else {
                &*densest.get_or_insert_with(|| search::densest_seats(model))
            };
            let mut board = search::fill_slots(model, slots, budget);
            // With too many people there is no end to the conflicts.
            if !budget.is_hurried() {
                search::squeeze_in(&mut board, slots, budget);
                if !(cheapest && search::min_conflicts(&mut board, false, budget.steps(3), budget)) {
                    search::min_conflicts(&mut board, true, budget.steps(8 + 2 * attempt), budget);
                }
            }
            board.without_conflicts()
        };
        search::eject(&mut board, &[], budget.steps(if model.has_teams() { 20 + 4 * attempt } else { 4 }), budget);
        best.keep_better(board);
        if attempt == 0 && !best.is_complete() && search::branch_and_bound(&mut best, budget) {
            break;
        }
    }
    best
}

fn improve(board: &mut Board, relaxed: &Relaxed, budget: &mut Budget) {
    // Within a fiftieth of a percent there is nothing to gain that anybody would notice.
    let slack = if board.model.event.rules.fill == Fill::Near { relaxed.bound / 5000 } else { 0 };
    let target = (relaxed.bound + slack) as i64;
    if (board.score.clashes > 0 || board.score.fill > target) && !search::branch_and_bound(board, budget) {
        search::anneal(board, target, budget.steps(60), budget);
    }
}
