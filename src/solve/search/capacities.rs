//! How many people each room holds at most, in all and of each class.

use rayon::prelude::*;

use crate::room::Effort;
use crate::solve::model::{Class, ClassId, IdVec, Model, Reach, RoomId, SeatId};
use crate::solve::proof::{by_room, fit, seats_of};

pub struct Capacities {
    pub of_room: IdVec<RoomId, usize>,
    /// The rooms that have any seat for it, in order.
    pub of_class: IdVec<ClassId, Vec<(RoomId, usize)>>,
}

impl Capacities {
    pub fn new(model: &Model) -> Self {
        let of_class = |class: &Class| in_rooms(model, &seats_of([class]), Reach::NOWHERE, class.needs_power);
        let of_class: Vec<_> = model.classes.par_iter().map(of_class).collect();
        Self { of_room: of_rooms(model, Reach::NOWHERE), of_class: of_class.into_iter().collect() }
    }

    pub fn of(&self, class: ClassId, room: RoomId) -> usize {
        self.place(class, room).map_or(0, |place| self.of_class[class][place].1)
    }

    pub fn place(&self, class: ClassId, room: RoomId) -> Option<usize> {
        self.of_class[class].binary_search_by_key(&room, |&(room, _)| room).ok()
    }
}

/// For people who must also keep out of each other's `reach`.
pub fn of_rooms(model: &Model, reach: Reach) -> IdVec<RoomId, usize> {
    let mut capacities = IdVec::like(&model.rooms, 0);
    let all_need_power = model.classes.iter().all(|class| class.needs_power);
    for (room, people) in in_rooms(model, &seats_of(model.classes.iter()), reach, all_need_power) {
        capacities[room] = people;
    }
    capacities
}

fn in_rooms(model: &Model, seats: &[SeatId], reach: Reach, needs_power: bool) -> Vec<(RoomId, usize)> {
    let of_room = |seats: &[SeatId]| {
        let first = &model.seats[seats[0]];
        let spacing = if model.has_teams() { first.spacing } else { first.clearance };
        let served = model.sockets.as_ref().filter(|_| needs_power).map_or(seats.len(), |sockets| {
            let mut outlets: Vec<_> = seats.iter().map(|&seat| sockets.outlet_of.get(seat)).collect();
            outlets.sort_unstable();
            outlets
                .chunk_by(|a, b| a == b)
                .map(|on| on[0].map_or(on.len(), |outlet| sockets.outlets[outlet].sockets.min(on.len())))
                .sum()
        });
        (first.room(), fit(model, seats, spacing | reach, Effort::Quick).at_most.min(served))
    };
    by_room(model, seats).map(of_room).collect()
}
