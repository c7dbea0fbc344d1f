//! Guided ejection search (Nagata and Bräysy's method for routing): units without a seat wait in a pool, and each in
//! turn is inserted, ejecting others into the pool if it must. No rule is ever broken.
//!
//! A unit that finds no free place gets dearer to eject. So the awkward ones end up staying put, and the easy ones
//! make way.

use std::cmp::Reverse;

use super::insertion::{Inserter, eject_nobody, open_seats, seats_near_partners};
use crate::solve::board::{Board, Mark};
use crate::solve::budget::Budget;
use crate::solve::model::{ClassId, Id, IdVec, PersonId, Rank, SeatId, UnitId};
use crate::solve::tuning::{ejection as tuning, steps};

/// The units marked in `locked` are never ejected. The board ends as the best that was seen.
pub fn eject(board: &mut Board, locked: Option<&IdVec<UnitId, bool>>, most_steps: u64, budget: &mut Budget) {
    let (mut pool, start) = (unseated_units(board, budget), board.steps());
    let mut search = Ejection::new(board, locked);
    pool.retain(|&unit| !search.first_fit(board, unit, budget));
    board.commit();
    let (mut best, limit) = (board.score, board.steps() + most_steps);
    while !pool.is_empty() && board.steps() < limit && !budget.must_stop() {
        let unit = pool.swap_remove(budget.below(pool.len()));
        if search.insert_freely(board, unit, budget) || search.insert_by_ejecting(board, unit, budget) {
            pool.extend(&search.inserter.ejected);
        } else {
            pool.push(unit);
        }
        board.count(steps::TURN);
        if board.score < best {
            best = board.score;
            board.commit();
        }
    }
    board.undo(Mark::LAST_COMMIT);
    budget.spend(board.steps() - start);
}

/// Those who have old seats come first, then the most constrained and the largest.
fn unseated_units(board: &Board, budget: &mut Budget) -> Vec<UnitId> {
    let model = board.model;
    let mut units: Vec<UnitId> =
        model.movable_units().filter(|&unit| board.seat_of(model.units[unit][0]).is_none()).collect();
    budget.shuffle(&mut units);
    units.reverse();
    units.sort_by_key(|&unit| {
        let is_new = model.old_seats(unit).next().is_none();
        (is_new, model.choices(board.model.most_constrained(unit)), Reverse(model.units[unit].len()))
    });
    units
}

struct Ejection<'a> {
    inserter: Inserter,
    locked: Option<&'a IdVec<UnitId, bool>>,
    /// The seats that locked units leave, if any are locked.
    unlocked_seats: Option<Vec<SeatId>>,
    /// How often each unit has found no free place.
    failures: IdVec<UnitId, i64>,
    /// For each class, the rank before which first fit has failed so often that it no longer looks.
    first_rank: IdVec<ClassId, Rank>,
    anchors: Vec<SeatId>,
}

impl<'a> Ejection<'a> {
    fn new(board: &Board, locked: Option<&'a IdVec<UnitId, bool>>) -> Self {
        let model = board.model;
        let unlocked_seats = locked.map(|locked| {
            let has_locked = |seat: SeatId| board.occupant(seat).is_some_and(|person| locked[model.unit_of(person)]);
            model.by_rank.iter().copied().filter(|&seat| !model.footprint(seat).any(has_locked)).collect()
        });
        Self {
            inserter: Inserter::default(),
            locked,
            unlocked_seats,
            failures: IdVec::like(&model.units, 0),
            first_rank: IdVec::like(&model.classes, Rank::FIRST),
            anchors: Vec::new(),
        }
    }

    /// Tries the old seats, then every open seat from the cheapest on.
    fn first_fit(&mut self, board: &mut Board, unit: UnitId, budget: &mut Budget) -> bool {
        let (model, leader) = (board.model, board.model.most_constrained(unit));
        let old_seats = model.old_seats(unit).flat_map(|seat| [seat; tuning::OLD_SEAT_TRIES]);
        self.anchors.clear();
        self.anchors.extend(old_seats.take(tuning::MOST_OLD_SEAT_TRIES));
        let near_partners = seats_near_partners(board, unit, budget);
        if !near_partners.is_empty() {
            self.anchors.extend(near_partners);
            return self.inserter.insert_best(board, unit, &self.anchors, &eject_nobody, budget).is_some();
        }
        let first_rank = &mut self.first_rank[model.people[leader].class];
        let mut rank = *first_rank;
        for batch in 0.. {
            if self.inserter.insert_best(board, unit, &self.anchors, &eject_nobody, budget).is_some() {
                return true;
            }
            self.anchors.clear();
            self.anchors.extend(open_seats(board, leader, rank).take(tuning::BATCH));
            let Some(&last) = self.anchors.last() else { break };
            rank = model.seats[last].rank.next();
            if batch == tuning::BATCHES_BEFORE_SKIPPING && model.required(leader).is_empty() {
                *first_rank = rank;
            }
        }
        false
    }

    fn insert_freely(&mut self, board: &mut Board, unit: UnitId, budget: &mut Budget) -> bool {
        let (model, leader) = (board.model, board.model.most_constrained(unit));
        let tries = tuning::open_anchors(model.units[unit].len() > 1);
        let any_rank = Rank::new(budget.rng.u32(..=model.seats.len() as u32) as usize);
        self.anchors.clear();
        self.anchors.extend(model.old_seats(unit).filter(|&seat| board.is_open(seat)));
        self.anchors.extend(seats_near_partners(board, unit, budget));
        self.anchors.extend(open_seats(board, leader, Rank::FIRST).take(tries));
        self.anchors.extend(open_seats(board, leader, any_rank).take(tries));
        self.inserter.insert_best(board, unit, &self.anchors, &eject_nobody, budget).is_some()
    }

    /// It keeps the anchors of [`Self::insert_freely`], since places next to an open seat eject the fewest.
    fn insert_by_ejecting(&mut self, board: &mut Board, unit: UnitId, budget: &mut Budget) -> bool {
        let model = board.model;
        self.failures[unit] += 1;
        let suitable = &model.class(board.model.most_constrained(unit)).seats;
        let seats = self.unlocked_seats.as_ref().filter(|seats| seats.len() < suitable.len()).unwrap_or(suitable);
        for _ in 0..tuning::forced_anchors(model.units[unit].len() > 1) {
            self.anchors.extend(budget.pick(seats));
        }
        self.anchors.extend(model.old_seats(unit));
        let penalties = |board: &Board, other: UnitId| {
            if self.locked.is_some_and(|locked| locked[other]) {
                return None;
            }
            let stays = |&&member: &&PersonId| {
                board.seat_of(member).is_some_and(|seat| model.people[member].old_seat == Some(seat))
            };
            let (members, staying) = (model.units[other].len(), model.units[other].iter().filter(stays).count());
            Some(members as i64 + self.failures[other] + tuning::OLD_SEAT_PENALTY * staying as i64)
        };
        self.inserter.insert_best(board, unit, &self.anchors, &penalties, budget).is_some()
    }
}
