//! Local search for the aims that a board does not count, each time keeping those that come before.

use crate::event::{Aim, Fill, Seating};
use crate::solve::annealing::Schedule;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::merit::{Gaps, closest, score};
use crate::solve::model::Groups;
use crate::solve::search::{Goal, Lattices, Tally, exchange, meet_wishes};
use crate::solve::tuning::{aims as tuning, exchange::STAGES};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Wishes,
    /// `same_room`, and then `far`.
    Groups,
    /// The rooms in use if they are to be few, and then the seats' costs.
    Fill,
    /// Everyone as far from everyone else as can be.
    Spread,
}

type Effort = ((f64, f64), u64);
type Kept<'a, 'b> = &'b dyn Fn(&Board<'a>) -> Vec<Tally<'a>>;

pub fn refine(board: Board, stage: Stage, budget: &mut Budget) -> Seating {
    let everyone = Groups::everyone(board.model.people.len());
    let (model, mut board) = (board.model, board);
    match stage {
        Stage::Wishes => meet_wishes(&mut board, &|_| Vec::new(), budget),
        Stage::Groups => {
            if let Some(groups) = model.groups(Aim::SameRoom) {
                let splits = Tally::splits(&board, groups);
                run(&mut board, Vec::new(), Goal::Tally(splits), tuning::GATHERING, budget);
            }
            if let Some(groups) = model.groups(Aim::Far) {
                separate(&mut board, &same_room, groups, tuning::FAR, budget);
            }
        }
        Stage::Fill => {
            let mut kept = both_group_aims(&board);
            if board.model.fill == Fill::FewestRooms {
                let rooms = Tally::splits(&board, &everyone);
                run(&mut board, kept, Goal::Tally(rooms), tuning::GATHERING, budget);
                kept = both_group_aims(&board);
                kept.push(Tally::splits(&board, &everyone));
            }
            run(&mut board, kept, Goal::Fill, tuning::FILL, budget);
        }
        Stage::Spread => separate(&mut board, &both_group_aims, &everyone, tuning::SPREAD, budget),
    }
    board.seating()
}

fn run<'a>(
    board: &mut Board<'a>,
    kept: Vec<Tally<'a>>,
    goal: Goal<'a>,
    (temperatures, shares): Effort,
    budget: &mut Budget,
) {
    exchange(board, kept, goal, Schedule { temperatures, steps: budget.steps(shares), stages: STAGES }, budget);
}

fn same_room<'a>(board: &Board<'a>) -> Vec<Tally<'a>> {
    board.model.groups(Aim::SameRoom).into_iter().map(|groups| Tally::splits(board, groups)).collect()
}

fn both_group_aims<'a>(board: &Board<'a>) -> Vec<Tally<'a>> {
    let far = board
        .model
        .groups(Aim::Far)
        .map(|groups| Tally::closer_than(board, groups, closest(board, groups).just_under()));
    same_room(board).into_iter().chain(far).collect()
}

/// Raises the least distance within the groups: to that of a lattice if one fits, and then step by step.
fn separate<'a>(board: &mut Board<'a>, kept: Kept<'a, '_>, groups: &'a Groups, effort: Effort, budget: &mut Budget) {
    let raise_to = |board: &mut Board<'a>, gaps: f64, budget: &mut Budget| {
        run(board, kept(board), Goal::Tally(Tally::closer_than(board, groups, gaps)), effort, budget);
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
                kept(board).into_iter().chain([Tally::closer_than(board, groups, gaps.just_under())]).collect()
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
