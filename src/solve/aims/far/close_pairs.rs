//! A running count of the pairs that are too close.

use rustc_hash::FxHashMap;

use crate::solve::aims::{Counter, Tally};
use crate::solve::board::Board;
use crate::solve::model::{Groups, Model, PersonId, RoomId, SeatId};

/// The pairs of one group that are closer than a distance, in a spatial hash of squares twice as wide.
pub struct ClosePairs<'a> {
    model: &'a Model,
    groups: &'a Groups,
    gaps: f64,
    /// For each group, room and square.
    squares: FxHashMap<(usize, RoomId, i32, i32), Vec<SeatId>>,
}

impl<'a> ClosePairs<'a> {
    pub fn tally(board: &Board<'a>, groups: &'a Groups, gaps: f64) -> Tally<'a> {
        Tally::new(board, Counter::ClosePairs(Self { model: board.model, groups, gaps, squares: FxHashMap::default() }))
    }

    /// Returns what the person adds to the value and the energy by being there.
    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) -> (i64, f64) {
        if self.groups.is_alone(person) {
            return (0, 0.0);
        }
        let (group, room, at) = (self.groups.of(person), self.model.seats[seat].room(), self.model.points[seat]);
        let [x, y] = [at.x, at.y].map(|value| (value / (2.0 * self.gaps)).floor() as i32);
        let square = self.squares.entry((group, room, x, y)).or_default();
        if sits {
            square.push(seat);
        } else {
            square.retain(|&other| other != seat);
        }
        self.around(person, seat)
    }

    pub fn around(&self, person: PersonId, seat: SeatId) -> (i64, f64) {
        let Self { model: Model { points, .. }, gaps, squares, .. } = self;
        let (group, room, at) = (self.groups.of(person), self.model.seats[seat].room(), points[seat]);
        let [x, y] = [at.x, at.y].map(|value| (value / (2.0 * gaps) - 0.5).floor() as i32);
        let near = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .into_iter()
            .filter_map(|(x, y)| squares.get(&(group, room, x, y)));
        let distances = near.flatten().filter(|&&other| other != seat).map(|&other| at.distance(points[other]));
        distances
            .filter(|distance| distance < gaps)
            .fold((0, 0.0), |(pairs, energy), distance| (pairs + 1, energy + 0.4 + 2.0 * (1.0 - distance / gaps)))
    }
}
