//! Tabu search: each turn makes the best swap, within one round, of somebody who has a repeat.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::floor::Floor;
use super::meetings::{Meetings, cost_of_last};
use crate::event::Seating;
use crate::solve::budget::Budget;
use crate::solve::model::{Id, IdSet, IdVec, PersonId, SeatId, VisitId};
use crate::solve::search::{Move, Sides};
use crate::solve::tuning::rounds as tuning;

/// A swap of two seats of a round, or some moves of parties. The best has the least rise, and then chance decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rise: i32,
    chance: u32,
    round: u32,
    from: SeatId,
    to: SeatId,
    /// A place among the turn's moves of parties.
    party: Option<u32>,
}

impl Candidate {
    fn new(rise: i32, round: usize, [from, to]: [SeatId; 2], party: Option<u32>, budget: &mut Budget) -> Self {
        Self { rise, chance: budget.rng.u32(..), round: round as u32, from, to, party }
    }
}

struct Search<'a, 'b> {
    floors: &'b mut [Floor<'a>],
    meetings: &'b mut Meetings,
    /// For each round and guest.
    people: Vec<Vec<Option<PersonId>>>,
    /// Every movable guest who has a repeat in a round, and some who do not.
    suspects: IdSet<VisitId>,
    /// For a round and two guests, the last turn in which they may not swap.
    tabu: FxHashMap<(u32, usize, usize), u64>,
    turn: u64,
    steps: u64,
    least: i64,
    candidates: Vec<Reverse<Candidate>>,
    parties: Vec<Vec<Move>>,
    is_met_here: IdVec<SeatId, bool>,
    sides: Sides,
}

/// The least cost that was seen, and each round's seating then.
pub fn search(floors: &mut [Floor], meetings: &mut Meetings, steps: u64, budget: &mut Budget) -> (i64, Vec<Seating>) {
    let mut search = Search::new(floors, meetings);
    // It is copied only when the search is about to leave it.
    let mut best: Option<Vec<Seating>> = None;
    while search.least > 0
        && search.steps < steps
        && !(search.turn.is_multiple_of(64) && budget.must_stop())
        && search.gather(budget)
    {
        search.make_best_move(&mut best, budget);
    }
    (search.least, best.unwrap_or_else(|| search.seatings()))
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(floors: &'b mut [Floor<'a>], meetings: &'b mut Meetings) -> Self {
        let guests = meetings.nobody();
        let mut people = vec![vec![None; guests]; floors.len()];
        for (floor, people) in floors.iter().zip(&mut people) {
            floor
                .is_movable
                .ids()
                .filter(|&person| floor.is_movable[person])
                .for_each(|person| people[floor.guests[person.index()]] = Some(person));
        }
        let all: IdVec<VisitId, bool> = people.iter().flatten().map(Option::is_some).collect();
        let most_seats = floors.iter().map(|floor| floor.guest_on.len()).max().unwrap_or(0);
        Self {
            suspects: IdSet::of(&all, all.ids().filter(|&id| all[id])),
            is_met_here: std::iter::repeat_n(false, most_seats).collect(),
            least: meetings.cost,
            tabu: FxHashMap::default(),
            turn: 0,
            steps: 0,
            candidates: Vec::new(),
            parties: Vec::new(),
            sides: Sides::default(),
            floors,
            meetings,
            people,
        }
    }

    fn seatings(&self) -> Vec<Seating> {
        self.floors.iter().map(|floor| floor.board.seating()).collect()
    }

    /// Weighs the moves of some who have a repeat. Returns whether anybody has.
    fn gather(&mut self, budget: &mut Budget) -> bool {
        let (guests, mut asked) = (self.meetings.nobody(), Vec::new());
        self.candidates.clear();
        self.parties.clear();
        while asked.len() < tuning::PEOPLE_SAMPLE && !self.suspects.is_empty() {
            let place = budget.below(self.suspects.len());
            let id = self.suspects[place];
            self.suspects.swap_remove(place);
            let (round, guest) = (id.index() / guests, id.index() % guests);
            let floor = &self.floors[round];
            let seated = self.people[round][guest].and_then(|person| Some((person, floor.board.seat_of(person)?)));
            self.steps += tuning::STEPS_PER_SEAT as u64 * 4;
            if let Some((person, seat)) = seated.filter(|&(person, seat)| floor.has_repeat(self.meetings, person, seat))
            {
                asked.push(id);
                if floor.has_party[person] {
                    self.weigh_parties(round, seat, budget);
                } else {
                    self.weigh_swaps(round, seat, budget);
                }
                // While there are many repeats, any gain will do.
                if self.suspects.len() > guests && self.candidates.iter().any(|candidate| candidate.0.rise < 0) {
                    break;
                }
            }
        }
        self.suspects.extend(asked.iter().copied());
        !asked.is_empty()
    }

    fn weigh_swaps(&mut self, round: usize, from: SeatId, budget: &mut Budget) {
        let floor = &self.floors[round];
        let (seats, company) = (floor.guest_on.len(), &floor.met_from[from]);
        for &seat in company {
            self.is_met_here[seat] = true;
        }
        let first = budget.below(seats);
        let is_single = |seat: SeatId| floor.board.occupant(seat).is_none_or(|other| !floor.has_party[other]);
        let others = (first..seats)
            .chain(0..first)
            .map(SeatId::new)
            .filter(|&to| to != from && floor.is_open_to_moves(to) && is_single(to));
        for to in others.take(tuning::SEAT_SAMPLE) {
            // Within a table, a swap changes nothing.
            if !(self.is_met_here[to] && floor.met_from[to].iter().all(|&seat| seat == from || self.is_met_here[seat]))
            {
                let rise = floor.rise(self.meetings, from, to, &self.is_met_here);
                self.candidates.push(Reverse(Candidate::new(rise, round, [from, to], None, budget)));
            }
            self.steps += (company.len() + floor.met_from[to].len() + tuning::STEPS_PER_SEAT) as u64;
        }
        for &seat in company {
            self.is_met_here[seat] = false;
        }
    }

    fn weigh_parties(&mut self, round: usize, from: SeatId, budget: &mut Budget) {
        let floor = &mut self.floors[round];
        for _ in 0..tuning::PARTY_SAMPLE {
            let to = SeatId::new(budget.below(floor.guest_on.len()));
            self.sides.one_each(from, to);
            self.steps += tuning::STEPS_PER_TRY as u64;
            if to != from && self.sides.bring_parties(&floor.board, 0.0, budget) {
                let (moves, before) = (self.sides.moves(&floor.board).collect::<Vec<_>>(), self.meetings.cost);
                floor.count_moves(self.meetings, &moves, true);
                let rise = (self.meetings.cost - before) as i32;
                floor.count_moves(self.meetings, &moves, false);
                self.steps += (8 * moves.len() * (floor.met_from[from].len() + 1)) as u64;
                let party = Some(self.parties.len() as u32);
                self.candidates.push(Reverse(Candidate::new(rise, round, [from, to], party, budget)));
                self.parties.push(moves);
            }
        }
    }

    /// `best` has the best seatings, unless those are the present ones.
    fn make_best_move(&mut self, best: &mut Option<Vec<Seating>>, budget: &mut Budget) {
        let (mut heap, mut tries) = (BinaryHeap::from(std::mem::take(&mut self.candidates)), 0);
        self.turn += 1;
        while let Some(Reverse(Candidate { rise, round, from, to, party, .. })) =
            heap.pop().filter(|_| tries < tuning::MOST_TRIES)
        {
            let floor = &self.floors[round as usize];
            let [a, b] = [from, to].map(|seat| floor.guest_on[seat]);
            let (swap, cost) = ((round, a.min(b), a.max(b)), self.meetings.cost + i64::from(rise));
            if cost >= self.least && self.tabu.get(&swap).is_some_and(|&last| self.turn <= last) {
                continue;
            }
            self.sides.one_each(from, to);
            let moves = party
                .map_or_else(|| self.sides.moves(&floor.board).collect(), |party| self.parties[party as usize].clone());
            if rise > 0 && best.is_none() {
                *best = Some(self.seatings());
                self.steps += (self.floors.len() * self.meetings.nobody()) as u64;
            }
            (tries, self.steps) = (tries + 1, self.steps + (tuning::STEPS_PER_TRY * moves.len()) as u64);
            if self.floors[round as usize].try_moves(self.meetings, &moves) {
                debug_assert_eq!(self.meetings.cost, cost);
                self.tabu.insert(swap, self.turn + budget.rng.u64(tuning::TENURE));
                self.add_suspects(round as usize, &moves);
                if cost < self.least {
                    (self.least, *best) = (cost, None);
                }
                break;
            }
        }
        if self.turn.is_multiple_of(1024) {
            self.tabu.retain(|_, last| *last > self.turn);
        }
        self.candidates = heap.into_vec();
    }

    /// Two who meet again have a repeat in each of the rounds in which they meet.
    fn add_suspects(&mut self, round: usize, moves: &[Move]) {
        let (floor, guests) = (&self.floors[round], self.meetings.nobody());
        for &Move { to, .. } in moves {
            let guest = floor.guest_on[to];
            let others = floor.met_from[to].iter().map(|&seat| floor.guest_on[seat]);
            for other in others.filter(|&other| cost_of_last(self.meetings.of(guest)[other]) > 0) {
                let all = (0..self.floors.len()).flat_map(|round| [guest, other].map(|own| round * guests + own));
                self.suspects.extend(all.map(VisitId::new));
            }
        }
    }
}
