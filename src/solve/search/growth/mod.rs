//! Simulated annealing in which teams change shape a seat at a time, as cells do in the cellular Potts model.
//!
//! Ejecting whole teams cannot pack large ones, or those with rivals, tightly. Here a team may be seated in part, and
//! the energy counts the seats that the gaps between rivals use up, so the gaps shrink and the waiting members fit.

mod blocks;
mod zones;

use blocks::Blocks;
pub use zones::seat_at_tables;

use crate::event::Aim;
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Groups, Id, IdSet, IdVec, Model, PersonId, Rank, Reach, SeatId, UnitId};
use crate::solve::tuning::growth::{self as tuning, Weights};
use crate::solve::tuning::steps;

/// Whether some units may touch each other though they have rivals.
pub fn has_allies(model: &Model) -> bool {
    zones::allies(model).is_some()
}

/// Seats more people, until everyone has a seat or the steps are spent.
pub fn pack_teams(best: &mut Board, steps: u64, budget: &mut Budget) {
    let start = zones::allies(best.model)
        .map_or_else(|| best.clone(), |groups| zones::seat_in_zones(best.model, groups, budget));
    Search::new(start, best, tuning::FOR_PACKING, i64::MAX).run(steps, budget);
}

/// Seats more people and moves fewer, until no more than `least` have moved or the steps are spent.
pub fn reshape_teams(best: &mut Board, least: i64, steps: u64, budget: &mut Budget) {
    Search::new(best.clone(), best, tuning::FOR_REPAIR, least).run(steps, budget);
}

struct Search<'a, 'b> {
    blocks: Blocks<'a>,
    /// It only ever has whole teams.
    best: &'b mut Board<'a>,
    least_moves: i64,
    weights: Weights,
    movable: Vec<PersonId>,
    /// Everyone without a seat or off their old one, and some others.
    suspects: IdSet<PersonId>,
    /// How much more it costs that somebody has no seat, for the time that they have waited.
    waited: IdVec<PersonId, f64>,
    /// With their members.
    allies: Option<(&'a Groups, Vec<Vec<PersonId>>)>,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(board: Board<'a>, best: &'b mut Board<'a>, weights: Weights, least_moves: i64) -> Self {
        let model = board.model;
        let movable: Vec<PersonId> = model.people.ids().filter(|&person| !model.is_fixed(person)).collect();
        Self {
            blocks: Blocks::new(board),
            best,
            least_moves,
            weights,
            suspects: IdSet::of(&model.people, movable.iter().copied()),
            movable,
            waited: IdVec::like(&model.people, 0.0),
            allies: zones::allies(model).map(|groups| (groups, groups.members())),
        }
    }

    fn run(mut self, steps: u64, budget: &mut Budget) {
        let keep_if_best = |search: &mut Self| search.best.keep_better(search.blocks.board.without_conflicts());
        anneal(&mut self, Schedule::new(tuning::TEMPERATURES, steps), budget, Self::try_move, keep_if_best);
    }

    fn try_move(&mut self, temperature: f64, budget: &mut Budget) -> Option<u64> {
        if self.best.is_complete() && self.best.score[Aim::Moves] <= self.least_moves {
            return None;
        }
        let (board, start) = (&self.blocks.board, self.blocks.board.steps());
        if board.is_complete() && (!self.best.is_complete() || board.score[Aim::Moves] < self.best.score[Aim::Moves]) {
            self.best.clone_from(board);
        }
        let (model, covered, moved) =
            (self.blocks.board.model, self.blocks.covered, self.blocks.board.score[Aim::Moves]);
        self.blocks.board.count(steps::GROWTH_TURN);
        let person = self.choose(budget)?;
        let made = if budget.one_in(tuning::SWAP_ODDS) {
            self.swap_units(model.unit_of(person), budget)
        } else {
            self.relocate(person, budget)
        };
        let of_change = |&(person, _, sits): &(PersonId, SeatId, bool)| {
            (self.weights.unseated + self.waited[person]) * if sits { -1.0 } else { 1.0 }
        };
        let rise = self.blocks.changes.iter().map(of_change).sum::<f64>()
            + self.weights.covered * (self.blocks.covered - covered) as f64
            + self.weights.moved * (self.blocks.board.score[Aim::Moves] - moved) as f64;
        if made.is_some() && budget.accepts(rise, temperature) {
            self.suspects.extend(self.blocks.changes.iter().map(|&(person, ..)| person));
            self.blocks.commit();
        } else {
            self.blocks.undo();
        }
        Some(self.blocks.board.steps() - start)
    }

    fn choose(&mut self, budget: &mut Budget) -> Option<PersonId> {
        let board = &self.blocks.board;
        if self.suspects.is_empty() || budget.one_in(tuning::ANYBODY_ODDS) {
            let person = budget.pick(&self.movable)?;
            self.waited[person] *= 1.0 - tuning::WAITING;
            return Some(person);
        }
        let index = budget.below(self.suspects.len());
        let person = self.suspects[index];
        match board.seat_of(person) {
            None => self.waited[person] += tuning::WAITING,
            Some(seat)
                if self.weights.moved > 0.0 && board.model.people[person].old_seat.is_some_and(|old| old != seat) => {}
            Some(_) => self.suspects.swap_remove(index),
        }
        Some(person)
    }

    /// Puts the person on another seat, in or beside their team's block or else at the start of a new one.
    fn relocate(&mut self, person: PersonId, budget: &mut Budget) -> Option<()> {
        let model = self.blocks.board.model;
        let (unit, from) = (model.unit_of(person), self.blocks.board.seat_of(person));
        let seat = self.destination(person, budget).filter(|&seat| Some(seat) != from && model.allows(person, seat))?;
        let mut obstacles = self.blocks.board.obstacles(person, seat);
        obstacles.retain(|&other| other != person);
        if obstacles.len() > tuning::MOST_EJECTED || obstacles.iter().any(|&other| model.is_fixed(other)) {
            return None;
        }
        obstacles.iter().chain([&person]).for_each(|&other| self.blocks.unseat(other));
        if !self.blocks.sit_if_fits(person, seat) {
            return None;
        }
        // Whoever had the seat may take the one that was left.
        if let (Some(from), Some(&other)) = (from, obstacles.first())
            && self.blocks.board.joins_team(other, from)
        {
            self.blocks.sit_if_fits(other, from);
        }
        self.blocks.trim(unit, Some(seat));
        for &other in &obstacles {
            self.blocks.trim(model.unit_of(other), None);
        }
        for person in [person].into_iter().chain(obstacles) {
            self.blocks.grow(model.unit_of(person), budget);
        }
        Some(())
    }

    fn destination(&self, person: PersonId, budget: &mut Budget) -> Option<SeatId> {
        let (board, model) = (&self.blocks.board, self.blocks.board.model);
        let beside = |other: PersonId, budget: &mut Budget| {
            let mut touching = model.near(board.seat_of(other)?, Reach::TOUCH);
            touching.nth(budget.below(touching.clone().count().max(1)))
        };
        let (members, old_seat) = (&model.units[model.unit_of(person)], model.people[person].old_seat);
        if old_seat.is_some() && old_seat != board.seat_of(person) && budget.one_in(tuning::OLD_SEAT_ODDS) {
            return old_seat;
        }
        if !budget.one_in(tuning::ELSEWHERE_ODDS)
            && let Some(seat) = beside(budget.pick(members)?, budget)
        {
            let is_idle = board.occupant(seat).is_some_and(|other| model.interchangeable(person, other));
            return (!is_idle || old_seat.is_some()).then_some(seat);
        }
        match (&self.allies, budget.rng.u8(..4)) {
            (Some((groups, members)), 0..3) => beside(budget.pick(&members[groups.of(person)])?, budget),
            (_, 0 | 1) => board.open_from(Rank::new(budget.below(model.seats.len()))).next(),
            _ => budget.pick(&model.class(person).seats),
        }
    }

    /// Two units take as much of each other's blocks as they need, and grow from there.
    fn swap_units(&mut self, unit: UnitId, budget: &mut Budget) -> Option<()> {
        let model = self.blocks.board.model;
        let other = model.unit_of(budget.pick(&self.movable)?);
        let room = |unit: UnitId| self.blocks.seats(unit).count();
        let unseated = |a: UnitId, b: UnitId| model.units[a].len().saturating_sub(room(b));
        if other == unit
            || unseated(unit, other) + unseated(other, unit) > unseated(unit, unit) + unseated(other, other) + 1
        {
            return None;
        }
        let blocks = [other, unit].map(|unit| {
            let start = self.blocks.board.seat_of(budget.pick(&model.units[unit])?)?;
            Some(self.blocks.joined_to(unit, start))
        });
        model.units[unit].iter().chain(&model.units[other]).for_each(|&member| self.blocks.unseat(member));
        for (unit, block) in [unit, other].into_iter().zip(blocks) {
            let mut waiting = model.units[unit].clone();
            waiting.sort_by_key(|&member| model.choices(member));
            for seat in block.into_iter().flatten().take(waiting.len()) {
                waiting.remove(waiting.iter().position(|&member| self.blocks.sit_if_fits(member, seat))?);
            }
        }
        for unit in [unit, other] {
            self.blocks.grow(unit, budget);
        }
        Some(())
    }
}
