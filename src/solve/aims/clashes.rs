//! Few clashes: the weights of the wishes that two seated people miss, the neighbours against `prefer_apart`, and the
//! repeats of an earlier plan.

use super::{Arrival, Criterion, Kept, Penalty};
use crate::event::{Aim, Fill};
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::compile::Variant;
use crate::solve::incumbent::Incumbent;
use crate::solve::model::PersonId;
use crate::solve::search::meet_wishes;

pub struct Clashes;

impl Criterion for Clashes {
    fn measure(&self, board: &Board) -> i64 {
        board.score[Aim::Clashes]
    }

    fn bound(&self, board: &Board, _: &[PersonId]) -> i64 {
        self.measure(board)
    }

    fn penalty<'a>(&self, late: Arrival<'a>) -> Option<Penalty<'a>> {
        Some(Box::new(move |seat| late.board.wishes_missed(late.person, seat)))
    }

    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let model = incumbent.board.model;
        if model.is_repair() {
            if incumbent.score[Aim::Clashes] > 0 {
                incumbent.anneal(Aim::Clashes, budget);
            }
            return;
        }
        // Otherwise a variant is likely to replace the first seating.
        if model.has_wishes() || (model.soft.is_empty() && (model.fill != Fill::Spread || model.has_further_aims())) {
            incumbent.improve_first_seating(budget);
        }
        if !model.soft.is_empty() {
            let stricter = Variant { no_clashes: true, ..Variant::default() };
            let board = incumbent.plan(&stricter, budget);
            if board.is_some_and(|board| incumbent.take_if(board, |new, old| new[Aim::Clashes] <= old[Aim::Clashes])) {
                incumbent.variant = stricter;
            }
            incumbent.improve_first_seating(budget);
        }
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, budget: &mut Budget) {
        meet_wishes(board, kept, budget);
    }
}
