//! A seating from nothing, by a multi-start search, and its improvement.

use super::aims::{
    Kept,
    clashes::{meet_wishes, meet_wishes_quickly},
    tallies_before,
};
use super::annealing::Schedule;
use super::board::Board;
use super::budget::Budget;
use super::exact::{self, Bound};
use super::model::{Model, SeatId};
use super::relax::Relaxed;
use super::search::{self, Coverage, Found, Goal, Moves};
use super::tuning::{fresh as tuning, steps};
use crate::event::{Aim, Fill};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// Where failing loses little.
    Quick,
    Thorough,
}

/// The fullest seating of several attempts, the first of them on the relaxation's seats.
///
/// If the first fails, the complete search runs, unless `searched` has its result already. With patience, so do the
/// slow searches.
pub fn seat_everyone<'a>(
    model: &'a Model,
    relaxed: &Relaxed,
    patience: Patience,
    mut searched: Option<Coverage>,
    budget: &mut Budget,
) -> Found<'a> {
    let (mut best, mut densest) = (Board::with_pins(model), None);
    let is_thorough = patience == Patience::Thorough && budget.is_thorough();
    let attempts = match (is_thorough, model.has_teams()) {
        _ if budget.is_trial() => 1,
        (false, _) => tuning::FEW_ATTEMPTS,
        (true, false) => tuning::attempts(model.people.len()),
        (true, true) => tuning::ATTEMPTS_FOR_TEAMS,
    };
    for attempt in 0..attempts {
        if best.is_complete() || (attempt > 0 && (searched == Some(Coverage::Complete) || budget.must_stop())) {
            break;
        }
        let (mut board, shares) = if model.has_teams() {
            let mut board = Board::with_pins(model);
            let blocks = relaxed.blocks().filter(|_| attempt == 0);
            search::fill_blocks(&mut board, blocks, budget);
            (board, tuning::EJECTION_FOR_TEAMS)
        } else if attempt == 0 {
            (seat_singles(model, &relaxed.seats, Moves::SwapsOnly, budget), tuning::EJECTION_FOR_SINGLES)
        } else {
            let densest = densest.get_or_insert_with(|| search::densest_seats(model));
            (seat_singles(model, densest, Moves::ToEmptySeatsToo, budget), tuning::EJECTION_FOR_SINGLES)
        };
        search::eject(&mut board, None, budget.steps(shares), budget);
        best.keep_better(board);
        if !best.is_complete() {
            searched.get_or_insert_with(|| search::branch_and_bound(&mut best, budget));
        }
        if !best.is_complete() && searched == Some(Coverage::Partial) && is_thorough {
            searched = Some(seat_tightly(&mut best, attempt, budget));
        }
    }
    Found { board: best, coverage: searched.unwrap_or(Coverage::Partial) }
}

/// The slow searches, which take over from the first attempts. The program may prove that there is no full seating.
fn seat_tightly(best: &mut Board, attempt: u64, budget: &mut Budget) -> Coverage {
    let model = best.model;
    if let Some(mut board) = (attempt == 0).then(|| search::seat_at_tables(model, budget)).flatten() {
        search::eject(&mut board, None, budget.steps(tuning::EJECTION_FOR_SINGLES), budget);
        best.keep_better(board);
    }
    if let Some(&shares) = tuning::GROWTH
        .get(attempt as usize)
        .filter(|_| !best.is_complete() && (model.has_teams() || search::has_allies(model)))
    {
        search::pack_teams(best, budget.steps(shares), budget);
    }
    if attempt == 0 && !best.is_complete() && exact::optimise(best, Aim::Fill, budget) == Bound::Impossible {
        return Coverage::Complete;
    }
    Coverage::Partial
}

/// Lays single people on the seats, and removes their conflicts with the first kind of moves, or else with any.
fn seat_singles<'a>(model: &'a Model, seats: &[SeatId], first: Moves, budget: &mut Budget) -> Board<'a> {
    let mut board = Board::with_pins(model);
    search::fill_seats(&mut board, seats, budget);
    // With too many people there is no end to the conflicts.
    if !budget.is_for_partial() {
        search::seat_despite_conflicts(&mut board, seats, budget);
        let in_place = budget.steps(tuning::PATIENCE_IN_PLACE);
        if !(matches!(first, Moves::SwapsOnly) && search::min_conflicts(&mut board, first, in_place, budget)) {
            search::min_conflicts(&mut board, Moves::ToEmptySeatsToo, budget.steps(tuning::PATIENCE), budget);
        }
    }
    board.without_conflicts()
}

/// Where a full seating's walk is far from the bound, brings the two closer with the 0-1 program.
pub fn tighten(board: &mut Board, relaxed: &mut Relaxed, budget: &mut Budget) {
    let is_close = board.score[Aim::Fill] as u64 <= relaxed.bound + relaxed.bound / tuning::CLOSE_ENOUGH_FOR_PROGRAM;
    // The program knows rivals only as a clearance between all units, and none of the aims that have a tally.
    if !is_close
        && !search::has_allies(board.model)
        && !Aim::ALL.into_iter().any(|aim| board.model.has_tally(aim))
        && matches!(board.model.fill, Fill::Near | Fill::FewestRooms)
        && let Bound::AtLeast(bound) = exact::optimise(board, Aim::Fill, budget)
    {
        relaxed.bound = relaxed.bound.max(bound.max(0) as u64);
    }
}

/// The fill at which nothing is left to gain that anybody would notice.
pub fn good_enough(model: &Model, relaxed: &Relaxed) -> i64 {
    let is_walk = matches!(model.fill, Fill::Near | Fill::FewestRooms);
    (relaxed.bound + if is_walk { relaxed.bound / tuning::CLOSE_ENOUGH } else { 0 }) as i64
}

/// For a full seating, with no regard for the later aims.
pub fn lower_clashes(board: &mut Board, budget: &mut Budget) {
    let has_wishes = board.model.has_wishes();
    if has_wishes {
        let kept: Kept = &|board| tallies_before(Aim::Clashes, board);
        meet_wishes_quickly(board, kept, budget);
        restart_rooms(board, budget);
        meet_wishes(board, kept, budget);
    }
    let shares = if has_wishes { tuning::ANNEALING_AFTER_AIMS } else { tuning::ANNEALING };
    search::anneal_clashes(board, tallies_before(Aim::Clashes, board), budget.steps(shares), budget);
}

/// Where groups are kept apart in a pattern that leaves no slack, no swap can change which of them are neighbours.
/// So if only a few wishes are missed, a room that has one is laid out anew.
fn restart_rooms(best: &mut Board, budget: &mut Budget) {
    let (model, limit) = (best.model, budget.spent() + budget.steps(tuning::RESTARTS));
    while budget.spent() < limit
        && !model.has_teams()
        && model.hard.iter().any(|hard| hard.scattered_groups().is_some())
    {
        let missing: Vec<_> = best.seated().filter(|&(person, seat)| best.wishes_missed(person, seat) > 0).collect();
        let Some((_, seat)) =
            budget.pick(&missing).filter(|_| missing.len() <= tuning::FEW_MISSING && !budget.must_stop())
        else {
            break;
        };
        let (mut board, mut seats) = (best.clone(), model.room_of(seat).seats().collect::<Vec<_>>());
        seats.retain(|&seat| best.occupant(seat).is_some_and(|person| !model.is_fixed(person)));
        seats.iter().filter_map(|&seat| best.occupant(seat)).for_each(|person| board.unseat(person));
        search::fill_seats(&mut board, &seats, budget);
        search::seat_despite_conflicts(&mut board, &seats, budget);
        let steps = budget.fixed_steps(tuning::RESTART_PER_SEAT * seats.len() as u64);
        budget.spend((steps::VARIANT * model.seats.len() / 10) as u64);
        if search::min_conflicts(&mut board, Moves::SwapsOnly, steps, budget) {
            board = board.without_conflicts();
            search::eject(&mut board, None, steps, budget);
            if board.is_complete() {
                let (goal, schedule) = (Goal::Clashes { in_place: true }, Schedule::new(tuning::AFTER_RESTART, steps));
                search::exchange(&mut board, &|_| Vec::new(), goal, schedule, budget);
                best.keep_better(board);
            }
        }
    }
}
