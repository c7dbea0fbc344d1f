//! One seat for several sittings: a greedy colouring of the people, the most constrained first, with seats as colours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::board::Board;
use super::compile::{Variant, compile};
use super::model::{Id, IdVec, Model, PersonId, SeatId};
use super::search::densest_seats;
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
    let mut week = Week::new(sittings, models.iter().zip(sittings).map(board).collect());
    let is_dense: Vec<IdVec<SeatId, bool>> =
        models.par_iter().map(|model| IdVec::marking(&model.seats, densest_seats(model))).collect();
    let mut chosen: Vec<Seating> = sittings.iter().map(|(event, _)| vec![None; event.people.len()]).collect();
    let mut keepers: Vec<&Vec<Enrolment>> = keepers.iter().collect();
    keepers.sort_by_cached_key(|own| {
        let choices = own.iter().map(|&(sitting, person)| models[sitting].choices(PersonId::new(person))).min();
        (places_now(&week.boards, own).is_empty(), choices, Reverse(own.len()))
    });
    for own in keepers {
        let had = places_now(&week.boards, own);
        let mut waiting = own.clone();
        waiting.retain(|&(sitting, person)| week.boards[sitting].seat_of(PersonId::new(person)).is_none());
        while let Some(place) = best_place(&week, &waiting, &had, &is_dense) {
            waiting.retain(|&(sitting, person)| {
                let seat = week.seat_for((sitting, person), place);
                if let Some(seat) = seat {
                    week.boards[sitting].sit(PersonId::new(person), seat);
                }
                seat.is_none()
            });
        }
        for &(sitting, person) in own {
            chosen[sitting][person] =
                week.boards[sitting].seat_of(PersonId::new(person)).map(|seat| models[sitting].seats[seat].place);
        }
    }
    chosen
}

/// The commonest first.
fn places_now(boards: &[Board], own: &[Enrolment]) -> Vec<Place> {
    let mut times: BTreeMap<Place, usize> = BTreeMap::new();
    for &(sitting, person) in own {
        if let Some(seat) = boards[sitting].seat_of(PersonId::new(person)) {
            *times.entry(boards[sitting].model.seats[seat].place).or_default() += 1;
        }
    }
    let mut places: Vec<Place> = times.keys().copied().collect();
    places.sort_by_key(|place| Reverse(times[place]));
    places
}

struct Week<'a> {
    events: Vec<&'a Event>,
    boards: Vec<Board<'a>>,
    /// For each sitting, those that overlap it.
    overlapping: Vec<Vec<usize>>,
}

impl<'a> Week<'a> {
    fn new(sittings: &[(&'a Event, Option<&Seating>)], boards: Vec<Board<'a>>) -> Self {
        let spans: Vec<_> = sittings.iter().map(|(event, _)| event.span()).collect();
        let overlap = |a: usize, b: usize| a != b && spans[a].zip(spans[b]).is_some_and(|(a, b)| a.overlaps(b));
        let overlapping = (0..spans.len()).map(|own| (0..spans.len()).filter(|&other| overlap(own, other)).collect());
        Self { events: sittings.iter().map(|&(event, _)| event).collect(), boards, overlapping: overlapping.collect() }
    }

    fn seat_for(&self, (sitting, person): Enrolment, place: Place) -> Option<SeatId> {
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
        board.model.find(place).filter(|&seat| board.fits(PersonId::new(person), seat) && is_free())
    }
}

/// A place that they have had, if it suits any of the sittings; or else one that suits all, or the most but at least two.
fn best_place(week: &Week, waiting: &[Enrolment], had: &[Place], is_dense: &[IdVec<SeatId, bool>]) -> Option<Place> {
    let suits = |place: Place| waiting.iter().map(move |&enrolment| week.seat_for(enrolment, place).is_some());
    if let Some(&place) = had.iter().find(|&&place| suits(place).any(|suits| suits)) {
        return Some(place);
    }
    let &[(sitting, person), _, ..] = waiting else { return None };
    let (model, is_dense) = (week.boards[sitting].model, &is_dense[sitting]);
    // Seats of a densest arrangement go first, since any other would waste some.
    let of_density =
        |dense: bool| model.class(PersonId::new(person)).seats.iter().filter(move |&&seat| is_dense[seat] == dense);
    let places = || of_density(true).chain(of_density(false)).map(|&seat| model.seats[seat].place);
    let times = |place: Place| suits(place).filter(|&suits| suits).count();
    places()
        .find(|&place| suits(place).all(|suits| suits))
        .or_else(|| places().min_by_key(|&place| Reverse(times(place))).filter(|&place| times(place) > 1))
}
