//! The search for a larger least distance.

use rustc_hash::FxHashSet;

use super::bound::may_fit;
use super::{ClosePairs, Gaps, closest};
use crate::event::Aim;
use crate::solve::aims::clashes::meet_wishes_quickly;
use crate::solve::aims::{Kept, score};
use crate::solve::annealing::Schedule;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Groups, Model};
use crate::solve::search::{Goal, Lattices, exchange};
use crate::solve::tuning::far as tuning;

/// Raises the least distance within the groups: to that of a lattice if one fits, and then by bisection.
///
/// Unless the `goal` is endless, any less is of no use and any more is not needed. The `shares` are for one long try.
pub fn separate<'a>(
    board: &mut Board<'a>,
    kept: Kept<'a, '_>,
    groups: &'a Groups,
    goal: Gaps,
    shares: u64,
    budget: &mut Budget,
) {
    let mut search = Search { now: closest(board, groups), board, kept, groups, shares };
    if !may_fit(search.board.model, groups, search.now.next()) {
        return;
    }
    search.try_lattices(goal, budget);
    if goal == Gaps::ENDLESS {
        search.bisect(budget);
    } else if search.now < goal {
        search.try_distance(search.board.clone(), goal, true, budget);
    }
}

struct Search<'a, 'b> {
    board: &'b mut Board<'a>,
    /// Its least distance.
    now: Gaps,
    kept: Kept<'a, 'b>,
    groups: &'a Groups,
    shares: u64,
}

impl<'a> Search<'a, '_> {
    fn try_lattices(&mut self, goal: Gaps, budget: &mut Budget) {
        let mut lattices = Lattices::new(self.board, self.groups);
        for _ in 0..tuning::LATTICE_TRIES {
            let to_beat = if goal == Gaps::ENDLESS { self.now } else { self.now.max(Gaps(goal.0 - 1)) };
            let Some((trial, gaps)) = lattices.next(self.board, to_beat, budget).filter(|_| self.now < goal) else {
                break;
            };
            self.try_distance(trial, gaps.min(goal), true, budget);
        }
    }

    /// Only the next distance up gets a long try.
    fn bisect(&mut self, budget: &mut Budget) {
        let (distances, mut failed) = (distances(self.board.model), None);
        while let Some(wider) = distances.get(distances.partition_point(|&gaps| gaps <= self.now)..)
            && !wider.is_empty()
            && !budget.must_stop()
        {
            let below = |end: Gaps| wider.partition_point(|&gaps| gaps < end);
            let leap = || below(Gaps::new(self.now.get() * tuning::LEAP)).saturating_sub(1);
            let place = failed.map_or_else(leap, |failed| below(failed) / 2);
            let is_reached = may_fit(self.board.model, self.groups, wider[place])
                && self.try_distance(self.board.clone(), wider[place], place == 0, budget);
            match (is_reached, place) {
                (true, 0) if budget.is_used_up() => break,
                (true, _) => {}
                (false, 0) => break,
                (false, _) => failed = Some(wider[place]),
            }
        }
    }

    /// Anneals for longer and longer while few pairs are left. Returns whether the board now has the distance.
    fn try_distance(&mut self, mut trial: Board<'a>, gaps: Gaps, is_long: bool, budget: &mut Budget) -> bool {
        let (kept, groups) = (self.kept, self.groups);
        let close_pairs = |board: &Board<'a>| ClosePairs::tally(board, groups, gaps.just_under());
        let (people, mut left) = (trial.model.people.len() as f64, close_pairs(&trial).value);
        for (turn, &(part, most_left)) in tuning::TRIES.iter().enumerate().take(if is_long { usize::MAX } else { 1 }) {
            if left == 0 || (turn > 0 && left as f64 > tuning::FEW_PAIRS + most_left * people) {
                break;
            }
            let least = self.shares * (tuning::SHARE_PER_PERSON * people as u64).min(tuning::LEAST_SHARE);
            let steps = budget.steps(self.shares).max(budget.fixed_steps(least));
            let schedule = Schedule::new(tuning::TEMPERATURES, (steps as f64 * part) as u64);
            let goal = Goal::Tally(close_pairs(&trial));
            exchange(&mut trial, kept, goal, schedule, budget);
            left = close_pairs(&trial).value;
        }
        let reached = closest(&trial, groups);
        if reached > self.now && trial.score[Aim::Clashes] > self.board.score[Aim::Clashes] {
            let distance = |board: &Board<'a>| ClosePairs::tally(board, groups, reached.just_under());
            meet_wishes_quickly(
                &mut trial,
                &|board| kept(board).into_iter().chain([distance(board)]).collect(),
                budget,
            );
        }
        if reached > self.now && score(&trial).before(Aim::Fill) <= score(self.board).before(Aim::Fill) {
            (self.now, *self.board) = (closest(&trial, groups), trial);
        }
        self.now >= gaps
    }
}

/// Those between a sample of the seats and the others of their rooms, in order, and then one that no room has.
fn distances(model: &Model) -> Vec<Gaps> {
    let sample = model.seats.ids().step_by(model.seats.len().div_ceil(tuning::SAMPLE_SEATS).max(1));
    let from = |seat| model.room_of(seat).seats().map(move |other| model.points[seat].distance(model.points[other]));
    let distances: FxHashSet<Gaps> = sample.flat_map(from).map(Gaps::new).collect();
    let mut distances = Vec::from_iter(distances);
    distances.sort_unstable();
    distances.dedup_by(|wider, gaps| wider.get() > tuning::LONG.0 && wider.get() < gaps.get() * tuning::LONG.1);
    distances.push(Gaps::new(2.0 * distances.last().map_or(0.0, |longest| longest.get()) + 1.0));
    distances
}
