//! The sittings' boards together, on which somebody takes one place in several at once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Enrolment;
use crate::event::{Event, Place, Seating};
use crate::solve::board::Board;
use crate::solve::model::{Id, PersonId, SeatId};

#[derive(Clone)]
pub struct Week<'a> {
    events: Vec<&'a Event>,
    pub boards: Vec<Board<'a>>,
    /// For each sitting, those that overlap it.
    overlapping: Vec<Vec<usize>>,
}

impl<'a> Week<'a> {
    pub fn new(sittings: &[(&'a Event, Option<&Seating>)], boards: Vec<Board<'a>>) -> Self {
        let spans: Vec<_> = sittings.iter().map(|(event, _)| event.span()).collect();
        let overlap = |a: usize, b: usize| a != b && spans[a].zip(spans[b]).is_some_and(|(a, b)| a.overlaps(b));
        let overlapping = (0..spans.len()).map(|own| (0..spans.len()).filter(|&other| overlap(own, other)).collect());
        Self { events: sittings.iter().map(|&(event, _)| event).collect(), boards, overlapping: overlapping.collect() }
    }

    pub fn seat_for(&self, (sitting, person): Enrolment, place: Place) -> Option<SeatId> {
        let (board, event) = (&self.boards[sitting], self.events[sitting]);
        let is_in_the_way = |&other: &usize| {
            let (board, people) = (&self.boards[other], &self.events[other].people);
            let Some(seat) = board.model.find(place) else { return false };
            let near = board.model.near(seat, board.model.seats[seat].spacing).chain([seat]);
            let mut holds = near.filter_map(|seat| people[board.occupant(seat)?.index()].hold());
            holds.any(|hold| event.people[person].hold().is_some_and(|own| own.overlaps(hold)))
        };
        let is_free = || {
            !event.rooms[place.room].is_closed_for(&event.people[person])
                && !self.overlapping[sitting].iter().any(is_in_the_way)
        };
        let person = PersonId::new(person);
        board.model.find(place).filter(|&seat| board.fits(person, seat) && board.joins_team(person, seat) && is_free())
    }

    pub fn place_of(&self, (sitting, person): Enrolment) -> Option<Place> {
        let board = &self.boards[sitting];
        Some(board.model.seats[board.seat_of(PersonId::new(person))?].place)
    }

    /// Those of somebody's enrolments that have no seat.
    pub fn waiting(&self, own: &[Enrolment]) -> Vec<Enrolment> {
        own.iter().copied().filter(|&enrolment| self.place_of(enrolment).is_none()).collect()
    }

    /// The commonest first.
    pub fn places_now(&self, own: &[Enrolment]) -> Vec<Place> {
        let mut times: BTreeMap<Place, usize> = BTreeMap::new();
        own.iter()
            .filter_map(|&enrolment| self.place_of(enrolment))
            .for_each(|place| *times.entry(place).or_default() += 1);
        let mut places: Vec<Place> = times.keys().copied().collect();
        places.sort_by_key(|place| Reverse(times[place]));
        places
    }

    /// In those of the sittings in which it fits.
    pub fn sit(&mut self, own: &[Enrolment], place: Place) {
        for &(sitting, person) in own {
            if let Some(seat) = self.seat_for((sitting, person), place) {
                self.boards[sitting].sit(PersonId::new(person), seat);
            }
        }
    }

    pub fn unseat(&mut self, own: &[Enrolment]) {
        for &(sitting, person) in own {
            self.boards[sitting].unseat(PersonId::new(person));
        }
    }
}
