//! `far`: the two closest people of one group are far apart.

use rustc_hash::FxHashMap;

use super::clashes::meet_wishes;
use super::{Arrival, Board, Budget, Counter, Criterion, Kept, Penalty, Schedule, Tally, score};
use crate::event::{Aim, Event, Figures};
use crate::message::{Message, message};
use crate::solve::model::{Groups, IdVec, Model, PersonId, RoomId, SeatId};
use crate::solve::search::{Goal, Lattices, exchange};
use crate::solve::tuning::aims as tuning;

pub struct Far;

impl Criterion for Far {
    fn measure(&self, board: &Board) -> i64 {
        board.model.groups(Aim::Far).map_or(0, |groups| Gaps::ENDLESS.0 - closest(board, groups).0)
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

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, _enough: i64, budget: &mut Budget) {
        if let Some(groups) = board.model.groups(Aim::Far) {
            separate(board, kept, groups, Schedule::of(tuning::FAR, budget), budget);
        }
    }

    fn sentence(&self, event: &Event, column: usize, figures: &Figures) -> Option<Message> {
        let column = &event.columns[column];
        let drawn = if event.rooms.iter().any(|venue| venue.room.is_undrawn()) { " that is drawn" } else { "" };
        let Some(gaps) = figures.closest else {
            return Some(message!("No two people with the same {column} share a room{drawn}."));
        };
        // Rounded down, so that it stays true.
        let gaps = (gaps * 10.0 + 1e-9).floor() / 10.0;
        let seats = if gaps > 1.0 { "seats" } else { "seat" };
        Some(message!("People with the same {column} are at least {gaps} {seats} apart."))
    }
}

/// A distance in whole parts of a gap, so that equal distances compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gaps(i64);

impl Gaps {
    const ENDLESS: Self = Self(i64::MAX);
    const PARTS: f64 = 1e6;

    pub fn new(gaps: f64) -> Self {
        Self((gaps * Self::PARTS).round() as i64)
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

/// Raises the least distance within the groups: to that of a lattice if one fits, and then step by step.
/// `each` is for one step.
pub fn separate<'a>(
    board: &mut Board<'a>,
    kept: Kept<'a, '_>,
    groups: &'a Groups,
    each: Schedule,
    budget: &mut Budget,
) {
    let raise_to = |board: &mut Board<'a>, gaps: f64, budget: &mut Budget| {
        exchange(board, kept, Goal::Tally(ClosePairs::tally(board, groups, gaps)), each, budget);
    };
    let is_better = |trial: &Board, board: &Board| {
        closest(trial, groups) > closest(board, groups)
            && score(trial).before(Aim::Fill) <= score(board).before(Aim::Fill)
    };
    let mut lattices = Lattices::new(board, groups);
    for _ in 0..tuning::LATTICE_TRIES {
        let Some((mut trial, gaps)) = lattices.next(board, budget) else { break };
        raise_to(&mut trial, gaps.just_under(), budget);
        if trial.score[Aim::Clashes] > board.score[Aim::Clashes] {
            let with_distance = |board: &Board<'a>| {
                kept(board).into_iter().chain([ClosePairs::tally(board, groups, gaps.just_under())]).collect()
            };
            meet_wishes(&mut trial, &with_distance, budget);
        }
        if is_better(&trial, board) {
            *board = trial;
        }
    }
    let mut widenings = &tuning::WIDENINGS[..];
    for _ in 0..tuning::MOST_WIDENINGS {
        let (Some(widening), now) = (widenings.first(), closest(board, groups)) else { break };
        if now == Gaps::ENDLESS {
            break;
        }
        let (mut trial, gaps) = (board.clone(), now.get() * (1.0 + widening));
        raise_to(&mut trial, gaps, budget);
        if closest(&trial, groups).get() < gaps {
            widenings = &widenings[1..];
        }
        if is_better(&trial, board) {
            *board = trial;
        }
    }
}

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
