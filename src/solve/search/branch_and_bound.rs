//! Tries every seating of a small event, skipping those that cannot beat the best so far.

use crate::solve::board::{Board, Score};
use crate::solve::budget::Budget;
use crate::solve::model::{Model, NONE, TOUCH};

const MOST_PEOPLE: usize = 24;
const MOST_SEATS: usize = 80;

/// Replaces `best` by any better full seating that it finds, and returns whether it tried them all.
pub fn branch_and_bound(best: &mut Board, budget: &mut Budget) -> bool {
    let model = best.model;
    if model.people.len() > MOST_PEOPLE || model.seats.len() > MOST_SEATS {
        return false;
    }
    let mut order: Vec<u32> = (0..model.people.len() as u32).collect();
    let choice = |unit: u32| model.members(unit).iter().map(|&member| model.class(member).seats.len()).min();
    order.sort_by_cached_key(|&person| {
        let unit = model.person(person).unit;
        (choice(unit), if model.members(unit).len() > 1 { unit } else { NONE }, traits(model, person))
    });
    let twins = (0..order.len()).map(|at| at > 0 && traits(model, order[at - 1]) == traits(model, order[at])).collect();
    let limit = budget.steps(if best.is_complete() { 40 } else { 200 });
    Trial { board: Board::empty(model), best, order, twins, limit, budget }.seat_from(0)
}

/// All that tells one person from another.
fn traits(model: &Model, person: u32) -> (u32, u32, u32, Vec<u32>) {
    let who = model.person(person);
    let group = |groups: &[u32]| {
        Some(groups[person as usize]).filter(|&own| groups.iter().filter(|&&group| group == own).count() > 1)
    };
    let groups = model.hard.iter().chain(&model.soft).map(|rule| group(rule.group_of).unwrap_or(NONE));
    (who.class, who.home, if model.members(who.unit).len() > 1 { who.unit } else { NONE }, groups.collect())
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
        let model = self.board.model;
        let Some(&person) = self.order.get(at) else {
            self.best.clone_from(&self.board);
            return true;
        };
        let after =
            self.twins[at].then(|| self.board.seat_of(self.order[at - 1])).flatten().map(|seat| model.seat(seat).rank);
        let mark = self.board.mark();
        for &seat in model.class(person).seats.iter().filter(|&&seat| after < Some(model.seat(seat).rank)) {
            if self.board.steps() > self.limit || (at < 3 && self.budget.is_late()) {
                return false;
            }
            if self.board.sit_if_free(person, seat) {
                if self.team_can_join(model.person(person).unit)
                    && self.lower_bound(at + 1) < self.best.score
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
    fn lower_bound(&self, at: usize) -> Score {
        let (model, board, rest) = (self.board.model, &self.board, &self.order[at..]);
        let can_go_home =
            |&&person: &&u32| model.person(person).home != NONE && board.fits(person, model.person(person).home);
        let free = model.by_rank.iter().filter(|&&seat| board.occupant(seat).is_none()).take(rest.len());
        board.count(model.people.len());
        let (moved, fill) =
            (rest.iter().filter(can_go_home).count() as i64, free.map(|&seat| model.seat(seat).cost).sum::<i64>());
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
        let (model, board) = (self.board.model, &self.board);
        let seats: Vec<u32> = model.members(unit).iter().filter_map(|&member| board.seat_of(member)).collect();
        let (mut reached, mut visited) = (vec![(seats[0], model.members(unit).len() - seats.len())], 0);
        while let Some(&(seat, spare)) = reached.get(visited).filter(|_| seats.len() > 1) {
            for (next, _) in model.near(seat, TOUCH) {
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
