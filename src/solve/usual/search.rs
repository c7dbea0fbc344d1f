//! Seats party after party, and makes room for those that fail by ruin and recreate.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Enrolment;
use super::parties::{Member, companions};
use super::week::Week;
use crate::event::Place;
use crate::solve::board::{Board, Mark};
use crate::solve::budget::Budget;
use crate::solve::model::{ClassId, Id, IdVec, Model, PersonId, Reach, SeatId};
use crate::solve::tuning::usual as tuning;

/// The order in which seats are tried. Blocks of one shape, row by row or column by column, leave the fewest gaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    FromDoors,
    Rows,
    Columns,
}

pub struct Search<'a> {
    pub week: Week<'a>,
    /// The parties that have no seats for good.
    pub failed: Vec<usize>,
    start: &'a Week<'a>,
    parties: &'a [Vec<Member>],
    is_dense: &'a [IdVec<SeatId, bool>],
    manner: Manner,
    /// For a sitting and a class of it, in the order in which they are tried.
    places: FxHashMap<(usize, ClassId), Vec<Place>>,
    budget: Budget<'a>,
    /// For the party in hand.
    tries_left: usize,
}

impl<'a> Search<'a> {
    pub fn greedy(
        start: &'a Week<'a>,
        parties: &'a [Vec<Member>],
        is_dense: &'a [IdVec<SeatId, bool>],
        manner: Manner,
        budget: Budget<'a>,
    ) -> Self {
        let (week, failed, places) = (start.clone(), Vec::new(), FxHashMap::default());
        let mut search = Self { week, failed, start, parties, is_dense, manner, places, budget, tries_left: 0 };
        let classes: FxHashSet<_> = parties.iter().flatten().flatten().map(|&own| search.class(own)).collect();
        search.places = classes.into_iter().map(|own| (own, search.in_order(own.0, own.1))).collect();
        search.failed = (0..parties.len()).filter(|&party| !search.seat_party(party)).collect();
        search
    }

    /// The people of some parties.
    pub fn people(&self, parties: &[usize]) -> usize {
        parties.iter().map(|&party| self.parties[party].len()).sum()
    }

    /// A party that has failed ejects those round a seat, and all are seated again. That stands if no more people fail.
    pub fn make_room(&mut self) {
        let of_party =
            |(party, members): (usize, &'a Vec<Member>)| members.iter().flatten().map(move |&own| (own, party));
        let party_of: FxHashMap<Enrolment, usize> = self.parties.iter().enumerate().flat_map(of_party).collect();
        let (limit, mut idle) = (self.budget.spent() + tuning::STEPS, 0);
        while !self.failed.is_empty() && self.budget.spent() < limit && idle < tuning::PATIENCE * self.parties.len() {
            self.week.boards.iter_mut().for_each(Board::commit);
            let turn = self.budget.below(self.failed.len());
            let party = self.failed[turn];
            let mut ejected: Vec<usize> =
                self.in_the_way(party).filter_map(|own| party_of.get(&own).copied()).collect();
            ejected.sort_unstable();
            ejected.dedup();
            ejected.retain(|other| !self.failed.contains(other));
            for own in ejected.iter().flat_map(|&other| &self.parties[other]) {
                self.week.unseat(&self.start.waiting(own));
            }
            self.budget.shuffle(&mut ejected);
            ejected.insert(0, party);
            ejected.retain(|&own| !self.seat_party(own));
            let (before, after) = (self.people(&[party]), self.people(&ejected));
            if after <= before {
                self.failed.splice(turn..=turn, ejected);
            } else {
                self.week.boards.iter_mut().for_each(|board| board.undo(Mark::LAST_COMMIT));
            }
            idle = if after < before { 0 } else { idle + 1 };
        }
    }

    /// Whoever is on or near a seat that would suit the party's first member, in some of the sittings.
    fn in_the_way(&mut self, party: usize) -> impl Iterator<Item = Enrolment> + use<> {
        let (members, mut others) = (&self.parties[party], Vec::new());
        let (first, person) = members[0][0];
        let model = self.week.boards[first].model;
        let any = self.budget.pick(&model.class(PersonId::new(person)).seats).map(|seat| model.seats[seat].place);
        let place = self.week.places_now(&members[0]).first().copied().or(any);
        let (everywhere, is_wide) = (self.budget.rng.bool(), members.len() > 1 || self.budget.one_in(4));
        for (sitting, board) in self.week.boards.iter().enumerate() {
            let Some(seat) = place.and_then(|place| board.model.find(place)) else { continue };
            let own = members[0].iter().find(|own| own.0 == sitting);
            if everywhere || own.is_some() {
                let near = board.model.near(seat, Reach::TOUCH).filter(|_| is_wide);
                let near = near.flat_map(|seat| board.model.near(seat, Reach::TOUCH).chain([seat])).chain([seat]);
                let obstacles = own.into_iter().flat_map(|own| board.obstacles(PersonId::new(own.1), seat));
                let people = near.filter_map(|seat| board.occupant(seat)).chain(obstacles);
                others.extend(people.map(|other| (sitting, other.index())));
            }
            self.budget.spend(tuning::STEPS_PER_LOOK);
        }
        others.into_iter()
    }

    /// The members of the parties that have failed get what they can, one by one.
    pub fn seat_the_rest(&mut self) {
        for own in self.failed.iter().flat_map(|&party| &self.parties[party]) {
            while let Some(place) = self.best_place(own) {
                self.week.sit(&self.week.waiting(own), place);
            }
        }
    }

    fn seat_party(&mut self, party: usize) -> bool {
        let members = &self.parties[party];
        self.tries_left = tuning::TRIES_PER_MEMBER * members.len();
        members.len() <= tuning::LARGEST_PARTY && self.seat_for_good(members)
    }

    /// Gives each member one place in all their sittings, depth first; or else changes nothing.
    fn seat_for_good(&mut self, members: &[Member]) -> bool {
        let Some((own, others)) = members.split_first() else { return true };
        let (waiting, had) = (self.week.waiting(own), self.week.places_now(own));
        if waiting.is_empty() {
            return self.seat_for_good(others);
        }
        let mut places = had.first().map_or_else(|| self.beside_companions(&waiting), |&place| vec![place]);
        if places.is_empty() {
            let fitting = self.places(waiting[0]).filter(|&place| self.suits(&waiting, place).all(|suits| suits));
            places.extend(fitting.take(if others.is_empty() { 1 } else { tuning::FIRST_SEATS }));
        }
        for place in places {
            if self.tries_left > 0 && self.suits(&waiting, place).all(|suits| suits) {
                self.tries_left -= 1;
                self.week.sit(&waiting, place);
                if self.week.waiting(&waiting).is_empty() && self.seat_for_good(others) {
                    return true;
                }
                self.week.unseat(&waiting);
            }
        }
        false
    }

    fn suits(&self, waiting: &[Enrolment], place: Place) -> impl Iterator<Item = bool> {
        waiting.iter().map(move |&enrolment| {
            self.budget.spend(tuning::STEPS_PER_LOOK);
            self.week.seat_for(enrolment, place).is_some()
        })
    }

    /// To sort by.
    fn column(&self, model: &Model, seat: SeatId) -> u32 {
        if self.manner == Manner::Columns { model.positions[seat].across } else { 0 }
    }

    fn beside_companions(&self, waiting: &[Enrolment]) -> Vec<Place> {
        let mut seats = Vec::new();
        for &(sitting, person) in waiting {
            let (board, model) = (&self.week.boards[sitting], self.week.boards[sitting].model);
            for (other, scope) in companions(model, PersonId::new(person)) {
                let near = board.seat_of(other).into_iter().flat_map(|seat| model.in_scope(seat, scope));
                seats.extend(near.map(|seat| (self.column(model, seat), model.seats[seat].place)));
            }
        }
        seats.sort_unstable();
        seats.dedup();
        seats.into_iter().map(|(_, place)| place).collect()
    }

    /// Seats of a densest arrangement go first, since any other would waste some.
    fn in_order(&self, sitting: usize, class: ClassId) -> Vec<Place> {
        let model = self.week.boards[sitting].model;
        let mut seats = model.classes[class].seats.clone();
        if self.manner != Manner::FromDoors {
            seats.sort_unstable_by_key(|&seat| (model.seats[seat].room(), self.column(model, seat), seat));
        }
        seats.sort_by_key(|&seat| !self.is_dense[sitting][seat]);
        seats.into_iter().map(|seat| model.seats[seat].place).collect()
    }

    fn class(&self, (sitting, person): Enrolment) -> (usize, ClassId) {
        (sitting, self.week.boards[sitting].model.people[PersonId::new(person)].class)
    }

    fn places(&self, enrolment: Enrolment) -> impl Iterator<Item = Place> {
        self.places[&self.class(enrolment)].iter().copied()
    }

    /// A place that they have had, if it suits any of the other sittings; or else one that suits the most, and at least two.
    fn best_place(&self, own: &[Enrolment]) -> Option<Place> {
        let waiting = self.week.waiting(own);
        let times = |place: Place| self.suits(&waiting, place).filter(|&suits| suits).count();
        if let Some(place) = self.week.places_now(own).into_iter().find(|&place| times(place) > 0) {
            return Some(place);
        }
        let &[first, _, ..] = &waiting[..] else { return None };
        let suits_all = self.places(first).find(|&place| self.suits(&waiting, place).all(|suits| suits));
        suits_all
            .or_else(|| self.places(first).min_by_key(|&place| Reverse(times(place))).filter(|&place| times(place) > 1))
    }
}
