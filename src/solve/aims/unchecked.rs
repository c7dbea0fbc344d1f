//! Few people in the rooms in which a rule about neighbours could be broken unseen.

use super::{Board, Budget, Counter, Criterion, Draft, Incumbent, Planner, Tally, Variant};
use crate::event::{Aim, Event};
use crate::solve::model::{Id, Model, PersonId, RoomId, Scope, SeatId};
use crate::solve::search::Capacities;

pub struct Unchecked;

impl Criterion for Unchecked {
    fn least(&self, _event: &Event, board: &Board) -> i64 {
        let (model, capacities) = (board.model, Capacities::new(board.model, Scope::Room));
        let is_checked = |room: usize| !model.rooms[RoomId::new(room)].is_last_resort;
        let of_rooms = capacities.of_zone.iter().enumerate().filter(|own| is_checked(own.0)).map(|own| own.1).sum();
        let of_classes = model.classes.iter().zip(&*capacities.of_class).map(|(class, rooms)| {
            class.people.len().min(rooms.iter().filter(|own| is_checked(own.0)).map(|own| own.1).sum())
        });
        (model.people.len() - of_classes.sum::<usize>().min(of_rooms)) as i64
    }

    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        board.model.has_tally(Aim::Unchecked).then(|| Tally::new(board, Counter::LastResorts(board.model)))
    }

    /// As a rule, those rooms are closed; failing that, their seats are dear.
    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let (model, variant) = (incumbent.board.model, incumbent.variant.clone());
        let closed = Variant { closed_rooms: last_resorts(model).collect(), ..variant.clone() };
        for variant in [closed, Variant { shuns_unchecked: Some(true), ..variant }] {
            if incumbent.score[Aim::Unchecked] > 0
                && let Some(draft) = incumbent.plan(&variant, budget)
            {
                incumbent.take_draft_if(draft, |new, old| new < old);
            }
        }
    }

    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let shuns_unchecked = planner.incumbent.board.model.has_tally(Aim::Unchecked).then_some(true);
        planner.plan(&Variant { shuns_unchecked, ..variant.clone() }, budget)
    }
}

fn last_resorts(model: &Model) -> impl Iterator<Item = RoomId> {
    model.rooms.ids().filter(|&room| model.rooms[room].is_last_resort)
}

/// What the person adds to the count on this seat.
pub fn count(model: &Model, person: PersonId, seat: SeatId) -> i64 {
    i64::from(person.index() < model.listed && model.room_of(seat).is_last_resort)
}
