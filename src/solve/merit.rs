//! All the aims of a seating in their order, with those that a board does not keep count of.

use super::board::Board;
use super::model::{Groups, Id, RoomId, SeatId};
use super::score::Score;
use super::search::spare_seats::{spare_seats, tally, total};
use crate::event::Aim;

/// A distance in whole parts of a gap, so that equal distances compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gaps(i64);

impl Gaps {
    pub const ENDLESS: Self = Self(i64::MAX);
    const PARTS: f64 = 1e6;

    pub fn new(gaps: f64) -> Self {
        Self((gaps * Self::PARTS).round() as i64)
    }

    /// Shorter than any distance that counts as this one.
    pub fn just_under(self) -> f64 {
        self.get() - 0.5 / Self::PARTS
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / Self::PARTS
    }
}

/// The board's own, with the aims that it does not count.
pub fn score(board: &Board) -> Score {
    with_further_aims(board, board.score)
}

pub fn with_further_aims(board: &Board, score: Score) -> Score {
    let model = board.model;
    let wanted = tally(model, model.spare.iter().map(|spare| spare.people).enumerate());
    let fit = total(model, &spare_seats(board));
    score
        .with(Aim::Spare, ((wanted.0 - fit.0) * (wanted.1 + 1) + wanted.1 - fit.1) as i64)
        .with(Aim::SameRoom, model.groups(Aim::SameRoom).map_or(0, |groups| splits(board, groups)) as i64)
        .with(Aim::Far, model.groups(Aim::Far).map_or(0, |groups| Gaps::ENDLESS.0 - closest(board, groups).0))
        .with(Aim::FewestRooms, model.groups(Aim::FewestRooms).map_or(0, |everyone| splits(board, everyone)) as i64)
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
    let points = &board.model.points;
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
