//! Who sits where during a search, with the score kept up to date and every change undoable.

use std::cell::Cell;

use super::model::{Model, NONE};
use crate::event::Seating;

/// Smaller is better, and each field outweighs those after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub unseated: i64,
    pub unseated_with_needs: i64,
    /// People who had a seat that is still there, and are not on it.
    pub moved: i64,
    pub clashes: i64,
    pub fill: i64,
}

#[derive(Clone)]
pub struct Board<'a> {
    pub model: &'a Model<'a>,
    pub score: Score,
    occupant: Vec<u32>,
    seat_of: Vec<u32>,
    load: Vec<usize>,
    /// For each seat, the people on it or within its gap.
    blockers: Vec<u32>,
    /// A bit for each rank whose seat has no blockers.
    open: Vec<u64>,
    /// Each change since the last commit: the person, and the seat that they had.
    journal: Vec<(u32, u32)>,
    steps: Cell<u64>,
}

impl<'a> Board<'a> {
    pub fn empty(model: &'a Model<'a>) -> Self {
        let (seats, people) = (model.seats.len(), &model.people);
        let mut open = vec![u64::MAX; seats / 64];
        open.push((1 << (seats % 64)) - 1);
        let score = Score {
            unseated: people.len() as i64,
            unseated_with_needs: people.iter().filter(|person| person.has_needs).count() as i64,
            moved: people.iter().filter(|person| person.home != NONE).count() as i64,
            ..Score::default()
        };
        let (occupant, seat_of, load) = (vec![NONE; seats], vec![NONE; people.len()], vec![0; model.rooms.len()]);
        Self {
            model,
            score,
            occupant,
            seat_of,
            load,
            blockers: vec![0; seats],
            open,
            journal: Vec::new(),
            steps: Cell::new(0),
        }
    }

    /// A board with only the people who never move, as far as their pins can be kept.
    pub fn with_pins(model: &'a Model<'a>) -> Self {
        let mut board = Self::empty(model);
        for person in (0..model.people.len() as u32).filter(|&person| model.is_fixed(person)) {
            model.class(person).seats.iter().any(|&seat| board.sit_if_free(person, seat));
        }
        board
    }

    /// A board with people where a seating has them, whether or not that keeps the rules.
    pub fn of(model: &'a Model<'a>, seating: &[Option<crate::event::Place>]) -> Self {
        let mut board = Self::empty(model);
        for (place, person) in seating.iter().zip(0..) {
            if let Some(seat) = place.and_then(|place| model.find(place)).filter(|&seat| board.occupant(seat).is_none())
            {
                board.sit(person, seat);
            }
        }
        board.commit();
        board
    }

    /// The board of single people without those who break a rule.
    pub fn without_conflicts(&self) -> Self {
        let mut board = Self::with_pins(self.model);
        for (&seat, person) in self.seat_of.iter().zip(0..).filter(|&(_, person)| !self.model.is_fixed(person)) {
            board.sit_if_free(person, seat);
        }
        board
    }

    pub fn seating(&self) -> Seating {
        self.seat_of.iter().map(|&seat| (seat != NONE).then(|| self.model.seat(seat).place)).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.score.unseated == 0
    }

    pub fn occupant(&self, seat: u32) -> Option<u32> {
        Some(self.occupant[seat as usize]).filter(|&person| person != NONE)
    }

    pub fn seat_of(&self, person: u32) -> Option<u32> {
        Some(self.seat_of[person as usize]).filter(|&seat| seat != NONE)
    }

    pub fn is_full(&self, room: usize) -> bool {
        self.load[room] >= self.model.max(room)
    }

    /// Whether nobody is on the seat or within its gap.
    pub fn is_open(&self, seat: u32) -> bool {
        self.blockers[seat as usize] == 0
    }

    /// The open seats from a rank on, cheapest first.
    pub fn open_from(&self, rank: u32) -> impl Iterator<Item = u32> {
        let first = rank as usize / 64;
        self.open[first..].iter().zip(first..).flat_map(move |(&word, index)| {
            self.count(1);
            let word = if index == first { word & u64::MAX << (rank % 64) } else { word };
            let bits = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
                .take_while(|&word| word != 0);
            bits.map(move |word| self.model.by_rank[64 * index + word.trailing_zeros() as usize])
        })
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub fn count(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    /// Whoever has the seat, then the neighbours with whom the person would break a rule there.
    pub fn obstacles(&self, person: u32, seat: u32) -> impl Iterator<Item = u32> {
        let near = self.model.at_risk(seat);
        self.count(near.len() + 2);
        let conflicts = near.filter_map(move |(other, closeness)| {
            self.occupant(other).filter(|&other| self.model.conflict(person, other, seat, closeness))
        });
        self.occupant(seat).into_iter().chain(conflicts)
    }

    /// Whether somebody without a seat could take this one. It does not ask whether their team is whole.
    pub fn fits(&self, person: u32, seat: u32) -> bool {
        self.model.allows(person, seat)
            && !self.is_full(self.model.seat(seat).place.room)
            && self.obstacles(person, seat).next().is_none()
    }

    pub fn sit_if_free(&mut self, person: u32, seat: u32) -> bool {
        let fits = seat != NONE && self.fits(person, seat);
        if fits {
            self.sit(person, seat);
        }
        fits
    }

    /// The clashes and the fill that the person brings on this seat.
    pub fn price(&self, person: u32, seat: u32) -> (i64, i64) {
        let model = self.model;
        let (mut clashes, mut fill) = (0, model.seat(seat).cost);
        if !model.soft.is_empty() || model.crowding.is_some() {
            self.count(model.near(seat, 4).len());
            for (other, closeness) in
                model.near(seat, 4).filter_map(|(other, closeness)| Some((self.occupant(other)?, closeness)))
            {
                clashes += model.soft.iter().filter(|rule| rule.concerns(person, other, closeness)).count() as i64;
                let crowding = model.crowding.filter(|_| model.person(person).unit != model.person(other).unit);
                fill += crowding.map_or(0, |costs| costs[usize::from(closeness)]);
            }
        }
        (clashes, fill)
    }

    pub fn sit(&mut self, person: u32, seat: u32) {
        self.journal.push((person, NONE));
        self.apply(person, seat, true);
    }

    pub fn lift(&mut self, person: u32) {
        if let Some(seat) = self.seat_of(person) {
            self.journal.push((person, seat));
            self.apply(person, seat, false);
        }
    }

    pub fn lift_unit(&mut self, unit: u32) {
        self.model.members(unit).iter().for_each(|&member| self.lift(member));
    }

    fn apply(&mut self, person: u32, seat: u32, sits: bool) {
        let (model, sign) = (self.model, if sits { 1 } else { -1 });
        debug_assert_eq!(self.occupant(seat), (!sits).then_some(person));
        (self.occupant[seat as usize], self.seat_of[person as usize]) =
            if sits { (person, seat) } else { (NONE, NONE) };
        let ((clashes, fill), who) = (self.price(person, seat), model.person(person));
        self.score.unseated -= sign;
        self.score.unseated_with_needs -= sign * i64::from(who.has_needs);
        self.score.moved -= sign * i64::from(who.home == seat);
        self.score.clashes += sign * clashes;
        self.score.fill += sign * fill;
        let load = &mut self.load[model.seat(seat).place.room];
        *load = load.wrapping_add_signed(sign as isize);
        let blocked = model.near(seat, model.seat(seat).gap);
        self.count(blocked.len() + 4);
        for other in blocked.map(|(other, _)| other).chain([seat]) {
            let (blockers, rank) = (&mut self.blockers[other as usize], model.seat(other).rank as usize);
            *blockers = blockers.wrapping_add_signed(sign as i32);
            self.open[rank / 64] =
                self.open[rank / 64] & !(1 << (rank % 64)) | u64::from(*blockers == 0) << (rank % 64);
        }
    }

    /// A point to which changes can be undone.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// The seats that people have left since a mark.
    pub fn vacated(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.journal[mark..].iter().map(|&(_, seat)| seat).filter(|&seat| seat != NONE)
    }

    /// The people who have sat down since a mark, with the seats that they now have.
    pub fn seated_since(&self, mark: usize) -> impl Iterator<Item = (u32, u32)> {
        self.journal[mark..]
            .iter()
            .filter(|change| change.1 == NONE)
            .filter_map(|&(person, _)| Some((person, self.seat_of(person)?)))
    }

    pub fn undo(&mut self, mark: usize) {
        while let Some((person, had)) = (self.journal.len() > mark).then(|| self.journal.pop()).flatten() {
            let seat = if had == NONE { self.seat_of[person as usize] } else { had };
            self.apply(person, seat, had != NONE);
        }
    }

    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// Takes the other board's seating if that is better.
    pub fn keep_better(&mut self, other: Self) {
        if other.score < self.score {
            *self = other;
        }
    }
}
