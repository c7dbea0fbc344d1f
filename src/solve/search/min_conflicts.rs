//! Min-conflicts local search with constraint weighting (the breakout method), which removes the conflicts from
//! a seating of single people.
//!
//! Somebody in a conflict makes the best of many swaps, unless it is worse. Where none helps, their pairs of seats
//! weigh more from then on, which is what gets chequerboards and other tight patterns out of a local minimum.

use std::ops::Add;

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Id, IdSet, IdVec, Model, PartialMap, PersonId, RoomId, SeatId};
use crate::solve::tuning::{min_conflicts as tuning, steps};

#[derive(Clone, Copy)]
pub enum Moves<'a> {
    /// The set of taken seats, and so the walk, stays as it is.
    SwapsOnly,
    ToEmptySeatsToo,
    /// Swaps of people who have the same number.
    Among(&'a IdVec<PersonId, usize>),
}

/// Swaps until no rule is broken or `patience` steps bring no progress. Returns whether no conflict is left.
pub fn min_conflicts(board: &mut Board, moves: Moves, patience: u64, budget: &mut Budget) -> bool {
    let model = board.model;
    let mut search = MinConflicts::new(board, moves);
    let (mut fewest, mut limit) = (search.conflicts, patience);
    while search.conflicts > 0 && search.steps < limit {
        if search.turn.is_multiple_of(tuning::STOP_CHECK_EVERY) && budget.must_stop() {
            break;
        }
        let Some((person, seat)) = search.pick_conflicted(budget) else { continue };
        search.take_turn(person, seat, budget);
        if search.conflicts < fewest {
            (fewest, limit) = (search.conflicts, search.steps + patience);
        }
    }
    budget.spend(search.steps);
    *board = Board::with_occupants(model, &search.occupant);
    search.conflicts == 0
}

/// Some conflicts: their weight, and their number.
#[derive(Clone, Copy, Default)]
struct Conflicts {
    weight: i64,
    count: i64,
}

impl Add for Conflicts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, count: self.count + other.count }
    }
}

/// A swap and what it adds. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Swap {
    weight: i64,
    cost: i64,
    tie_break: u32,
    with: SeatId,
    conflicts: i64,
}

struct MinConflicts<'a> {
    model: &'a Model,
    moves: Moves<'a>,
    occupant: PartialMap<SeatId, PersonId>,
    /// The taken seats, to sample from, and each one's place among them.
    taken: Vec<SeatId>,
    place_in_taken: IdVec<SeatId, u32>,
    people_in: IdVec<RoomId, usize>,
    /// The weights of pairs of seats, by a hash of the pair.
    weights: Vec<u16>,
    /// Every seat with a conflict, and some without.
    suspects: IdSet<SeatId>,
    conflicts: i64,
    turn: u64,
    steps: u64,
}

impl<'a> MinConflicts<'a> {
    fn new(board: &Board<'a>, moves: Moves<'a>) -> Self {
        let model = board.model;
        let mut search = Self {
            model,
            moves,
            occupant: PartialMap::empty(&model.seats),
            taken: model.seats.ids().filter(|&seat| board.occupant(seat).is_some()).collect(),
            place_in_taken: IdVec::like(&model.seats, 0),
            people_in: IdVec::like(&model.rooms, 0),
            weights: vec![
                1;
                (tuning::WEIGHTS_PER_SEAT * model.seats.len()).min(tuning::MOST_WEIGHTS).next_power_of_two()
            ],
            suspects: IdSet::of(&model.seats, []),
            conflicts: 0,
            turn: 0,
            steps: 0,
        };
        model.seats.ids().for_each(|seat| search.occupant.set(seat, board.occupant(seat)));
        for (seat, place) in search.taken.clone().into_iter().zip(0..) {
            search.place_in_taken[seat] = place;
            search.people_in[model.seats[seat].room()] += 1;
            search.conflicts += search.conflicts_at(seat).count;
            search.suspect_around(seat);
        }
        // Each was counted from both ends.
        search.conflicts /= 2;
        search
    }

    /// The pair's place in `weights`, by Fibonacci hashing of the distance between the two.
    fn pair(&self, a: SeatId, b: SeatId) -> usize {
        let spread =
            (a.index().abs_diff(b.index()) as u32).wrapping_mul(0x9E37_79B9) >> (u32::BITS - tuning::WEIGHT_HASH_BITS);
        (a.min(b).index() * tuning::WEIGHTS_PER_SEAT + spread as usize) & (self.weights.len() - 1)
    }

    /// The seats whose occupants conflict with the person on this seat.
    fn opponents(&self, person: PersonId, seat: SeatId) -> impl Iterator<Item = SeatId> {
        self.model.at_risk(seat).filter_map(move |(other, closeness)| {
            self.model.conflict(person, self.occupant.get(other)?, seat, closeness).then_some(other)
        })
    }

    fn conflicts_at(&self, seat: SeatId) -> Conflicts {
        let Some(person) = self.occupant.get(seat) else { return Conflicts::default() };
        let conflict = |other| Conflicts { weight: self.weights[self.pair(seat, other)].into(), count: 1 };
        self.opponents(person, seat).map(conflict).fold(Conflicts::default(), Add::add)
    }

    /// The conflicts of two seats, with their own pair counted once.
    fn conflicts_at_both(&mut self, a: SeatId, b: SeatId) -> Conflicts {
        let (first, person) = (self.conflicts_at(a), self.occupant.get(a));
        self.occupant.set(a, None);
        let second = self.conflicts_at(b);
        self.occupant.set(a, person);
        self.steps += 2 * (self.model.at_risk(a).len() + steps::LOOK) as u64;
        first + second
    }

    fn suspect_around(&mut self, seat: SeatId) {
        let Some(person) = self.occupant.get(seat) else { return };
        let opponents: Vec<SeatId> = self.opponents(person, seat).collect();
        self.suspects.extend(opponents.iter().copied().chain(opponents.first().map(|_| seat)));
    }

    /// A random suspect, unless it turns out to have no conflict.
    fn pick_conflicted(&mut self, budget: &mut Budget) -> Option<(PersonId, SeatId)> {
        let index = budget.below(self.suspects.len());
        let seat = self.suspects[index];
        self.steps += steps::CHANGE as u64;
        if self.conflicts_at(seat).count == 0 {
            self.suspects.swap_remove(index);
            return None;
        }
        Some((self.occupant.get(seat)?, seat))
    }

    fn can_swap(&self, person: PersonId, seat: SeatId, other: SeatId) -> bool {
        let (model, to) = (self.model, self.model.seats[other].room());
        let has_room =
            || model.seats[seat].room() == to || model.rooms[to].limit.is_none_or(|limit| self.people_in[to] < limit);
        other != seat
            && model.allows(person, other)
            && match self.occupant.get(other) {
                Some(partner) => {
                    model.allows(partner, seat)
                        && !matches!(self.moves, Moves::Among(numbers) if numbers[partner] != numbers[person])
                }
                None => matches!(self.moves, Moves::ToEmptySeatsToo) && has_room(),
            }
    }

    fn best_swap(&mut self, person: PersonId, seat: SeatId, budget: &mut Budget) -> Option<Swap> {
        let (model, suitable) = (self.model, &self.model.class(person).seats);
        let (mut near, mut best): (_, Option<Swap>) = (model.nearby(seat).take(tuning::MOST_NEIGHBOURS), None);
        for attempt in 0..tuning::CANDIDATES {
            let tries_empty = matches!(self.moves, Moves::ToEmptySeatsToo) && attempt % 2 == 1;
            let with = match near.next() {
                Some(neighbour) => neighbour,
                None if attempt % tuning::CONFLICTED_PARTNER_EVERY == 0 => budget.pick(&self.suspects)?,
                None if tries_empty || suitable.len() < self.taken.len() => budget.pick(suitable)?,
                None => budget.pick(&self.taken)?,
            };
            self.steps += steps::LOOK as u64;
            if !self.can_swap(person, seat, with) {
                continue;
            }
            let cost =
                if self.occupant.get(with).is_none() { model.seats[with].cost - model.seats[seat].cost } else { 0 };
            let before = self.conflicts_at_both(seat, with);
            self.occupant.swap(seat, with);
            let after = self.conflicts_at_both(seat, with);
            self.occupant.swap(seat, with);
            let (weight, conflicts) = (after.weight - before.weight, after.count - before.count);
            let swap = Swap { weight, cost, tie_break: budget.rng.u32(..), with, conflicts };
            best = Some(best.map_or(swap, |best| swap.min(best)));
            if after.count == 0 && cost <= 0 {
                break;
            }
        }
        best
    }

    fn take_turn(&mut self, person: PersonId, seat: SeatId, budget: &mut Budget) {
        self.turn += 1;
        let best = self.best_swap(person, seat, budget);
        if best.is_none_or(|swap| swap.weight >= 0) {
            for other in self.opponents(person, seat).collect::<Vec<_>>() {
                let pair = self.pair(seat, other);
                self.weights[pair] = self.weights[pair].saturating_add(1);
            }
        }
        if let Some(swap) = best.filter(|swap| swap.weight <= 0) {
            self.swap(seat, swap.with);
            self.conflicts += swap.conflicts;
            self.suspect_around(seat);
            self.suspect_around(swap.with);
        }
    }

    fn swap(&mut self, seat: SeatId, other: SeatId) {
        if self.occupant.get(other).is_none() {
            self.place_in_taken[other] = self.place_in_taken[seat];
            self.taken[self.place_in_taken[seat] as usize] = other;
            self.people_in[self.model.seats[seat].room()] -= 1;
            self.people_in[self.model.seats[other].room()] += 1;
        }
        self.occupant.swap(seat, other);
    }
}
