//! A running count of the pairs that are too close.

use rustc_hash::FxHashMap;

use crate::room::Point;
use crate::solve::aims::{Counter, Tally};
use crate::solve::board::Board;
use crate::solve::model::{Groups, Model, PersonId, RoomId, SeatId};

/// The pairs of one group that are closer than a distance, in a spatial hash.
pub struct ClosePairs<'a> {
    model: &'a Model,
    groups: &'a Groups,
    gaps: f64,
    /// The squares to a gap.
    scale: f64,
    squares: FxHashMap<Square, Vec<(SeatId, Point)>>,
}

/// A group, a room, and a square's column and line.
type Square = (u32, RoomId, i32, i32);

/// In distances. Wider squares mean fewer to look up, and more people to look at.
const SQUARE_WIDTH: f64 = 5.0;

impl<'a> ClosePairs<'a> {
    pub fn tally(board: &Board<'a>, groups: &'a Groups, gaps: f64) -> Tally<'a> {
        let (model, scale, squares) = (board.model, 1.0 / (SQUARE_WIDTH * gaps), FxHashMap::default());
        Tally::new(board, Counter::ClosePairs(Self { model, groups, gaps, scale, squares }))
    }

    /// Returns what the person adds to the value and the energy by being there.
    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) -> (i64, f64) {
        if self.groups.is_alone(person) {
            return (0, 0.0);
        }
        let (group, room, at) = (self.groups.of(person) as u32, self.model.seats[seat].room(), self.model.points[seat]);
        let square =
            self.squares.entry((group, room, (at.x * self.scale) as i32, (at.y * self.scale) as i32)).or_default();
        if sits {
            square.push((seat, at));
        } else {
            square.retain(|&(other, _)| other != seat);
        }
        self.around(person, seat, seat)
    }

    /// What the person would add on a seat, who now has the seat `own`.
    pub fn around(&self, person: PersonId, seat: SeatId, own: SeatId) -> (i64, f64) {
        let (group, room, at) = (self.groups.of(person) as u32, self.model.seats[seat].room(), self.model.points[seat]);
        let span =
            |middle: f64| ((middle - self.gaps) * self.scale) as i32..((middle + self.gaps) * self.scale) as i32 + 1;
        let (mut pairs, mut energy) = (0, 0.0);
        for y in span(at.y) {
            for x in span(at.x) {
                for &(other, there) in self.squares.get(&(group, room, x, y)).map_or(&[][..], Vec::as_slice) {
                    let squared = (at.x - there.x) * (at.x - there.x) + (at.y - there.y) * (at.y - there.y);
                    if squared < self.gaps * self.gaps && other != own {
                        (pairs, energy) = (pairs + 1, energy + 2.4 - 2.0 * squared.sqrt() / self.gaps);
                    }
                }
            }
        }
        (pairs, energy)
    }

    /// Whether the energy rises by no more than so much if the people on two seats change places.
    pub fn swap_is_within(&self, board: &Board, [a, b]: [SeatId; 2], rise: f64) -> bool {
        let movers = [(board.occupant(a), a, b), (board.occupant(b), b, a)];
        if movers[0].0.map(|person| self.groups.of(person)) == movers[1].0.map(|person| self.groups.of(person)) {
            return true;
        }
        let energy =
            |person: Option<PersonId>, seat, own| person.map_or(0.0, |person| self.around(person, seat, own).1);
        let mut left = rise + movers.iter().map(|&(person, from, _)| energy(person, from, from)).sum::<f64>();
        movers.iter().all(|&(person, from, to)| {
            left -= energy(person, to, from);
            left >= 0.0
        })
    }
}
