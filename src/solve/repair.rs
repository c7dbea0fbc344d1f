//! A plan that differs from the old one by as few moves as can be found: the minimal perturbation problem.
//!
//! Whoever can stay is locked while the others are seated. Only if that fails may anybody move.

use super::aims::moves::least_moves;
use super::board::Board;
use super::budget::Budget;
use super::exact::{self, Bound};
use super::fresh::{self, Patience};
use super::model::{IdVec, Model, PersonId, UnitId};
use super::relax::Relaxed;
use super::search;
use super::search::{Coverage, Found};
use super::tuning::repair as tuning;
use crate::event::Aim;

/// It also returns a number of moves that no full seating beats. `earlier` is the best of the runs before.
pub fn repair<'a>(
    model: &'a Model,
    relaxed: &Relaxed,
    earlier: Option<&Board<'a>>,
    budget: &mut Budget,
) -> (Found<'a>, i64) {
    let mut start = stayers(model);
    if start.is_complete() {
        return (Found { board: start, coverage: Coverage::Partial }, 0);
    }
    let waiting = start.score.unseated as u64;
    let locked: IdVec<UnitId, bool> = model.units.iter().map(|unit| start.seat_of(unit[0]).is_some()).collect();
    let enough = budget.fixed_steps(tuning::STEPS_FOR_WAITING.0 + tuning::STEPS_FOR_WAITING.1 * waiting);
    search::eject(&mut start, Some(&locked), budget.steps(tuning::AROUND_STAYERS).min(enough), budget);
    let coverage = search::branch_and_bound(&mut start, budget);
    if coverage == Coverage::Complete && start.is_complete() {
        let least = start.score[Aim::Moves];
        return (Found { board: start, coverage }, least);
    }
    let mut repair = Repair { best: start.clone(), start, coverage, least: least_moves(model) };
    if let Some(board) = earlier {
        repair.best.keep_better(board.clone());
    }
    repair.move_stayers(budget);
    let Repair { mut best, mut coverage, least, .. } = repair;
    if !best.is_complete() {
        budget.reseed();
        let mut found = fresh::seat_everyone(model, relaxed, Patience::Thorough, Some(coverage), budget);
        coverage = found.coverage;
        if found.board.score.unseated < best.score.unseated {
            return_to_old_seats(&mut found.board);
            best = found.board;
        }
    }
    budget.improve_if(best.is_complete());
    let shares = match (best.is_complete(), best.score[Aim::Moves]) {
        _ if budget.is_trial() => 0,
        (false, _) => tuning::ANNEALING_IF_PARTIAL,
        (true, moved) if moved > least => tuning::MOST_ANNEALING,
        (true, _) => (tuning::LEAST_ANNEALING + waiting).min(tuning::MOST_ANNEALING),
    };
    search::anneal_moves(&mut best, least, budget.steps(shares), budget);
    search::anneal_clashes(&mut best, Vec::new(), budget.steps(shares), budget);
    search::anneal_fill(&mut best, Vec::new(), 0, budget.steps(shares), budget);
    (Found { board: best, coverage }, least)
}

struct Repair<'a> {
    /// Everyone who can stay, and as many others as fit around them.
    start: Board<'a>,
    best: Board<'a>,
    coverage: Coverage,
    least: i64,
}

impl Repair<'_> {
    fn is_fewest(&self) -> bool {
        self.best.is_complete() && self.best.score[Aim::Moves] <= self.least
    }

    /// The quickest search comes first, and each runs only while there may be a better seating.
    fn move_stayers(&mut self, budget: &mut Budget) {
        for shares in tuning::SHORT_TRIES {
            if !self.is_fewest() {
                self.eject_anybody(shares, budget);
            }
        }
        if self.is_fewest() || self.coverage == Coverage::Complete || !budget.is_thorough() {
            return;
        }
        budget.improve_if(self.best.is_complete());
        match exact::optimise(&mut self.best, Aim::Moves, budget) {
            Bound::AtLeast(least) => self.least = self.least.max(least),
            Bound::Impossible => return self.coverage = Coverage::Complete,
        }
        for (run, shares) in tuning::GROWTH.into_iter().enumerate().filter(|_| self.start.model.has_teams()) {
            if !self.is_fewest() {
                budget.improve_if(self.best.is_complete());
                let mut board = if run % 2 == 0 { self.start.clone() } else { self.best.clone() };
                search::reshape_teams(&mut board, self.least, budget.steps(shares), budget);
                self.best.keep_better(board);
            }
        }
        for shares in tuning::LONG_TRIES {
            if !self.best.is_complete() {
                self.eject_anybody(shares, budget);
            }
        }
    }

    fn eject_anybody(&mut self, shares: u64, budget: &mut Budget) {
        let mut board = self.start.clone();
        search::eject(&mut board, None, budget.steps(shares), budget);
        self.best.keep_better(board);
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
