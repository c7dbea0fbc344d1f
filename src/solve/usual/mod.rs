//! One seat for several sittings: a colouring of the people, with seats as colours.
//!
//! It is greedy, party by party, with backtracking within each. A party that fails goes earlier in the next pass
//! (squeaky wheel optimisation).

mod parties;
mod week;

use std::borrow::Cow;
use std::cmp::Reverse;

use parties::{Member, companions, parties};
use rayon::prelude::*;
use week::Week;

use super::board::Board;
use super::budget::{Budget, Options};
use super::compile::{Variant, compile};
use super::model::{Id, IdVec, Model, PersonId, SeatId};
use super::search::densest_seats;
use super::tuning::usual as tuning;
use crate::event::{Event, Place, Seating};

/// A sitting, and somebody's place among its people.
pub type Enrolment = (usize, usize);

/// For each sitting, the seats of the `keepers`. Who has none yet gets the one that they have elsewhere, or else
/// one that suits all their sittings. The sittings have the same rooms, and perhaps a seating that is to stay.
pub fn usual_seats(sittings: &[(&Event, Option<&Seating>)], keepers: &[Vec<Enrolment>]) -> Vec<Seating> {
    let models: Vec<Model> = sittings.par_iter().map(|(event, _)| compile(event, None, &Variant::default())).collect();
    let board = |(model, (_, kept)): (_, &(_, Option<&Seating>))| {
        kept.map_or_else(|| Board::with_pins(model), |kept| Board::of(model, kept))
    };
    let start = Week::new(sittings, models.iter().zip(sittings).map(board).collect());
    let is_dense: Vec<IdVec<SeatId, bool>> =
        models.par_iter().map(|model| IdVec::marking(&model.seats, densest_seats(model))).collect();
    let mut keepers: Vec<&Member> = keepers.iter().collect();
    keepers.sort_by_cached_key(|own| {
        let choices = own.iter().map(|&(sitting, person)| models[sitting].choices(PersonId::new(person))).min();
        (start.places_now(own).is_empty(), choices, Reverse(own.len()))
    });
    let (mut parties, options) = (parties(&models, &keepers), Options::default());
    let mut search = Search { week: start.clone(), is_dense, budget: Budget::new(&options, 0), tries_left: 0, pass: 0 };
    let mut best: Option<(usize, Week)> = None;
    while search.pass < tuning::PASSES && search.budget.spent() < tuning::STEPS {
        search.week.clone_from(&start);
        let failed = search.seat_parties(&parties);
        let changing =
            keepers.iter().filter(|own| search.week.places_now(own).len() + search.week.waiting(own).len() > 1).count();
        if best.as_ref().is_none_or(|(fewest, _)| changing < *fewest) {
            best = Some((changing, search.week.clone()));
        }
        // Somebody who has two seats already is past help.
        if failed.iter().all(|&party| parties[party].iter().all(|own| start.waiting(own).is_empty())) {
            break;
        }
        for party in failed {
            parties[search.budget.below(party + 1)..=party].rotate_right(1);
        }
        search.pass += 1;
    }
    let (week, mut chosen) = (best.map_or(start, |(_, week)| week), Vec::new());
    chosen.extend(sittings.iter().map(|(event, _)| vec![None; event.people.len()]));
    for &(sitting, person) in keepers.into_iter().flatten() {
        chosen[sitting][person] = week.place_of((sitting, person));
    }
    chosen
}

struct Search<'a> {
    week: Week<'a>,
    is_dense: Vec<IdVec<SeatId, bool>>,
    budget: Budget<'a>,
    /// For the party in hand.
    tries_left: usize,
    pass: usize,
}

impl Search<'_> {
    /// Returns the parties that found no seats for good. Their members then get what they can.
    fn seat_parties(&mut self, parties: &[Vec<Member>]) -> Vec<usize> {
        let fails = |&party: &usize| {
            self.tries_left = tuning::TRIES_PER_MEMBER * parties[party].len();
            parties[party].len() > tuning::LARGEST_PARTY || !self.seat_for_good(&parties[party])
        };
        let failed: Vec<usize> = (0..parties.len()).filter(fails).collect();
        for own in failed.iter().flat_map(|&party| &parties[party]) {
            while let Some(place) = self.best_place(own) {
                self.week.sit(&self.week.waiting(own), place);
            }
        }
        self.budget.spend(self.week.boards.iter().map(|board| board.model.seats.len() as u64).sum());
        failed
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
            // Every other pass is best fit, which keeps whole seats free for those who need them.
            let is_best_fit = self.pass % 2 == 1;
            let wanted = if others.is_empty() { 1 } else { tuning::FIRST_SEATS };
            places.extend(fitting.take(if is_best_fit { usize::MAX } else { wanted }));
            places.sort_by_cached_key(|&place| Reverse(if is_best_fit { self.week.times_taken(place) } else { 0 }));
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

    /// To sort by. Seats go along the rows in some passes and across them in others, since blocks of one shape leave the
    /// fewest gaps.
    fn column(&self, model: &Model, seat: SeatId) -> u32 {
        if self.pass % 4 < 2 { 0 } else { model.positions[seat].across }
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

    /// Seats of a densest arrangement go first, since any other would waste some. After the first pass they go row by
    /// row, which packs better than from the doors.
    fn places(&self, (sitting, person): Enrolment) -> impl Iterator<Item = Place> {
        let (model, is_dense) = (self.week.boards[sitting].model, &self.is_dense[sitting]);
        let mut seats = Cow::Borrowed(&model.class(PersonId::new(person)).seats[..]);
        if self.pass > 0 {
            self.budget.spend(seats.len() as u64);
            seats.to_mut().sort_unstable_by_key(|&seat| (model.seats[seat].room(), self.column(model, seat), seat));
        }
        let count = seats.len();
        let in_turn = (0..2 * count).map(move |index| (index < count, seats[index % count]));
        in_turn.filter(|&(dense, seat)| is_dense[seat] == dense).map(|(_, seat)| model.seats[seat].place)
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
