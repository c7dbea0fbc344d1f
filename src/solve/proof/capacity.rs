//! Upper bounds on how many people fit on some seats: on the independence number, and each room's limit.

use rayon::prelude::*;

use crate::room::Effort;
use crate::solve::model::{Class, Id, Model, Reach, SeatId};

/// How many people fit on some seats.
#[derive(Clone, Copy)]
pub struct Fit {
    pub found: usize,
    pub at_most: usize,
}

/// The seats are of one room and in order, and nobody is to be within `reach` of another.
pub fn fit(model: &Model, seats: &[SeatId], reach: Reach, effort: Effort) -> Fit {
    let Some(&first) = seats.first() else { return Fit { found: 0, at_most: 0 } };
    let capacity = (reach != Reach::NOWHERE && seats.len() > 1).then(|| model.capacity(seats, reach, effort));
    let (found, at_most) = capacity.map_or((seats.len(), seats.len()), |found| (found.seats.len(), found.at_most));
    Fit { found: model.room_of(first).capped(found), at_most: model.room_of(first).capped(at_most) }
}

/// No more people than this fit on seats of any rooms, each at the reach that `reach` gives for its room's spacing.
pub fn at_most_in_all(model: &Model, seats: &[SeatId], reach: impl Fn(Reach) -> Reach + Sync) -> usize {
    let rooms: Vec<&[SeatId]> = by_room(model, seats).collect();
    rooms.par_iter().map(|seats| fit(model, seats, reach(model.seats[seats[0]].spacing), Effort::Quick).at_most).sum()
}

pub fn by_room<'a>(model: &Model, seats: &'a [SeatId]) -> impl Iterator<Item = &'a [SeatId]> {
    seats.chunk_by(|&a, &b| model.seats[a].room() == model.seats[b].room())
}

/// The seats that any of the classes can have, in order.
pub fn seats_of<'a>(classes: impl IntoIterator<Item = &'a Class, IntoIter: Clone>) -> Vec<SeatId> {
    let seats = classes.into_iter().flat_map(|class| &class.seats).map(|seat| seat.index());
    let (first, end) = seats.clone().fold((usize::MAX, 0), |(first, end), seat| (first.min(seat), end.max(seat + 1)));
    let mut is_had = vec![false; end.saturating_sub(first)];
    seats.for_each(|seat| is_had[seat - first] = true);
    (first..end).zip(is_had).filter(|&(_, is_had)| is_had).map(|(seat, _)| SeatId::new(seat)).collect()
}
