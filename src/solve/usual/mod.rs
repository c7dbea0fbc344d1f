//! One seat for several sittings: a colouring of the people, with seats as colours.
//!
//! It goes party by party, with backtracking within each.

mod parties;
mod search;
mod week;

use std::cmp::Reverse;

use parties::{Member, parties};
use rayon::prelude::*;
use search::{Manner, Search};
use week::Week;

use super::board::Board;
use super::budget::{Budget, Options};
use super::compile::{Variant, compile};
use super::model::{Id, IdVec, Model, PersonId, SeatId};
use super::search::densest_seats;
use crate::event::{Event, Seating};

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
    let (parties, options) = (parties(&models, &keepers), Options::default());
    let greedy = |manner| Search::greedy(&start, &parties, &is_dense, manner, Budget::new(&options, 0));
    let mut best = greedy(Manner::FromDoors);
    for manner in [Manner::Rows, Manner::Columns] {
        if !best.failed.is_empty() {
            let mut search = greedy(manner);
            search.make_room();
            best = std::cmp::min_by_key(best, search, |search| search.people(&search.failed));
        }
    }
    best.seat_the_rest();
    let mut chosen: Vec<Seating> = sittings.iter().map(|(event, _)| vec![None; event.people.len()]).collect();
    for &(sitting, person) in keepers.into_iter().flatten() {
        chosen[sitting][person] = best.week.place_of((sitting, person));
    }
    chosen
}
