//! Removes the conflicts from a seating of single people by swaps.
//!
//! Somebody in a conflict makes the best of many swaps, unless it is worse. Where none helps, their pairs of
//! seats weigh more from then on, which is what gets chequerboards and other tight patterns unstuck.

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::problem::{NONE, Problem};

/// Swaps until no rule is broken or `patience` steps bring no progress.
///
/// With `roam`, people may move to empty seats. Without, the set of seats and so the walk stays as it is.
/// Returns whether no conflict is left.
pub fn untangle(board: &mut Board, roam: bool, patience: u64, budget: &mut Budget) -> bool {
    let problem = board.problem;
    let mut knot = Knot::new(board);
    let (mut fewest, mut limit, mut turn) = (knot.conflicts, patience, 0_u64);
    while knot.conflicts > 0 && knot.steps < limit && (!turn.is_multiple_of(64) || !budget.is_late()) {
        let at = budget.rng.usize(..knot.suspects.len());
        let seat = knot.suspects[at];
        knot.steps += 4;
        if knot.burden(knot.occupant[seat as usize], seat).1 == 0 {
            knot.suspected[knot.suspects.swap_remove(at) as usize] = false;
            continue;
        }
        turn += 1;
        knot.step(seat, roam, turn, budget);
        if knot.conflicts < fewest {
            (fewest, limit) = (knot.conflicts, knot.steps + patience);
        }
        if turn.is_multiple_of(2000 + 2 * problem.people.len() as u64) {
            knot.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
    }
    *board = Board::empty(problem);
    for (&person, seat) in knot.occupant.iter().zip(0..).filter(|&(&person, _)| person != NONE) {
        board.sit(person, seat);
    }
    knot.conflicts == 0
}

struct Knot<'a> {
    problem: &'a Problem<'a>,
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

impl<'a> Knot<'a> {
    fn new(board: &Board<'a>) -> Self {
        let (problem, seats) = (board.problem, board.problem.seats.len());
        let mut knot = Self {
            problem,
            occupant: (0..seats as u32).map(|seat| board.occupant(seat).unwrap_or(NONE)).collect(),
            taken: Vec::new(),
            place_in_taken: vec![NONE; seats],
            load: vec![0; problem.rooms.len()],
            weights: vec![1; (16 * seats).next_power_of_two()],
            resting: vec![0; seats],
            suspects: Vec::new(),
            suspected: vec![false; seats],
            conflicts: 0,
            steps: 0,
        };
        for (person, seat) in (0..seats as u32).filter_map(|seat| Some((board.occupant(seat)?, seat))) {
            knot.place_in_taken[seat as usize] = knot.taken.len() as u32;
            knot.taken.push(seat);
            knot.load[problem.seat(seat).place.room] += 1;
            knot.conflicts += knot.burden(person, seat).1;
            knot.suspect_around(seat);
        }
        knot.conflicts /= 2;
        knot
    }

    fn pair(&self, a: u32, b: u32) -> usize {
        (a.min(b) as usize * 16 + (a.abs_diff(b).wrapping_mul(0x9E37_79B9) >> 26) as usize) & (self.weights.len() - 1)
    }

    /// The seats whose occupants would conflict with the person on this seat.
    fn opponents(&self, person: u32, seat: u32) -> impl Iterator<Item = u32> {
        let near = self.problem.at_risk(seat).take(if person == NONE { 0 } else { usize::MAX });
        near.filter_map(move |(other, closeness)| {
            let neighbour = self.occupant[other as usize];
            (neighbour != NONE && self.problem.conflict(person, neighbour, seat, closeness)).then_some(other)
        })
    }

    /// The weight and the number of the person's conflicts on this seat.
    fn burden(&self, person: u32, seat: u32) -> (i64, i64) {
        self.opponents(person, seat).fold((0, 0), |(weight, count), other| {
            (weight + i64::from(self.weights[self.pair(seat, other)]), count + 1)
        })
    }

    /// The burdens of two seats' occupants, with their own pair counted once.
    fn joint_burden(&mut self, a: u32, b: u32) -> (i64, i64) {
        let (first, person) =
            (self.burden(self.occupant[a as usize], a), std::mem::replace(&mut self.occupant[a as usize], NONE));
        let second = self.burden(self.occupant[b as usize], b);
        self.occupant[a as usize] = person;
        self.steps += 2 * self.problem.at_risk(a).len() as u64 + 4;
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
        let (problem, partner) = (self.problem, self.occupant[other as usize]);
        let (from, to) = (problem.seat(seat).place.room, problem.seat(other).place.room);
        other != seat
            && problem.allows(self.occupant[seat as usize], other)
            && if partner == NONE {
                roam && (from == to || self.load[to] < problem.max(to))
            } else {
                problem.allows(partner, seat)
            }
    }

    fn step(&mut self, seat: u32, roam: bool, turn: u64, budget: &mut Budget) {
        const TRIES: usize = 160;
        let problem = self.problem;
        let suitable = &problem.class(self.occupant[seat as usize]).seats;
        let (mut near, mut best) = (problem.near(seat, 4), None);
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
            let before = self.joint_burden(seat, other);
            let rise = if self.occupant[other as usize] == NONE {
                problem.seat(other).cost - problem.seat(seat).cost
            } else {
                0
            };
            self.occupant.swap(seat as usize, other as usize);
            let after = self.joint_burden(seat, other);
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
            self.load[self.problem.seat(seat).place.room] -= 1;
            self.load[self.problem.seat(other).place.room] += 1;
        }
        self.occupant.swap(seat as usize, other as usize);
    }
}
