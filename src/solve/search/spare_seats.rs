//! The seats that a seating leaves for latecomers: an independent set of the free seats, with a quota for each kind.
//!
//! It is chosen greedily, and by a complete search where that falls short in a small case. The seats are always true,
//! though in a large case there may be more.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::solve::board::Board;
use crate::solve::model::{IdVec, Model, OutletId, Reach, RoomId, SeatId, Spare};
use crate::solve::tuning::spare as tuning;

/// For each kind of latecomer, seats that can all be taken at once. They are as far from the doors as will do.
pub fn spare_seats(board: &Board) -> Vec<Vec<SeatId>> {
    seats_for(board, board.model.spare.iter().map(|spare| spare.people).collect())
}

/// The same for so many of each kind.
pub fn seats_for(board: &Board, wanted: Vec<usize>) -> Vec<Vec<SeatId>> {
    let model = board.model;
    if model.spare.is_empty() {
        return Vec::new();
    }
    let mut search = Search::new(board, wanted);
    search.greedy();
    if !search.is_done() {
        let rivals =
            |&seat: &SeatId| model.near(seat, reach(model, seat)).filter(|&other| search.is_free[other]).count();
        // The seats that rule out the fewest others go first.
        for (_, seats) in &mut search.choices {
            seats.sort_by_cached_key(|seat| (rivals(seat), *seat));
        }
        search.greedy();
    }
    if search.choices.iter().all(|(_, seats)| seats.len() <= tuning::MOST_SEATS) {
        search.extend(0, 0);
    }
    search.best
}

/// A latecomer is of no group, and so everybody's rival.
pub fn reach(model: &Model, seat: SeatId) -> Reach {
    let rivals = model.hard.iter().filter(|constraint| constraint.rival_groups().is_some());
    rivals.map(|constraint| constraint.reach).collect::<Reach>() | model.seats[seat].clearance
}

struct Search<'a> {
    board: &'a Board<'a>,
    is_free: IdVec<SeatId, bool>,
    /// Each kind with the seats that it could have, the kind of the most worth first.
    choices: Vec<(usize, Vec<SeatId>)>,
    wanted: Vec<usize>,
    held: Vec<Vec<SeatId>>,
    best: Vec<Vec<SeatId>>,
    blockers: IdVec<SeatId, u32>,
    in_room: FxHashMap<RoomId, usize>,
    plugged_in: FxHashMap<OutletId, usize>,
    steps: usize,
}

/// Of so many latecomers of each kind.
pub fn worth(model: &Model, counts: impl Iterator<Item = (usize, usize)>) -> i64 {
    counts.map(|(kind, count)| count as i64 * model.spare[kind].worth).sum()
}

pub fn total(model: &Model, seats: &[Vec<SeatId>]) -> i64 {
    worth(model, seats.iter().map(Vec::len).enumerate())
}

impl<'a> Search<'a> {
    fn new(board: &'a Board<'a>, wanted: Vec<usize>) -> Self {
        let model = board.model;
        let is_free = |seat: SeatId| {
            board.is_open(seat) && model.near(seat, reach(model, seat)).all(|other| board.occupant(other).is_none())
        };
        let is_free: IdVec<SeatId, bool> = model.seats.ids().map(is_free).collect();
        let seats = |Spare { class, .. }: &Spare| {
            let has_room = |seat: SeatId| !board.room_is_full(seat) && board.sockets_left(class, seat) != Some(0);
            class.seats.iter().rev().copied().filter(|&seat| is_free[seat] && has_room(seat)).collect()
        };
        let mut choices: Vec<(usize, Vec<SeatId>)> = model.spare.iter().map(seats).enumerate().collect();
        choices.sort_by_key(|&(kind, _)| Reverse(model.spare[kind].worth));
        board.count(4 * model.seats.len());
        let none = vec![Vec::new(); choices.len()];
        let (blockers, (in_room, plugged_in)) = (IdVec::like(&model.seats, 0), Default::default());
        Self {
            board,
            is_free,
            choices,
            wanted,
            held: none.clone(),
            best: none,
            blockers,
            in_room,
            plugged_in,
            steps: 0,
        }
    }

    fn is_done(&self) -> bool {
        self.choices.iter().all(|(kind, seats)| self.best[*kind].len() == self.wanted[*kind].min(seats.len()))
    }

    fn fits(&self, kind: usize, seat: SeatId) -> bool {
        let (board, model) = (self.board, self.board.model);
        let class = &model.spare[kind].class;
        let is_under =
            |held: Option<&usize>, left: Option<usize>| left.is_none_or(|left| held.copied().unwrap_or(0) < left);
        self.held[kind].len() < self.wanted[kind]
            && self.blockers[seat] == 0
            && is_under(self.in_room.get(&model.seats[seat].room()), board.places_left(seat))
            && model
                .outlet(class, seat)
                .is_none_or(|(outlet, _)| is_under(self.plugged_in.get(&outlet), board.sockets_left(class, seat)))
    }

    /// Counts a seat in, with 1, or out again, with -1.
    fn count(&mut self, kind: usize, seat: SeatId, change: i8) {
        let model = self.board.model;
        for other in model.near(seat, reach(model, seat)).chain([seat]) {
            self.blockers[other] = self.blockers[other].wrapping_add_signed(change.into());
        }
        let outlet =
            model.outlet(&model.spare[kind].class, seat).map(|(outlet, _)| self.plugged_in.entry(outlet).or_default());
        for held in outlet.into_iter().chain([self.in_room.entry(model.seats[seat].room()).or_default()]) {
            *held = held.wrapping_add_signed(change.into());
        }
    }

    fn hold(&mut self, kind: usize, seat: SeatId) {
        self.held[kind].push(seat);
        self.count(kind, seat, 1);
    }

    fn release(&mut self, kind: usize) {
        if let Some(seat) = self.held[kind].pop() {
            self.count(kind, seat, -1);
        }
    }

    fn keep_if_best(&mut self) {
        if total(self.board.model, &self.held) > total(self.board.model, &self.best) {
            self.best.clone_from(&self.held);
        }
    }

    fn greedy(&mut self) {
        for (kind, seats) in self.choices.clone() {
            for seat in seats {
                if self.fits(kind, seat) {
                    self.hold(kind, seat);
                }
            }
        }
        self.keep_if_best();
        for kind in 0..self.held.len() {
            (0..self.held[kind].len()).for_each(|_| self.release(kind));
        }
    }

    /// Depth first, from a place among the choices of one kind on.
    fn extend(&mut self, turn: usize, from: usize) {
        self.keep_if_best();
        let could_add = |(later, (kind, seats)): (usize, &(usize, Vec<SeatId>))| {
            let seats = &seats[if later == turn { from } else { 0 }..];
            let fitting = seats.iter().filter(|&&seat| self.fits(*kind, seat)).count();
            (*kind, fitting.min(self.wanted[*kind] - self.held[*kind].len()))
        };
        let (model, more) = (self.board.model, self.choices.iter().enumerate().skip(turn).map(could_add));
        let at_most = worth(model, self.held.iter().map(Vec::len).enumerate().chain(more));
        if at_most <= total(model, &self.best) || self.steps > tuning::MOST_NODES {
            return;
        }
        self.steps += 1;
        self.board.count(self.choices.iter().map(|(_, seats)| seats.len()).sum());
        let (kind, seats) = &self.choices[turn];
        let (kind, next) = (*kind, (from..seats.len()).find(|&place| self.fits(*kind, seats[place])));
        let Some(place) = next else { return self.extend(turn + 1, 0) };
        self.hold(kind, self.choices[turn].1[place]);
        self.extend(turn, place + 1);
        self.release(kind);
        self.extend(turn, place + 1);
    }
}
