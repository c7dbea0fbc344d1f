//! All the aims of a seating in their order, with those that a board does not keep count of.

use std::cmp::Reverse;

use super::board::{Board, Score};
use super::model::{Groups, Id, RoomId, SeatId};
use super::search::spare_seats::{Latecomers, spare_seats, tally, total};
use crate::event::Fill;

/// Smaller is better, and each field outweighs those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    unseated: (i64, i64),
    moved: i64,
    pub clashes: i64,
    /// The latecomers for whom there is no room.
    pub spare_lacking: Latecomers,
    pub splits: usize,
    closest: Reverse<Gaps>,
    /// The rooms in use, if those are to be few.
    pub rooms: usize,
    fill: i64,
}

/// A distance in whole parts of a gap, so that equal distances compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gaps(u64);

impl Gaps {
    pub const ENDLESS: Self = Self(u64::MAX);
    const PARTS: f64 = 1e6;

    pub fn new(gaps: f64) -> Self {
        Self((gaps * Self::PARTS).round() as u64)
    }

    /// Shorter than any distance that counts as this one.
    pub fn just_under(self) -> f64 {
        self.get() - 0.5 / Self::PARTS
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / Self::PARTS
    }
}

impl Merit {
    pub fn of(board: &Board) -> Self {
        Self::with_score(board, board.score)
    }

    /// With every further aim met in full.
    pub fn at_best(Score { unseated, unseated_with_needs, moved, clashes, fill }: Score) -> Self {
        let (unseated, closest) = ((unseated, unseated_with_needs), Reverse(Gaps::ENDLESS));
        Self { unseated, moved, clashes, spare_lacking: (0, 0), splits: 0, closest, rooms: 0, fill }
    }

    pub fn with_score(board: &Board, score: Score) -> Self {
        let (model, aims) = (board.model, &board.model.aims);
        let wanted = tally(model, aims.spare.iter().map(|spare| spare.people).enumerate());
        let fit = total(model, &spare_seats(board));
        let everyone = (model.fill == Fill::FewestRooms).then(|| Groups::everyone(model.people.len()));
        Self {
            spare_lacking: (wanted.0 - fit.0, wanted.1 - fit.1),
            splits: aims.same_room.as_ref().map_or(0, |groups| splits(board, groups)),
            closest: Reverse(aims.far.as_ref().map_or(Gaps::ENDLESS, |groups| closest(board, groups))),
            rooms: everyone.map_or(0, |everyone| splits(board, &everyone) + 1),
            ..Self::at_best(score)
        }
    }

    pub fn but_for_fill(self) -> Self {
        Self { fill: 0, ..self }
    }
}

/// The seats of those who are not alone in their group, by group and then in order.
fn by_group(board: &Board, groups: &Groups) -> Vec<(usize, RoomId, SeatId)> {
    let grouped = board.seated().filter(|&(person, _)| !groups.is_alone(person));
    let mut seats: Vec<_> =
        grouped.map(|(person, seat)| (groups.of(person), board.model.seats[seat].room(), seat)).collect();
    board.count(4 * board.model.people.len());
    seats.sort_unstable_by_key(|&(group, _, seat)| (group, seat.index()));
    seats
}

/// The rooms of each group less one, summed.
fn splits(board: &Board, groups: &Groups) -> usize {
    by_group(board, groups).array_windows().filter(|[a, b]| a.0 == b.0 && a.1 != b.1).count()
}

/// The least distance between two of a group in one room, by a sweep along x.
pub fn closest(board: &Board, groups: &Groups) -> Gaps {
    let Some(points) = &board.model.aims.points else { return Gaps::ENDLESS };
    let mut least = f64::INFINITY;
    for seats in by_group(board, groups).chunk_by_mut(|a, b| (a.0, a.1) == (b.0, b.1)) {
        seats.sort_unstable_by(|a, b| points[a.2].x.total_cmp(&points[b.2].x));
        for (place, at) in seats.iter().map(|&(.., seat)| points[seat]).enumerate() {
            for other in seats[..place].iter().rev().map(|&(.., seat)| points[seat]) {
                if at.x - other.x >= least {
                    break;
                }
                least = least.min(at.distance(other));
            }
        }
    }
    Gaps::new(least)
}
