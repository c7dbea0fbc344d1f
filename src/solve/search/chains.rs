//! Simulated annealing over short ejection chains, which improves a seating that breaks no rule.
//!
//! A move inserts one unit somewhere else, finds new places for the few that it ejects, and is undone unless the
//! Metropolis criterion accepts it. The aims are annealed one after another, in their order.

use std::cmp::Ordering;

use super::insertion::{Inserter, cheap_open_seat, eject_nobody, open_seats, seats_near_partners};
use crate::event::{Aim, Fill};
use crate::solve::aims::Tally;
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::board::{Board, Mark};
use crate::solve::budget::Budget;
use crate::solve::model::{Id, IdSet, PersonId, Rank, Ring, SeatId, UnitId};
use crate::solve::tuning::exchange::STEPS_PER_TALLY;
use crate::solve::tuning::{annealing as tuning, fill, steps};

/// Stops early once no more than `least` have moved.
pub fn anneal_moves(board: &mut Board, least: i64, steps: u64, budget: &mut Budget) {
    cool(board, Vec::new(), (Aim::Moves, least), Schedule::new(tuning::MOVES, steps), budget);
}

/// Moves nobody more.
pub fn anneal_clashes(board: &mut Board, kept: Vec<Tally>, steps: u64, budget: &mut Budget) {
    let model = board.model;
    // Wishes have a search of their own, which cannot reshape a team or follow a chain of moves.
    if board.score[Aim::Clashes] > 0 && (!model.has_wishes() || model.has_teams() || !model.soft.is_empty()) {
        let weights = model.people.ids().flat_map(|person| model.wished(person)).map(|partner| partner.weight);
        let lightest = f64::from(weights.min().filter(|_| model.soft.is_empty()).unwrap_or(1));
        let temperatures = (tuning::CLASHES.0 * lightest, tuning::CLASHES.1 * lightest);
        cool(board, kept, (Aim::Clashes, 0), Schedule::new(temperatures, steps), budget);
    }
}

/// No other aim that the board counts gets worse, nor do the `kept` tallies. It stops early at the `target`.
pub fn anneal_fill(board: &mut Board, kept: Vec<Tally>, target: i64, steps: u64, budget: &mut Budget) {
    let model = board.model;
    let scale = (model.people.len() as f64 / model.units.len().max(1) as f64).sqrt();
    let hottest = if model.fill == Fill::Spread { fill::crowding(Ring::Around) as f64 } else { tuning::FILL.0 * scale };
    let steps = if model.is_repair() { steps / tuning::REPAIR_FILL_DIVISOR } else { steps };
    cool(board, kept, (Aim::Fill, target), Schedule::new((hottest, tuning::FILL.1 * scale), steps), budget);
}

/// Has the tallies follow the changes since the last commit, unless one would rise above its number.
fn keeps(tallies: &mut [(i64, Tally)], board: &Board) -> bool {
    let changes = || board.changes_since(Mark::LAST_COMMIT).inspect(|_| board.count(STEPS_PER_TALLY));
    let risen = tallies.iter_mut().position(|(most, tally)| {
        changes().for_each(|(person, seat, sits)| tally.change(person, seat, sits));
        tally.value > *most
    });
    for (_, tally) in &mut tallies[..risen.map_or(0, |last| last + 1)] {
        changes().rev().for_each(|(person, seat, sits)| tally.change(person, seat, !sits));
    }
    risen.is_none()
}

/// Lowers one aim as far as `target`, and never trades an earlier one for it.
fn cool(best: &mut Board, kept: Vec<Tally>, (aim, target): (Aim, i64), schedule: Schedule, budget: &mut Budget) {
    let (mut board, mut chain) = (best.clone(), Chain::default());
    let mut kept: Vec<_> = kept.into_iter().map(|tally| (tally.value, tally)).collect();
    board.commit();
    let try_move = |(units, board): &mut (IdSet<UnitId>, Board), temperature, budget: &mut Budget| {
        let (before, start) = (Some(board.score).filter(|score| score[aim] > target)?, board.steps());
        let is_made = chain.relocate(board, budget.pick(units)?, budget).is_some()
            && match board.score.before(aim).cmp(&before.before(aim)) {
                Ordering::Equal => budget.accepts((board.score[aim] - before[aim]) as f64, temperature),
                earlier => earlier.is_lt(),
            }
            && keeps(&mut kept, board);
        if is_made {
            units.extend(board.seated_since(Mark::LAST_COMMIT).map(|(person, _)| board.model.unit_of(person)));
            board.commit();
        } else {
            board.undo(Mark::LAST_COMMIT);
        }
        board.count(steps::TURN);
        Some(board.steps() - start)
    };
    anneal(&mut (candidates(&board), board), schedule, budget, try_move, |(units, board)| {
        *units = candidates(board);
        if board.score < best.score {
            best.clone_from(board);
        }
    });
}

/// The seated units that are not wholly on their old seats. Starting with any other would cost a move.
fn candidates(board: &Board) -> IdSet<UnitId> {
    let model = board.model;
    let is_away =
        |&member: &PersonId| board.seat_of(member).is_some_and(|seat| Some(seat) != model.people[member].old_seat);
    IdSet::of(&model.units, model.movable_units().filter(|&unit| model.units[unit].iter().any(is_away)))
}

/// Scratch space for one move.
#[derive(Default)]
struct Chain {
    inserter: Inserter,
    anchors: Vec<SeatId>,
    unseated: Vec<UnitId>,
}

impl Chain {
    /// On `None`, the board is left half changed.
    fn relocate(&mut self, board: &mut Board, unit: UnitId, budget: &mut Budget) -> Option<()> {
        let one_each = |_: &Board, _| Some(1);
        let from = board.seat_of(budget.pick(&board.model.units[unit])?)?;
        board.unseat_unit(unit);
        let anchor = destination(board, unit, from, budget)?;
        let mut further = if board.score[Aim::Moves] > 0 { tuning::REPAIR_CHAIN } else { 1 };
        self.inserter
            .insert(board, unit, anchor, &one_each, budget)
            .filter(|&ejected| ejected <= tuning::MOST_EJECTED)?;
        self.unseated.clone_from(&self.inserter.ejected);
        while let Some(unit) = self.unseated.pop() {
            self.list_anchors(board, unit, budget);
            if self.inserter.insert_best(board, unit, &self.anchors, &eject_nobody, budget).is_none() {
                further = further.checked_sub(1)?;
                for _ in 0..tuning::ANCHORS {
                    self.anchors.extend(destination(board, unit, from, budget));
                }
                self.inserter
                    .insert_best(board, unit, &self.anchors, &one_each, budget)
                    .filter(|&ejected| ejected <= 1)?;
                self.unseated.extend(&self.inserter.ejected);
            }
        }
        Some(())
    }

    /// Where an ejected unit might go: to a place just freed, to its old seats, or to a cheap open seat.
    fn list_anchors(&mut self, board: &Board, unit: UnitId, budget: &mut Budget) {
        let (model, leader) = (board.model, board.model.most_constrained(unit));
        let is_team = model.units[unit].len() > 1;
        self.anchors.clear();
        for seat in board.vacated_since(Mark::LAST_COMMIT) {
            self.anchors.extend(model.footprint(seat).filter(|&seat| board.is_open(seat)));
        }
        if is_team {
            budget.shuffle(&mut self.anchors);
            self.anchors.truncate(tuning::ANCHORS);
        }
        self.anchors.extend(model.old_seats(unit).take(tuning::ANCHORS));
        self.anchors.extend(seats_near_partners(board, unit, budget));
        if !is_team {
            self.anchors.extend(open_seats(board, leader, Rank::FIRST).take(tuning::ANCHORS));
        }
        let rank = somebodys_seat(board, budget).map_or(Rank::FIRST, |seat| model.seats[seat].rank);
        self.anchors.extend(open_seats(board, leader, rank).take(tuning::ANCHORS));
    }
}

fn somebodys_seat(board: &Board, budget: &mut Budget) -> Option<SeatId> {
    board.seat_of(PersonId::new(budget.rng.u32(..board.model.people.len() as u32) as usize))
}

/// Somewhere worth trying for a unit that has just left `from`. Most are among the seats in use, as good plans are.
fn destination(board: &Board, unit: UnitId, from: SeatId, budget: &mut Budget) -> Option<SeatId> {
    let (model, leader) = (board.model, board.model.most_constrained(unit));
    let on_or_near = |seat: SeatId, budget: &mut Budget| {
        let mut near = model.nearby(seat);
        near.nth(budget.below(near.len() + 1)).unwrap_or(seat)
    };
    let old_seats = model.old_seats(unit).count();
    let seat = match budget.rng.u8(..6) {
        0 if old_seats > 0 => model.old_seats(unit).nth(budget.below(old_seats)),
        0 | 1 => Some(on_or_near(from, budget)),
        2 => cheap_open_seat(board, leader, budget),
        3 => somebodys_seat(board, budget).and_then(|seat| open_seats(board, leader, model.seats[seat].rank).next()),
        4 => somebodys_seat(board, budget).map(|seat| on_or_near(seat, budget)),
        _ => somebodys_seat(board, budget),
    };
    let suits_a_member = |&seat: &SeatId| model.units[unit].iter().any(|&member| model.allows(member, seat));
    seat.filter(suits_a_member).or_else(|| budget.pick(&model.class(leader).seats))
}
