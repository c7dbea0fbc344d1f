//! A plan that differs from the old one by as few moves as can be found: the minimal perturbation problem.
//!
//! Whoever can stay is locked while the others are seated. Only if that fails may anybody be ejected.

use super::board::Board;
use super::budget::Budget;
use super::model::{IdVec, Model, PersonId, UnitId};
use super::relax::Relaxed;
use super::search::{Coverage, Found};
use super::tuning::repair as tuning;
use super::{fresh, search};

pub fn repair<'a>(model: &'a Model, relaxed: &Relaxed, budget: &mut Budget) -> Found<'a> {
    let mut best = stayers(model);
    if best.is_complete() {
        return Found { board: best, coverage: Coverage::Partial };
    }
    let of_stayers = best.score;
    let locked: IdVec<UnitId, bool> = model.units.iter().map(|unit| best.seat_of(unit[0]).is_some()).collect();
    search::eject(&mut best, Some(&locked), budget.steps(tuning::AROUND_STAYERS), budget);
    let coverage = search::branch_and_bound(&mut best, budget);
    if coverage == Coverage::Complete && best.is_complete() {
        return Found { board: best, coverage };
    }
    eject_stayers(&mut best, of_stayers.moved, budget);
    if !best.is_complete() {
        let mut board = fresh::seat_everyone(model, relaxed, tuning::FRESH_ATTEMPTS, Some(coverage), budget).board;
        if board.score.unseated < best.score.unseated {
            return_to_old_seats(&mut board);
            best = board;
        }
    }
    let shares = match (best.is_complete(), best.score.moved) {
        (false, _) => tuning::ANNEALING_IF_PARTIAL,
        (true, 2..) => tuning::MOST_ANNEALING,
        (true, _) => (tuning::LEAST_ANNEALING + of_stayers.unseated as u64).min(tuning::MOST_ANNEALING),
    };
    search::anneal(&mut best, 0, budget.steps(shares), budget);
    Found { board: best, coverage }
}

/// Keeps the best of several ejection searches in which anybody may move. `displaced` people have lost their seats.
fn eject_stayers(best: &mut Board, displaced: i64, budget: &mut Budget) {
    let start = best.clone();
    let short = tuning::SHORT_TRIES.map(|shares| (shares, true));
    for (shares, even_if_complete) in short.into_iter().chain(tuning::LONG_TRIES.map(|shares| (shares, false))) {
        if best.is_complete() && (!even_if_complete || best.score.moved <= displaced + 1) {
            break;
        }
        let mut board = start.clone();
        search::eject(&mut board, None, budget.steps(shares), budget);
        best.keep_better(board);
        if budget.is_for_partial() {
            break;
        }
    }
}

/// The units that can stay whole on their old seats. Where two conflict, the one with fewer conflicts stays.
fn stayers(model: &Model) -> Board<'_> {
    let old = Board::with_seats(model, |person| model.people[person].old_seat);
    let conflicts = |&member: &PersonId| old.seat_of(member).map_or(0, |seat| old.obstacles(member, seat).len() - 1);
    let mut units: Vec<UnitId> = model.movable_units().collect();
    units.sort_by_cached_key(|&unit| model.units[unit].iter().map(conflicts).sum::<usize>());
    Board::with_units(model, units, |person| model.people[person].old_seat)
}

/// After a plan from nothing, swaps single people onto their old seats wherever that breaks no rule.
fn return_to_old_seats(board: &mut Board) {
    let model = board.model;
    for person in model.people.ids().filter(|&person| model.team_of(person).is_none()) {
        let (Some(seat), Some(old_seat)) = (board.seat_of(person), model.people[person].old_seat) else { continue };
        let (other, mark) = (board.occupant(old_seat), board.mark());
        if other.is_none_or(|other| model.team_of(other).is_none() && model.people[other].old_seat != Some(old_seat)) {
            other.into_iter().chain([person]).for_each(|person| board.unseat(person));
            if !(board.sit_if_fits(person, old_seat) && other.is_none_or(|other| board.sit_if_fits(other, seat))) {
                board.undo(mark);
            }
        }
    }
}
