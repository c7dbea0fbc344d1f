//! A plan that differs from the old one by as few moves as can be found.

use super::board::Board;
use super::budget::Budget;
use super::model::{Model, NONE, TOUCH};
use super::relax::Relaxed;
use super::{fresh, search};

pub fn repair<'a>(model: &'a Model<'a>, relaxed: &Relaxed, budget: &mut Budget) -> Board<'a> {
    let stayers = stayers(model);
    if stayers.is_complete() {
        return stayers;
    }
    let frozen: Vec<bool> = model.units.iter().map(|unit| stayers.seat_of(unit[0]).is_some()).collect();
    let mut best = stayers.clone();
    search::eject(&mut best, &frozen, budget.steps(15), budget);
    if search::branch_and_bound(&mut best, budget) && best.is_complete() {
        return best;
    }
    let seated_around_them = best.clone();
    for shares in [2, 2, 2, 2, 8, 30].into_iter().take(if budget.is_hurried() { 1 } else { usize::MAX }) {
        if best.is_complete() && (shares > 2 || best.score.moved <= stayers.score.moved + 1) {
            break;
        }
        let mut board = seated_around_them.clone();
        search::eject(&mut board, &[], budget.steps(shares), budget);
        best.keep_better(board);
    }
    if !best.is_complete() {
        let mut board = fresh::seat_everyone(model, relaxed, 8, budget);
        if board.score.unseated < best.score.unseated {
            send_home(&mut board);
            best = board;
        }
    }
    // Seating a few newcomers well needs only a short look; sparing somebody a move is worth a long one.
    let changes = stayers.score.unseated as u64;
    let shares = match (best.is_complete(), best.score.moved) {
        (false, _) => 4,
        (true, 2..) => 40,
        (true, _) => (2 + changes).min(40),
    };
    search::anneal(&mut best, 0, budget.steps(shares), budget);
    best
}

/// The units that can stay whole on their old seats. Where two conflict, the one with fewer conflicts stays.
fn stayers<'a>(model: &'a Model<'a>) -> Board<'a> {
    let homes: Vec<_> =
        model.people.iter().map(|person| (person.home != NONE).then(|| model.seat(person.home).place)).collect();
    let old = Board::of(model, &homes);
    let conflicts = |&member: &u32| old.seat_of(member).map_or(0, |seat| old.obstacles(member, seat).count() - 1);
    let mut units: Vec<&Vec<u32>> = model.units.iter().filter(|unit| !model.is_fixed(unit[0])).collect();
    units.sort_by_cached_key(|unit| unit.iter().map(conflicts).sum::<usize>());
    let mut board = Board::with_pins(model);
    for unit in units {
        let mark = board.mark();
        if !(unit.iter().all(|&member| board.sit_if_free(member, model.person(member).home)) && is_joined(&board, unit))
        {
            board.undo(mark);
        }
    }
    board.commit();
    board
}

fn is_joined(board: &Board, unit: &[u32]) -> bool {
    let model = board.model;
    let (mut joined, mut visited) = (vec![unit[0]], 0);
    while let Some(seat) =
        joined.get(visited).filter(|_| joined.len() < unit.len()).and_then(|&member| board.seat_of(member))
    {
        for other in model.near(seat, TOUCH).filter_map(|(other, _)| board.occupant(other)) {
            if model.person(other).unit == model.person(unit[0]).unit && !joined.contains(&other) {
                joined.push(other);
            }
        }
        visited += 1;
    }
    joined.len() == unit.len()
}

/// After a plan from nothing, swaps single people onto their old seats wherever that breaks no rule.
fn send_home(board: &mut Board) {
    let model = board.model;
    let is_alone = |person: u32| model.members(model.person(person).unit).len() == 1;
    for person in (0..model.people.len() as u32).filter(|&person| is_alone(person) && model.person(person).home != NONE)
    {
        let (home, mark) = (model.person(person).home, board.mark());
        let (Some(seat), other) = (board.seat_of(person), board.occupant(home)) else { continue };
        if other.is_none_or(|other| is_alone(other) && model.person(other).home != home) {
            other.into_iter().chain([person]).for_each(|person| board.lift(person));
            if !(board.sit_if_free(person, home) && other.is_none_or(|other| board.sit_if_free(other, seat))) {
                board.undo(mark);
            }
        }
    }
}
