//! `far`: the two closest people of one group are far apart.

mod bound;
mod close_pairs;
mod search;

pub use close_pairs::ClosePairs;
pub use search::separate;

use super::{Arrival, Board, Budget, Criterion, Kept, Penalty, Tally};
use crate::event::{Aim, Event, Figures, Told};
use crate::message::{Message, message};
use crate::solve::model::{Groups, IdVec};
use crate::solve::tuning::far as tuning;

pub struct Far;

impl Criterion for Far {
    fn measure(&self, board: &Board) -> i64 {
        board.model.groups(Aim::Far).map_or(0, |groups| Gaps::ENDLESS.0 - closest(board, groups).0)
    }

    fn least(&self, _event: &Event, board: &Board) -> i64 {
        let is_widest = |groups| !bound::may_fit(board.model, groups, closest(board, groups).next());
        if board.model.groups(Aim::Far).is_some_and(is_widest) { self.measure(board) } else { 0 }
    }

    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        let groups = board.model.groups(Aim::Far)?;
        Some(ClosePairs::tally(board, groups, closest(board, groups).just_under()))
    }

    fn penalty<'a>(&self, Arrival { board, person, .. }: Arrival<'a>) -> Option<Penalty<'a>> {
        let (model, groups) = (board.model, board.model.groups(Aim::Far)?);
        let (closest, mut fellows) = (closest(board, groups), IdVec::like(&model.rooms, Vec::new()));
        for (_, seat) in board.seated().filter(|&(other, _)| groups.of(other) == groups.of(person)) {
            fellows[model.seats[seat].room()].push(model.points[seat]);
        }
        Some(Box::new(move |seat| {
            let distances =
                fellows[model.seats[seat].room()].iter().map(|&at| Gaps::new(model.points[seat].distance(at)));
            closest.0 - distances.fold(closest, Gaps::min).0
        }))
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, enough: i64, budget: &mut Budget) {
        if let Some(groups) = board.model.groups(Aim::Far) {
            separate(board, kept, groups, Gaps(Gaps::ENDLESS.0 - enough), tuning::SHARES, budget);
        }
    }

    fn sentence(&self, event: &Event, column: usize, figures: &Figures, told: Told) -> Option<Message> {
        let (column, proviso) = (&event.columns[column], told.proviso());
        Some(match figures.closest {
            _ if told == Told::Nowhere => {
                message!("It cannot be told how far apart people with the same {column} are.")
            }
            None if told == Told::Everywhere => message!("No two people with the same {column} share a room."),
            None => message!("No two people with the same {column} share a room that is drawn."),
            Some(gaps) if gaps < 1.2 => message!("Some people with the same {column} sit next to each other."),
            Some(gaps) => {
                // Rounded down, so that it stays true.
                let gaps = (gaps * 10.0 + 1e-9).floor() / 10.0;
                if gaps < 2.0 {
                    message!("Some people with the same {column} sit only {gaps} seats apart.")
                } else {
                    message!("People with the same {column} are at least {gaps} seats apart{proviso}.")
                }
            }
        })
    }
}

/// A distance in whole parts of a gap, so that equal distances compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gaps(i64);

impl Gaps {
    pub const ENDLESS: Self = Self(i64::MAX);
    const PARTS: f64 = 1e6;

    pub fn new(gaps: f64) -> Self {
        Self((gaps * Self::PARTS).round() as i64)
    }

    fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Shorter than any distance that counts as this one.
    fn just_under(self) -> f64 {
        self.get() - 0.5 / Self::PARTS
    }

    fn get(self) -> f64 {
        self.0 as f64 / Self::PARTS
    }
}

/// The least distance between two of a group in one room, by a sweep along x.
pub fn closest(board: &Board, groups: &Groups) -> Gaps {
    let (points, mut least) = (&board.model.points, f64::INFINITY);
    let grouped = board.seated().filter(|&(person, _)| !groups.is_alone(person));
    let mut all: Vec<_> =
        grouped.map(|(person, seat)| (groups.of(person), board.model.seats[seat].room(), seat)).collect();
    all.sort_unstable();
    board.count(4 * board.model.people.len());
    for seats in all.chunk_by_mut(|a, b| (a.0, a.1) == (b.0, b.1)) {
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
