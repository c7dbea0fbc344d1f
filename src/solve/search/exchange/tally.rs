//! Running counts of the aims that a board does not keep: rooms for each group, and pairs that are too close.

use rustc_hash::FxHashMap;

use crate::room::Point;
use crate::solve::board::Board;
use crate::solve::model::{Groups, IdVec, Model, PersonId, RoomId, SeatId};

pub struct Tally<'a> {
    model: &'a Model,
    groups: &'a Groups,
    /// What is to be made small.
    pub value: i64,
    /// The same with a slope, which leads towards the next step down. It is about 1 for each.
    pub energy: f64,
    counts: Counts<'a>,
}

enum Counts<'a> {
    Rooms {
        people_in: FxHashMap<(usize, RoomId), u32>,
        rooms_of: Vec<u32>,
    },
    /// A spatial hash, in squares twice as wide as the distance.
    Closeness {
        gaps: f64,
        points: &'a IdVec<SeatId, Point>,
        squares: FxHashMap<Square, Vec<SeatId>>,
    },
}

/// A group, a room and a place in it.
type Square = (usize, RoomId, i32, i32);

impl<'a> Tally<'a> {
    /// The rooms of each group less one, summed.
    pub fn splits(board: &Board<'a>, groups: &'a Groups) -> Self {
        Self::new(
            board,
            groups,
            Counts::Rooms { people_in: FxHashMap::default(), rooms_of: vec![0; groups.sizes.len()] },
        )
    }

    /// The pairs of one group that are closer than this.
    pub fn closer_than(board: &Board<'a>, groups: &'a Groups, gaps: f64) -> Self {
        Self::new(board, groups, Counts::Closeness { gaps, points: &board.model.points, squares: FxHashMap::default() })
    }

    fn new(board: &Board<'a>, groups: &'a Groups, counts: Counts<'a>) -> Self {
        let mut tally = Self { model: board.model, groups, value: 0, energy: 0.0, counts };
        board.seated().for_each(|(person, seat)| tally.change(person, seat, true));
        tally
    }

    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) {
        if self.groups.is_alone(person) {
            return;
        }
        let (group, room) = (self.groups.of(person), self.model.seats[seat].room());
        let (value, energy) = match &mut self.counts {
            Counts::Rooms { people_in, rooms_of } => {
                let people = people_in.entry((group, room)).or_default();
                let others = *people - u32::from(!sits);
                *people = others + u32::from(sits);
                let is_alone_here = u32::from(others == 0);
                let other_rooms = rooms_of[group] - if sits { 0 } else { is_alone_here };
                rooms_of[group] = other_rooms + if sits { is_alone_here } else { 0 };
                // The root is concave, so a group's larger part draws people from its smaller.
                (i64::from(others == 0 && other_rooms > 0), f64::from(others + 1).sqrt() - f64::from(others).sqrt())
            }
            Counts::Closeness { gaps, points, squares } => {
                let [x, y] = [points[seat].x, points[seat].y].map(|value| (value / (2.0 * *gaps)).floor() as i32);
                let square = squares.entry((group, room, x, y)).or_default();
                if sits {
                    square.push(seat);
                } else {
                    square.retain(|&other| other != seat);
                }
                self.too_close(person, seat)
            }
        };
        self.value += if sits { value } else { -value };
        self.energy += if sits { energy } else { -energy };
    }

    fn too_close(&self, person: PersonId, seat: SeatId) -> (i64, f64) {
        let Counts::Closeness { gaps, points, squares } = &self.counts else { return (0, 0.0) };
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

    /// Whether the person on this seat adds to the value.
    pub fn counts(&self, person: PersonId, seat: SeatId) -> bool {
        match &self.counts {
            Counts::Rooms { rooms_of, .. } => rooms_of[self.groups.of(person)] > 1,
            Counts::Closeness { .. } => self.too_close(person, seat).0 > 0,
        }
    }

    /// The groups, if their members are to join each other.
    pub fn gathers(&self) -> Option<&'a Groups> {
        matches!(self.counts, Counts::Rooms { .. }).then_some(self.groups)
    }
}
