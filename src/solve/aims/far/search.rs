//! The search for a larger least distance.

use super::{ClosePairs, Gaps, closest};
use crate::event::Aim;
use crate::solve::aims::clashes::meet_wishes;
use crate::solve::aims::{Kept, score};
use crate::solve::annealing::Schedule;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::Groups;
use crate::solve::search::{Goal, Lattices, exchange};
use crate::solve::tuning::aims as tuning;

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
