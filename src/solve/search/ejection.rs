//! Seats the units that have no seat, by lifting others and seating those in turn. No rule is ever broken.
//!
//! A unit that finds no free place gets dearer to lift. So the awkward ones end up staying put, and the
//! easy ones make way.

use super::insertion::{Inserter, homes, leader, nobody_moves, open_seats};
use crate::solve::board::Board;
use crate::solve::budget::Budget;

/// Units that are not to be lifted can be marked in `frozen`. The board ends as the best that was seen.
pub fn eject(board: &mut Board, frozen: &[bool], steps: u64, budget: &mut Budget) {
    let model = board.model;
    let unseated =
        |&unit: &u32| board.seat_of(model.members(unit)[0]).is_none() && !model.is_fixed(model.members(unit)[0]);
    let mut pool: Vec<u32> = (0..model.units.len() as u32).filter(unseated).collect();
    budget.rng.shuffle(&mut pool);
    // Those who can go home come first, then the choosiest and the largest.
    pool.sort_by_key(|&unit| {
        (homes(board, unit).next().is_some(), !model.class(leader(board, unit)).seats.len(), model.members(unit).len())
    });
    let is_frozen = |unit: u32| frozen.get(unit as usize) == Some(&true);
    let held = |seat: u32| {
        let near = model.near(seat, model.seat(seat).gap).map(|(other, _)| other).chain([seat]);
        near.filter_map(|other| board.occupant(other)).any(|person| is_frozen(model.person(person).unit))
    };
    let playable = (!frozen.is_empty()).then(|| model.by_rank.iter().copied().filter(|&seat| !held(seat)).collect());
    let mut search = Ejection {
        inserter: Inserter::default(),
        failures: vec![0; model.units.len()],
        playable,
        anchors: Vec::new(),
        vacated: Vec::new(),
    };

    pool.reverse();
    let mut first_rank = vec![0; model.classes.len()];
    pool.retain(|&unit| !search.seat_at_first(board, unit, &mut first_rank, budget));
    board.commit();
    let (mut best, limit) = (board.score, board.steps() + steps);
    while !pool.is_empty() && board.steps() < limit && !budget.is_late() {
        let unit = pool.swap_remove(budget.rng.usize(..pool.len()));
        let mark = board.mark();
        if search.seat_freely(board, unit, budget) || search.seat_by_force(board, unit, &is_frozen, budget) {
            pool.extend(&search.inserter.lifted);
            search.vacated.extend(board.vacated(mark));
            search.vacated.drain(..search.vacated.len().saturating_sub(24));
        } else {
            pool.push(unit);
        }
        board.count(20);
        if board.score < best {
            best = board.score;
            board.commit();
        }
    }
    board.undo(0);
}

struct Ejection {
    inserter: Inserter,
    failures: Vec<i64>,
    /// The seats that frozen units leave, if any are frozen.
    playable: Option<Vec<u32>>,
    anchors: Vec<u32>,
    /// The seats left most recently.
    vacated: Vec<u32>,
}

impl Ejection {
    /// Tries home, then every open seat from the cheapest on.
    ///
    /// `first_rank` holds for each class the rank before which so many tries have failed that more would be wasted.
    fn seat_at_first(&mut self, board: &mut Board, unit: u32, first_rank: &mut [u32], budget: &mut Budget) -> bool {
        const BATCH: usize = 6;
        const PATIENCE: usize = 60;
        let (model, leader) = (board.model, leader(board, unit));
        self.anchors.clear();
        self.anchors.extend(homes(board, unit).flat_map(|home| [home; 4]).take(64));
        let first_rank = &mut first_rank[model.person(leader).class as usize];
        let mut rank = *first_rank;
        for batch in 0.. {
            if self.inserter.place_best(board, unit, &self.anchors, &nobody_moves, budget).is_some() {
                return true;
            }
            self.anchors.clear();
            self.anchors.extend(open_seats(board, leader, rank).take(BATCH));
            let Some(&last) = self.anchors.last() else { break };
            rank = model.seat(last).rank + 1;
            if batch == PATIENCE {
                *first_rank = rank;
            }
        }
        false
    }

    fn seat_freely(&mut self, board: &mut Board, unit: u32, budget: &mut Budget) -> bool {
        let (model, leader) = (board.model, leader(board, unit));
        let tries = if model.members(unit).len() == 1 { 24 } else { 6 };
        self.anchors.clear();
        self.anchors.extend(homes(board, unit).chain(self.vacated.iter().copied()).filter(|&seat| board.is_open(seat)));
        self.anchors.extend(open_seats(board, leader, 0).take(tries));
        self.anchors.extend(open_seats(board, leader, budget.rng.u32(..=model.seats.len() as u32)).take(tries));
        self.inserter.place_best(board, unit, &self.anchors, &nobody_moves, budget).is_some()
    }

    fn seat_by_force(
        &mut self,
        board: &mut Board,
        unit: u32,
        is_frozen: &impl Fn(u32) -> bool,
        budget: &mut Budget,
    ) -> bool {
        let (model, leader) = (board.model, leader(board, unit));
        self.failures[unit as usize] += 1;
        let suitable = &model.class(leader).seats;
        let seats = self.playable.as_ref().filter(|playable| playable.len() < suitable.len()).unwrap_or(suitable);
        // Places next to a hole lift the fewest, and the open seats tried just before are such places.
        for _ in 0..if model.members(unit).len() == 1 { 48 } else { 8 } {
            self.anchors.extend(budget.pick(seats));
        }
        self.anchors.extend(homes(board, unit));
        if budget.rng.u8(..50) == 0 {
            self.anchors = budget.pick(&self.anchors).into_iter().collect();
        }
        let penalties = |board: &Board, other: u32| {
            let members = model.members(other);
            let at_home =
                members.iter().filter(|&&member| board.seat_of(member) == Some(model.person(member).home)).count();
            (!is_frozen(other)).then(|| members.len() as i64 + self.failures[other as usize] + 8 * at_home as i64)
        };
        self.inserter.place_best(board, unit, &self.anchors, &penalties, budget).is_some()
    }
}
