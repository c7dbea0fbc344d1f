//! Removes the conflicts from a seating of single people by swaps.
//!
//! Somebody in a conflict makes the best of many swaps, unless it is worse. Where none helps, their pairs of
//! seats weigh more from then on, which is what gets chequerboards and other tight patterns unstuck.

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Model, NONE};

/// Swaps until no rule is broken or `patience` steps bring no progress.
///
/// With `roam`, people may move to empty seats. Without, the set of seats and so the walk stays as it is.
/// Returns whether no conflict is left.
pub fn min_conflicts(board: &mut Board, roam: bool, patience: u64, budget: &mut Budget) -> bool {
    let model = board.model;
    let mut search = MinConflicts::new(board);
    let (mut fewest, mut limit, mut turn) = (search.conflicts, patience, 0_u64);
    while search.conflicts > 0 && search.steps < limit && (!turn.is_multiple_of(64) || !budget.is_late()) {
        let at = budget.rng.usize(..search.suspects.len());
        let seat = search.suspects[at];
        search.steps += 4;
        if search.conflicts_of(search.occupant[seat as usize], seat).1 == 0 {
            search.suspected[search.suspects.swap_remove(at) as usize] = false;
            continue;
        }
        turn += 1;
        search.step(seat, roam, turn, budget);
        if search.conflicts < fewest {
            (fewest, limit) = (search.conflicts, search.steps + patience);
        }
        if turn.is_multiple_of(2000 + 2 * model.people.len() as u64) {
            search.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
    }
    *board = Board::empty(model);
    for (&person, seat) in search.occupant.iter().zip(0..).filter(|&(&person, _)| person != NONE) {
        board.sit(person, seat);
    }
    search.conflicts == 0
}

struct MinConflicts<'a> {
    model: &'a Model<'a>,
    occupant: Vec<u32>,
    /// The taken seats, and each one's place among them.
    taken: Vec<u32>,
    place_in_taken: Vec<u32>,
    load: Vec<usize>,
    /// The weights of pairs of seats, by a hash of the pair.
    weights: Vec<u16>,
    /// The turn until which each seat is left alone.
    resting: Vec<u64>,
    /// Every seat with a conflict, and some without.
    suspects: Vec<u32>,
    suspected: Vec<bool>,
    conflicts: i64,
    steps: u64,
}

impl<'a> MinConflicts<'a> {
    fn new(board: &Board<'a>) -> Self {
        let (model, seats) = (board.model, board.model.seats.len());
        let mut search = Self {
            model,
            occupant: (0..seats as u32).map(|seat| board.occupant(seat).unwrap_or(NONE)).collect(),
            taken: Vec::new(),
            place_in_taken: vec![NONE; seats],
            load: vec![0; model.rooms.len()],
            weights: vec![1; (16 * seats).next_power_of_two()],
            resting: vec![0; seats],
            suspects: Vec::new(),
            suspected: vec![false; seats],
            conflicts: 0,
            steps: 0,
        };
        for (person, seat) in (0..seats as u32).filter_map(|seat| Some((board.occupant(seat)?, seat))) {
            search.place_in_taken[seat as usize] = search.taken.len() as u32;
            search.taken.push(seat);
            search.load[model.seat(seat).place.room] += 1;
            search.conflicts += search.conflicts_of(person, seat).1;
            search.suspect_around(seat);
        }
        search.conflicts /= 2;
        search
    }

    fn pair(&self, a: u32, b: u32) -> usize {
        (a.min(b) as usize * 16 + (a.abs_diff(b).wrapping_mul(0x9E37_79B9) >> 26) as usize) & (self.weights.len() - 1)
    }

    /// The seats whose occupants would conflict with the person on this seat.
    fn opponents(&self, person: u32, seat: u32) -> impl Iterator<Item = u32> {
        let near = self.model.at_risk(seat).take(if person == NONE { 0 } else { usize::MAX });
        near.filter_map(move |(other, closeness)| {
            let neighbour = self.occupant[other as usize];
            (neighbour != NONE && self.model.conflict(person, neighbour, seat, closeness)).then_some(other)
        })
    }

    /// The weight and the number of the person's conflicts on this seat.
    fn conflicts_of(&self, person: u32, seat: u32) -> (i64, i64) {
        self.opponents(person, seat).fold((0, 0), |(weight, count), other| {
            (weight + i64::from(self.weights[self.pair(seat, other)]), count + 1)
        })
    }

    /// The conflicts_ofs of two seats' occupants, with their own pair counted once.
    fn joint_conflicts_of(&mut self, a: u32, b: u32) -> (i64, i64) {
        let (first, person) =
            (self.conflicts_of(self.occupant[a as usize], a), std::mem::replace(&mut self.occupant[a as usize], NONE));
        let second = self.conflicts_of(self.occupant[b as usize], b);
        self.occupant[a as usize] = person;
        self.steps += 2 * self.model.at_risk(a).len() as u64 + 4;
        (first.0 + second.0, first.1 + second.1)
    }

    fn suspect_around(&mut self, seat: u32) {
        let opponents: Vec<u32> = self.opponents(self.occupant[seat as usize], seat).collect();
        for &other in opponents.iter().chain(opponents.first().map(|_| &seat)) {
            if !std::mem::replace(&mut self.suspected[other as usize], true) {
                self.suspects.push(other);
            }
        }
    }

    fn can_swap(&self, seat: u32, other: u32, roam: bool) -> bool {
        let (model, partner) = (self.model, self.occupant[other as usize]);
        let (from, to) = (model.seat(seat).place.room, model.seat(other).place.room);
        other != seat
            && model.allows(self.occupant[seat as usize], other)
            && if partner == NONE {
                roam && (from == to || self.load[to] < model.max(to))
            } else {
                model.allows(partner, seat)
            }
    }

    fn step(&mut self, seat: u32, roam: bool, turn: u64, budget: &mut Budget) {
        const TRIES: usize = 160;
        let model = self.model;
        let suitable = &model.class(self.occupant[seat as usize]).seats;
        let (mut near, mut best) = (model.near(seat, 4), None);
        for attempt in 0..TRIES.min(2 * suitable.len()) {
            let other = match near.next() {
                Some((other, _)) => other,
                None if attempt % 8 == 0 => self.suspects[budget.rng.usize(..self.suspects.len())],
                None if (roam && attempt % 2 == 1) || suitable.len() < self.taken.len() => {
                    suitable[budget.rng.usize(..suitable.len())]
                }
                None => self.taken[budget.rng.usize(..self.taken.len())],
            };
            self.steps += 2;
            if self.resting[other as usize] > turn || !self.can_swap(seat, other, roam) {
                continue;
            }
            let before = self.joint_conflicts_of(seat, other);
            let rise =
                if self.occupant[other as usize] == NONE { model.seat(other).cost - model.seat(seat).cost } else { 0 };
            self.occupant.swap(seat as usize, other as usize);
            let after = self.joint_conflicts_of(seat, other);
            self.occupant.swap(seat as usize, other as usize);
            let swap = (after.0 - before.0, rise, budget.rng.u32(..), other, after.1 - before.1);
            best = Some(best.map_or(swap, |best| swap.min(best)));
            if after.1 == 0 && rise <= 0 {
                break;
            }
        }
        if best.is_none_or(|(change, ..)| change >= 0) {
            for other in self.opponents(self.occupant[seat as usize], seat).collect::<Vec<_>>() {
                let pair = self.pair(seat, other);
                self.weights[pair] = self.weights[pair].saturating_add(1);
            }
        }
        if let Some((..=0, _, _, other, added)) = best {
            self.swap(seat, other);
            self.conflicts += added;
            for changed in [seat, other] {
                self.resting[changed as usize] = turn + budget.rng.u64(2..6);
                self.suspect_around(changed);
            }
        }
    }

    fn swap(&mut self, seat: u32, other: u32) {
        if self.occupant[other as usize] == NONE {
            self.taken[self.place_in_taken[seat as usize] as usize] = other;
            self.place_in_taken.swap(seat as usize, other as usize);
            self.load[self.model.seat(seat).place.room] -= 1;
            self.load[self.model.seat(other).place.room] += 1;
        }
        self.occupant.swap(seat as usize, other as usize);
    }
}
