//! Upper bounds on how many people fit on some seats: on the independence number, and each room's limit.

use rayon::prelude::*;

use crate::solve::model::{Class, Model, Reach, SeatId};

/// No more people than this fit on these seats, which are of one room and in order, if none are within `reach`.
pub fn at_most(model: &Model, seats: &[SeatId], reach: Reach) -> usize {
    let Some(&first) = seats.first() else { return 0 };
    let is_spaced = reach != Reach::Nowhere && seats.len() > 1;
    model.room_of(first).capped(if is_spaced { model.capacity(seats, reach).at_most } else { seats.len() })
}

/// As [`at_most`], for seats of any rooms, each at the reach that `reach` gives for its room's spacing.
pub fn at_most_in_all(model: &Model, seats: &[SeatId], reach: impl Fn(Reach) -> Reach + Sync) -> usize {
    let rooms: Vec<&[SeatId]> = by_room(model, seats).collect();
    rooms.par_iter().map(|seats| at_most(model, seats, reach(model.seats[seats[0]].spacing))).sum()
}

pub fn by_room<'a>(model: &Model, seats: &'a [SeatId]) -> impl Iterator<Item = &'a [SeatId]> {
    seats.chunk_by(|&a, &b| model.seats[a].room() == model.seats[b].room())
}

/// The seats that any of the classes can have, in order.
pub fn seats_of<'a>(classes: impl IntoIterator<Item = &'a Class>) -> Vec<SeatId> {
    let mut seats: Vec<SeatId> = classes.into_iter().flat_map(|class| &class.seats).copied().collect();
    seats.sort_unstable();
    seats.dedup();
    seats
}
