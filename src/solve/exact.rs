//! Uses the 0-1 program: its relaxation for a bound, and its search for a better seating.

use super::board::Board;
use super::budget::Budget;
use super::model::{Model, SeatId};
use super::program::{Detail, Program};
use super::search::{self, Moves};
use super::tuning::exact as tuning;
use crate::event::Aim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// No full seating has a smaller measure.
    AtLeast(i64),
    /// There is no full seating.
    Impossible,
}

/// For the moves or the fill. It takes any better seating that it finds.
pub fn optimise(best: &mut Board, aim: Aim, budget: &mut Budget) -> Bound {
    let pinned = Board::with_pins(best.model);
    let details =
        if aim == Aim::Moves { &[Detail::AllGroups, Detail::LargeGroups][..] } else { &[Detail::LargeGroups] };
    let Some(program) = details.iter().find_map(|&detail| Program::new(&pinned, aim, detail)) else {
        return Bound::AtLeast(0);
    };
    // What a board's score has more than the program's cost.
    let offset = pinned.score[aim] - if aim == Aim::Moves { movable_people(best.model) } else { 0 };
    let to_beat = if best.is_complete() { best.score[aim] - offset } else { i64::MAX / 2 };
    budget.spend(tuning::STEPS_PER_ENTRY * program.size());
    let steps = |(most, passes): (u64, u64), budget: &Budget| {
        budget.fixed_steps(most.min(passes * program.size()) / tuning::STEPS_TO_A_STEP) * tuning::STEPS_TO_A_STEP
    };
    let Some(linear) = program.relax(to_beat, steps(tuning::RELAXATION, budget), budget) else {
        return Bound::Impossible;
    };
    let effort = if aim == Aim::Fill && best.is_complete() { tuning::SEARCH_FOR_WALK } else { tuning::SEARCH };
    if let Some(chosen) = program.search(&linear, to_beat, steps(effort, budget), budget) {
        let mut board = program.seat(pinned, &chosen, budget);
        if !board.is_complete() {
            seat_left_over(&mut board, &program.seats_of(&chosen), budget);
        }
        best.keep_better(board);
    }
    Bound::AtLeast(linear.least_cost() + offset)
}

fn movable_people(model: &Model) -> i64 {
    model.movable_units().map(|unit| model.units[unit].len() as i64).sum()
}

/// Seats those whom a rule that the program dropped has kept from the seats that it chose.
fn seat_left_over(board: &mut Board, seats: &[SeatId], budget: &mut Budget) {
    if !board.model.has_teams() && !board.model.is_repair() {
        let mut crowded = board.clone();
        search::seat_despite_conflicts(&mut crowded, seats, budget);
        search::min_conflicts(&mut crowded, Moves::SwapsOnly, budget.steps(tuning::LEFT_OVER), budget);
        board.keep_better(crowded.without_conflicts());
    }
    search::eject(board, None, budget.steps(tuning::LEFT_OVER), budget);
}
