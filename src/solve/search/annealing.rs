//! Improves a seating that breaks no rule, by annealing.
//!
//! A step seats one unit somewhere else, finds new places for the few in its way, and is undone unless
//! the score allows it.

use super::insertion::{Inserter, homes, leader, nobody_moves, open_seats};
use crate::solve::board::{Board, Score};
use crate::solve::budget::Budget;
use crate::solve::model::NONE;

const STAGES: u64 = 40;

/// Stops early once nobody has moved or clashes, and the fill is down to `target`.
pub fn anneal(board: &mut Board, target: i64, steps: u64, budget: &mut Budget) {
    let model = board.model;
    let team = (model.people.len() as f64 / model.units.len().max(1) as f64).sqrt();
    if board.score.moved > 0 {
        cool(board, |score| score.moved as f64, (0.12, 0.05), |score| score.moved == 0, steps, budget);
    }
    if board.score.clashes > 0 {
        cool(
            board,
            |score| 1e3 * score.moved as f64 + score.clashes as f64,
            (0.3, 0.08),
            |score| score.clashes == 0,
            steps,
            budget,
        );
    }
    let is_repair = model.people.iter().any(|person| person.home != NONE);
    let hottest = match model.crowding {
        Some(costs) => costs[2] as f64,
        // A plan that is nearly the best would only be melted by more.
        None if (board.score.fill - target) * 100 < board.score.fill => 0.25 * team,
        None => 0.8 * team,
    };
    let energy = |score: Score| 1e11 * score.moved as f64 + 1e7 * score.clashes as f64 + score.fill as f64;
    cool(
        board,
        energy,
        (hottest, 0.1 * team),
        |score| score.fill <= target,
        if is_repair { steps / 4 } else { steps },
        budget,
    );
}

fn cool(
    best: &mut Board,
    energy: impl Fn(Score) -> f64,
    heat: (f64, f64),
    is_done: impl Fn(Score) -> bool,
    steps: u64,
    budget: &mut Budget,
) {
    let mut board = best.clone();
    board.commit();
    let mut mover = Mover::default();
    for stage in 0..STAGES {
        if is_done(best.score) || budget.is_late() {
            break;
        }
        let temperature = heat.0 * libm::pow(heat.1 / heat.0, stage as f64 / (STAGES - 1) as f64);
        mover.list_movable(&board);
        let limit = board.steps() + steps / STAGES;
        while board.steps() < limit && !is_done(board.score) {
            let Some(unit) = mover.choose(&board, budget) else { return };
            let before = board.score;
            if mover.shift(&mut board, unit, budget).is_some()
                && budget.accepts(energy(board.score) - energy(before), temperature)
            {
                mover.note_movable(&board);
                board.commit();
            } else {
                board.undo(0);
            }
            board.count(16);
        }
        if board.score < best.score {
            best.clone_from(&board);
        }
    }
}

#[derive(Default)]
struct Mover {
    inserter: Inserter,
    /// The seated units that are not wholly on their old seats. Moving any other would cost a move.
    movable: Vec<u32>,
    listed: Vec<bool>,
    anchors: Vec<u32>,
    homeless: Vec<u32>,
}

fn is_movable(board: &Board, unit: u32) -> bool {
    let model = board.model;
    let away = |&member: &u32| {
        board.seat_of(member).is_some_and(|seat| seat != model.person(member).home) && !model.is_fixed(member)
    };
    model.members(unit).iter().any(away)
}

impl Mover {
    fn list_movable(&mut self, board: &Board) {
        self.listed = (0..board.model.units.len() as u32).map(|unit| is_movable(board, unit)).collect();
        self.movable = (0..self.listed.len() as u32).filter(|&unit| self.listed[unit as usize]).collect();
    }

    fn note_movable(&mut self, board: &Board) {
        let units = board.seated_since(0).map(|(person, _)| board.model.person(person).unit);
        self.movable.extend(units.filter(|&unit| !std::mem::replace(&mut self.listed[unit as usize], true)));
    }

    /// A movable unit, by preference one that clashes.
    fn choose(&self, board: &Board, budget: &mut Budget) -> Option<u32> {
        let clashes = |unit: u32| {
            board
                .model
                .members(unit)
                .iter()
                .any(|&member| board.seat_of(member).is_some_and(|seat| board.price(member, seat).0 > 0))
        };
        let tries = if board.score.clashes > 0 && budget.rng.bool() { 8 } else { 0 };
        (0..tries)
            .filter_map(|_| budget.pick(&self.movable))
            .find(|&unit| clashes(unit))
            .or_else(|| budget.pick(&self.movable))
    }

    fn shift(&mut self, board: &mut Board, unit: u32, budget: &mut Budget) -> Option<()> {
        let from = board.seat_of(budget.pick(board.model.members(unit))?)?;
        board.lift_unit(unit);
        let anchor = destination(board, unit, from, budget)?;
        // Mostly gently, since most steps that lift many are undone.
        let mut force = if board.score.moved > 0 { 3 } else { usize::from(budget.rng.u8(..4) == 0) };
        self.inserter.place(board, unit, anchor, &|_: &Board, _| Some(1), budget).filter(|&lifted| lifted <= 3)?;
        self.homeless.clone_from(&self.inserter.lifted);
        while let Some(unit) = self.homeless.pop() {
            self.list_anchors(board, unit, budget);
            if self.inserter.place_best(board, unit, &self.anchors, &nobody_moves, budget).is_none() {
                force = force.checked_sub(1)?;
                for _ in 0..3 {
                    self.anchors.extend(destination(board, unit, from, budget));
                }
                self.inserter
                    .place_best(board, unit, &self.anchors, &|_: &Board, _| Some(1), budget)
                    .filter(|&lifted| lifted <= 1)?;
                self.homeless.extend(&self.inserter.lifted);
            }
        }
        Some(())
    }

    /// Where a unit that was in the way might go: home, to a place just freed, or to a cheap open one.
    fn list_anchors(&mut self, board: &Board, unit: u32, budget: &mut Budget) {
        let (model, leader) = (board.model, leader(board, unit));
        let is_team = model.members(unit).len() > 1;
        self.anchors.clear();
        for seat in board.vacated(0) {
            let freed = model.near(seat, model.seat(seat).gap).map(|(other, _)| other).chain([seat]);
            self.anchors.extend(freed.filter(|&seat| board.is_open(seat)));
        }
        if is_team {
            budget.rng.shuffle(&mut self.anchors);
            self.anchors.truncate(3);
        }
        self.anchors.extend(homes(board, unit).take(2));
        self.anchors.extend(open_seats(board, leader, 0).take(if is_team { 0 } else { 3 }));
        let rank = some_taken_seat(board, budget).map_or(0, |seat| model.seat(seat).rank);
        self.anchors.extend(open_seats(board, leader, rank).take(if is_team { 2 } else { 3 }));
    }
}

fn some_taken_seat(board: &Board, budget: &mut Budget) -> Option<u32> {
    board.seat_of(budget.rng.u32(..board.model.people.len() as u32))
}

/// Somewhere worth trying for a unit that has just left `from`.
fn destination(board: &Board, unit: u32, from: u32, budget: &mut Budget) -> Option<u32> {
    let (model, leader) = (board.model, leader(board, unit));
    let beside = |seat: u32, budget: &mut Budget| {
        let mut near = model.near(seat, 4);
        near.nth(budget.rng.usize(..=near.len())).map_or(seat, |(other, _)| other)
    };
    let seat = match budget.rng.u8(..10) {
        0..3 if homes(board, unit).next().is_some() => {
            homes(board, unit).nth(budget.rng.usize(..homes(board, unit).count()))
        }
        0..4 => Some(beside(from, budget)),
        4 => open_seats(board, leader, 0).take(budget.rng.usize(1..8)).last(),
        5 | 6 => {
            some_taken_seat(board, budget).and_then(|seat| open_seats(board, leader, model.seat(seat).rank).next())
        }
        7 => some_taken_seat(board, budget).map(|seat| beside(seat, budget)),
        _ => some_taken_seat(board, budget),
    };
    let suits_somebody = |&seat: &u32| model.members(unit).iter().any(|&member| model.allows(member, seat));
    seat.filter(suits_somebody).or_else(|| budget.pick(&model.class(leader).seats))
}
