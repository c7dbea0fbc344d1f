//! Depth-first branch and bound over every seating of a small event, with symmetry breaking.
//!
//! It is the only complete search, so it alone can show that a plan is the best or, where counting does not, that
//! there is none.

use crate::event::Aim;
use crate::solve::aims::{criterion, score};
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Model, PersonId, Reach, SeatId, UnitId};
use crate::solve::score::Score;
use crate::solve::tuning::branch_and_bound as tuning;

/// How many of the full seatings a search, or a proof that there is none, has ruled in or out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Complete,
    Partial,
}

/// Replaces `best` by any better full seating that it finds.
pub fn branch_and_bound(best: &mut Board, budget: &Budget) -> Coverage {
    let model = best.model;
    if model.people.len() > tuning::MOST_PEOPLE || model.seats.len() > tuning::MOST_SEATS {
        return Coverage::Partial;
    }
    let limit = budget.steps(if best.is_complete() { tuning::TO_IMPROVE } else { tuning::TO_DECIDE });
    let mut search =
        Search { board: Board::empty(model), to_beat: score(best), best, order: branching_order(model), limit, budget };
    let coverage = search.seat_from(0);
    budget.spend(search.board.steps());
    coverage
}

/// Whether swapping the two changes neither the rules kept nor the score.
fn are_symmetric(model: &Model, a: PersonId, b: PersonId) -> bool {
    model.interchangeable(a, b) && model.people[a].old_seat == model.people[b].old_seat
}

/// The most constrained first, with teammates and then symmetric people next to each other.
fn branching_order(model: &Model) -> Vec<PersonId> {
    let mut order: Vec<PersonId> = model.people.ids().collect();
    order.sort_by_cached_key(|&person| {
        let (who, team) = (&model.people[person], model.team_of(person));
        let choices = model.units[who.unit].iter().map(|&member| model.choices(member)).min();
        let kinds: Vec<_> = model.kinds(person).collect();
        (choices, team.is_none(), team, who.class, who.old_seat.is_none(), who.old_seat, kinds)
    });
    order
}

struct Search<'a, 'b> {
    board: Board<'a>,
    best: &'b mut Board<'a>,
    to_beat: Score,
    order: Vec<PersonId>,
    limit: u64,
    budget: &'b Budget<'b>,
}

impl Search<'_, '_> {
    fn seat_from(&mut self, depth: usize) -> Coverage {
        let model = self.board.model;
        let Some(&person) = self.order.get(depth) else {
            self.to_beat = score(&self.board);
            self.best.clone_from(&self.board);
            return Coverage::Complete;
        };
        // Symmetric people take their seats in the order of rank, since any other order scores the same.
        let twin = self.order[..depth].last().filter(|&&previous| are_symmetric(model, previous, person));
        let after = twin.and_then(|&twin| self.board.seat_of(twin)).map(|seat| model.seats[seat].rank);
        let mark = self.board.mark();
        for &seat in model.class(person).seats.iter().filter(|&&seat| after < Some(model.seats[seat].rank)) {
            if self.board.steps() > self.limit || (depth < tuning::STOP_CHECK_DEPTH && self.budget.must_stop()) {
                return Coverage::Partial;
            }
            if self.board.sit_if_fits(person, seat) {
                if self.team_can_join(model.unit_of(person))
                    && self.could_be_better(depth + 1)
                    && self.seat_from(depth + 1) == Coverage::Partial
                {
                    return Coverage::Partial;
                }
                self.board.undo(mark);
            }
        }
        Coverage::Complete
    }

    /// The first aim whose bound differs from the best seating's measure decides.
    fn could_be_better(&self, depth: usize) -> bool {
        let (board, waiting) = (&self.board, &self.order[depth..]);
        board.count(board.model.people.len());
        let bounds = Aim::ALL.into_iter().map(|aim| criterion(aim).bound(board, waiting));
        !self.best.is_complete() || bounds.lt(Aim::ALL.map(|aim| self.to_beat[aim]))
    }

    /// Whether the members still to come are enough to link each seated member to the first.
    fn team_can_join(&self, unit: UnitId) -> bool {
        let (model, board) = (self.board.model, &self.board);
        let seats: Vec<SeatId> = model.units[unit].iter().filter_map(|&member| board.seat_of(member)).collect();
        if seats.len() < 2 {
            return true;
        }
        // Each seat reached, with the members that are left after filling the way to it.
        let (mut reached, mut visited) = (vec![(seats[0], model.units[unit].len() - seats.len())], 0);
        while let Some(&(seat, left)) = reached.get(visited) {
            for next in model.near(seat, Reach::TOUCH) {
                let left = match board.occupant(next) {
                    Some(_) if seats.contains(&next) => left,
                    None if left > 0 => left - 1,
                    _ => continue,
                };
                if !reached.iter().any(|&(seen, had)| seen == next && had >= left) {
                    reached.push((next, left));
                }
            }
            board.count(reached.len());
            visited += 1;
        }
        seats.iter().all(|&seat| reached.iter().any(|&(seen, _)| seen == seat))
    }
}
