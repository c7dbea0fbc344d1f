//! Tries every seating of a small event, skipping those that cannot beat the best so far.

use crate::solve::board::{Board, Score};
use crate::solve::budget::Budget;
use crate::solve::problem::{NONE, Problem, TOUCH};

const MOST_PEOPLE: usize = 24;
const MOST_SEATS: usize = 80;

/// Replaces `best` by any better full seating that it finds, and returns whether it tried them all.
pub fn exhaust(best: &mut Board, budget: &mut Budget) -> bool {
    let problem = best.problem;
    if problem.people.len() > MOST_PEOPLE || problem.seats.len() > MOST_SEATS {
        return false;
    }
    let mut order: Vec<u32> = (0..problem.people.len() as u32).collect();
    let choice = |unit: u32| problem.members(unit).iter().map(|&member| problem.class(member).seats.len()).min();
    order.sort_by_cached_key(|&person| {
        let unit = problem.person(person).unit;
        (choice(unit), if problem.members(unit).len() > 1 { unit } else { NONE }, traits(problem, person))
    });
    let twins =
        (0..order.len()).map(|at| at > 0 && traits(problem, order[at - 1]) == traits(problem, order[at])).collect();
    let limit = budget.steps(if best.is_complete() { 40 } else { 200 });
    Trial { board: Board::empty(problem), best, order, twins, limit, budget }.seat_from(0)
}

/// All that tells one person from another.
fn traits(problem: &Problem, person: u32) -> (u32, u32, u32, Vec<u32>) {
    let who = problem.person(person);
    let group = |groups: &[u32]| {
        Some(groups[person as usize]).filter(|&own| groups.iter().filter(|&&group| group == own).count() > 1)
    };
    let groups = problem.hard.iter().chain(&problem.soft).map(|rule| group(rule.group_of).unwrap_or(NONE));
    (who.class, who.home, if problem.members(who.unit).len() > 1 { who.unit } else { NONE }, groups.collect())
}

struct Trial<'a, 'b> {
    board: Board<'a>,
    best: &'b mut Board<'a>,
    order: Vec<u32>,
    /// Whether each person is just like the one before, so that only one order of their seats need be tried.
    twins: Vec<bool>,
    limit: u64,
    budget: &'b Budget,
}

impl Trial<'_, '_> {
    /// Returns whether it got through all of them.
    fn seat_from(&mut self, at: usize) -> bool {
        let problem = self.board.problem;
        let Some(&person) = self.order.get(at) else {
            self.best.clone_from(&self.board);
            return true;
        };
        let after = self.twins[at]
            .then(|| self.board.seat_of(self.order[at - 1]))
            .flatten()
            .map(|seat| problem.seat(seat).rank);
        let mark = self.board.mark();
        for &seat in problem.class(person).seats.iter().filter(|&&seat| after < Some(problem.seat(seat).rank)) {
            if self.board.steps() > self.limit || (at < 3 && self.budget.is_late()) {
                return false;
            }
            if self.board.sit_if_free(person, seat) {
                if self.team_can_join(problem.person(person).unit)
                    && self.hope(at + 1) < self.best.score
                    && !self.seat_from(at + 1)
                {
                    return false;
                }
                self.board.undo(mark);
            }
        }
        true
    }

    /// The best that the score could still become.
    fn hope(&self, at: usize) -> Score {
        let (problem, board, rest) = (self.board.problem, &self.board, &self.order[at..]);
        let can_go_home =
            |&&person: &&u32| problem.person(person).home != NONE && board.fits(person, problem.person(person).home);
        let free = problem.by_rank.iter().filter(|&&seat| board.occupant(seat).is_none()).take(rest.len());
        board.count(problem.people.len());
        let (moved, fill) =
            (rest.iter().filter(can_go_home).count() as i64, free.map(|&seat| problem.seat(seat).cost).sum::<i64>());
        Score {
            unseated: 0,
            unseated_with_needs: 0,
            moved: board.score.moved - moved,
            clashes: board.score.clashes,
            fill: board.score.fill + fill,
        }
    }

    /// Whether the members still to come are enough to link each seated member to the first.
    fn team_can_join(&self, unit: u32) -> bool {
        let (problem, board) = (self.board.problem, &self.board);
        let seats: Vec<u32> = problem.members(unit).iter().filter_map(|&member| board.seat_of(member)).collect();
        let (mut reached, mut visited) = (vec![(seats[0], problem.members(unit).len() - seats.len())], 0);
        while let Some(&(seat, spare)) = reached.get(visited).filter(|_| seats.len() > 1) {
            for (next, _) in problem.near(seat, TOUCH) {
                let spare = if seats.contains(&next) {
                    Some(spare)
                } else {
                    spare.checked_sub(1).filter(|_| board.occupant(next).is_none())
                };
                reached.extend(
                    spare
                        .filter(|&spare| !reached.iter().any(|&(seen, had)| seen == next && had >= spare))
                        .map(|spare| (next, spare)),
                );
            }
            board.count(reached.len());
            visited += 1;
        }
        seats.iter().all(|&seat| reached.iter().any(|&(seen, _)| seen == seat))
    }
}
