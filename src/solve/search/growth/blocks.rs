//! A board on which a team may be seated in part, though always joined, and which counts the seats that it uses up.

use crate::solve::board::{Board, Mark};
use crate::solve::budget::Budget;
use crate::solve::model::{IdVec, PersonId, Reach, SeatId, UnitId};

pub struct Blocks<'a> {
    pub board: Board<'a>,
    /// The seats that are taken, or that rivals could not take.
    pub covered: i64,
    /// For each seat, the people who cover it.
    cover: IdVec<SeatId, u16>,
    of_rivals: Reach,
    /// Since the last commit: who sat on or left which seat.
    pub changes: Vec<(PersonId, SeatId, bool)>,
    /// The turn of the last breadth-first search that reached each seat.
    reached_in: IdVec<SeatId, u64>,
    searches: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(mut board: Board<'a>) -> Self {
        board.commit();
        let (model, seated) = (board.model, board.seated().collect::<Vec<_>>());
        let mut blocks = Self {
            board,
            covered: 0,
            cover: IdVec::like(&model.seats, 0),
            of_rivals: model.hard.iter().filter(|hard| hard.rival_groups().is_some()).map(|hard| hard.reach).collect(),
            changes: Vec::new(),
            reached_in: IdVec::like(&model.seats, 0),
            searches: 0,
        };
        for (_, seat) in seated {
            blocks.change_cover(seat, true);
        }
        blocks
    }

    fn footprint(&self, seat: SeatId) -> impl Iterator<Item = SeatId> + use<'a> {
        let model = self.board.model;
        model.near(seat, self.of_rivals | model.seats[seat].clearance).chain([seat])
    }

    pub fn is_covered(&self, seat: SeatId) -> bool {
        self.cover[seat] > 0
    }

    fn change_cover(&mut self, seat: SeatId, sits: bool) {
        for near in self.footprint(seat) {
            let cover = &mut self.cover[near];
            self.covered -= i64::from(*cover > 0);
            *cover = if sits { *cover + 1 } else { *cover - 1 };
            self.covered += i64::from(*cover > 0);
        }
    }

    pub fn sit_if_fits(&mut self, person: PersonId, seat: SeatId) -> bool {
        let fits = self.board.sit_if_fits(person, seat);
        if fits {
            self.change_cover(seat, true);
            self.changes.push((person, seat, true));
        }
        fits
    }

    pub fn unseat(&mut self, person: PersonId) {
        if let Some(seat) = self.board.seat_of(person) {
            self.board.unseat(person);
            self.change_cover(seat, false);
            self.changes.push((person, seat, false));
        }
    }

    pub fn commit(&mut self) {
        self.board.commit();
        self.changes.clear();
    }

    pub fn undo(&mut self) {
        self.board.undo(Mark::LAST_COMMIT);
        while let Some((_, seat, sat)) = self.changes.pop() {
            self.change_cover(seat, !sat);
        }
    }

    pub fn seats(&self, unit: UnitId) -> impl Iterator<Item = SeatId> + Clone {
        self.board.model.units[unit].iter().filter_map(|&member| self.board.seat_of(member))
    }

    /// The seats of a unit that are joined to one of them, the nearest first.
    pub fn joined_to(&mut self, unit: UnitId, start: SeatId) -> Vec<SeatId> {
        let (model, mut joined, mut visited) = (self.board.model, vec![start], 0);
        self.searches += 1;
        self.reached_in[start] = self.searches;
        while let Some(&seat) = joined.get(visited) {
            for next in model.near(seat, Reach::TOUCH) {
                if self.board.occupant(next).is_some_and(|other| model.unit_of(other) == unit)
                    && std::mem::replace(&mut self.reached_in[next], self.searches) != self.searches
                {
                    joined.push(next);
                }
            }
            visited += 1;
        }
        self.board.count(4 * joined.len());
        joined
    }

    /// Unseats the members who are not joined to a seat of the unit: to `kept`, or else to the larger part.
    pub fn trim(&mut self, unit: UnitId, kept: Option<SeatId>) {
        let (seated, mut start) = (self.seats(unit).count(), kept.or_else(|| self.seats(unit).next()));
        if let Some(first) = start.filter(|_| seated > 1) {
            let joined = self.joined_to(unit, first).len();
            if joined == seated {
                return;
            }
            start = self.seats(unit).find(|&seat| self.reached_in[seat] != self.searches);
            if let Some(other) = start.filter(|_| kept.is_none() && 2 * joined < seated) {
                self.joined_to(unit, other);
            }
            for &member in &self.board.model.units[unit] {
                if self.board.seat_of(member).is_some_and(|seat| self.reached_in[seat] != self.searches) {
                    self.unseat(member);
                }
            }
        }
    }

    /// Seats the waiting members of a unit beside the others while any fits, each where it covers the least.
    pub fn grow(&mut self, unit: UnitId, budget: &mut Budget) {
        let (model, mut failed) = (self.board.model, None);
        for &member in &model.units[unit] {
            if self.board.seat_of(member).is_some() || failed.is_some_and(|other| model.interchangeable(other, member))
            {
                continue;
            }
            let frontier = self.seats(unit).flat_map(|seat| model.near(seat, Reach::TOUCH));
            let free = frontier.filter(|&seat| self.board.occupant(seat).is_none() && self.board.fits(member, seat));
            let key = |&seat: &SeatId| {
                let covers = self.footprint(seat).filter(|&near| !self.is_covered(near)).count();
                (model.people[member].old_seat != Some(seat), covers, budget.rng.u8(..))
            };
            self.board.count(3 * model.units[unit].len());
            if !free.min_by_key(key).is_some_and(|seat| self.sit_if_fits(member, seat)) {
                failed = Some(member);
            }
        }
    }
}
