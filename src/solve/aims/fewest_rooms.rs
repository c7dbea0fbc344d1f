//! `fill = "fewest-rooms"`: `same_room` with everyone as one group. As a rule, some rooms are closed.

use std::collections::BTreeSet;

use super::same_zone::Splits;
use super::{Board, Budget, Criterion, Incumbent, Tally, Variant};
use crate::event::{Aim, Event, Fill, Place};
use crate::message::{Message, message};
use crate::solve::model::Scope;
use crate::solve::search::RoomSets;
use crate::text::{count, number};

pub struct FewestRooms;

impl Criterion for FewestRooms {
    /// The rooms in use, less one.
    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        Some(Splits::tally(board, board.model.groups(Aim::FewestRooms)?, Scope::Room))
    }

    fn least(&self, _event: &Event, board: &Board) -> i64 {
        board.model.groups(Aim::FewestRooms).map_or(0, |_| RoomSets::new(board.model).least() as i64 - 1)
    }

    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let model = incumbent.board.model;
        if model.fill == Fill::FewestRooms && !model.is_repair() {
            close_rooms(incumbent, budget);
        }
    }
}

/// From the fewest rooms that counting allows, in growing steps up, and then down again one by one.
fn close_rooms(incumbent: &mut Incumbent, budget: &mut Budget) {
    let in_use = |incumbent: &Incumbent| incumbent.score[Aim::FewestRooms] as usize + 1;
    let sets = RoomSets::new(incumbent.board.model);
    let (mut least, mut step) = (sets.least(), 0);
    while least < in_use(incumbent) && !budget.must_stop() {
        let rooms = (least + step).min(in_use(incumbent) - 1);
        let mut adopt = |closed_rooms| {
            incumbent.adopt(Aim::FewestRooms, Variant { closed_rooms, ..incumbent.variant.clone() }, budget)
        };
        if sets.to_close(rooms).into_iter().any(&mut adopt) && in_use(incumbent) <= rooms {
            step /= 2;
        } else {
            (least, step) = (rooms + 1, 2 * step + usize::from(rooms + 4 < in_use(incumbent)));
        }
    }
}

pub fn sentence(event: &Event, seating: &[Option<Place>]) -> Option<Message> {
    (event.fill == Fill::FewestRooms).then(|| {
        let used: BTreeSet<usize> = seating.iter().flatten().map(|place| place.room).collect();
        message!("The plan uses {} of {}.", number(used.len()), count(event.rooms.len(), "room"))
    })
}
