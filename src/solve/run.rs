//! One run of the whole method, with one seed and one budget.

use super::aims::score;
use super::board::Board;
use super::budget::Budget;
use super::fresh::Patience;
use super::model::Model;
use super::reason::Reason;
use super::relax::relax;
use super::score::Score;
use super::search::{Coverage, Found};
use super::{fresh, incumbent, proof, repair};
use crate::event::{Aim, Event};

pub struct Run<'a> {
    pub found: Found<'a>,
    /// No full seating has a smaller fill, or moves fewer people.
    pub least_fill: u64,
    pub least_moves: i64,
}

impl Run<'_> {
    /// Takes the better seating of the two, and all that the other has proved.
    pub fn keep_better(&mut self, other: Self) {
        self.least_fill = self.least_fill.max(other.least_fill);
        self.least_moves = self.least_moves.max(other.least_moves);
        if other.found.coverage == Coverage::Complete {
            self.found.coverage = Coverage::Complete;
        }
        if score(&other.found.board) < score(&self.found.board) {
            self.found.board = other.found.board;
        }
    }

    /// Whether no further run is of any use. In a repair, the fill is not worth one.
    pub fn is_unbeatable(&self) -> bool {
        let board = &self.found.board;
        let fill = if board.model.is_repair() { board.score[Aim::Fill] } else { self.least_fill as i64 };
        let at_best = Score::default().with(Aim::Moves, self.least_moves).with(Aim::Fill, fill);
        self.found.coverage == Coverage::Complete || score(board) <= at_best
    }
}

/// `reasons` has the proofs that there is no plan, and may gain one. `best` is from an earlier run.
pub fn once<'a>(
    event: &Event,
    model: &'a Model,
    reasons: &mut Vec<Reason>,
    best: Option<&Board<'a>>,
    budget: &mut Budget,
) -> Run<'a> {
    if !reasons.is_empty() {
        budget.settle_for_partial();
    }
    let mut relaxed = relax(model, budget);
    if reasons.is_empty()
        && let Some(reason) = proof::teams_do_not_fit(model, &relaxed)
    {
        reasons.push(reason);
        budget.settle_for_partial();
    }
    let (mut found, least_moves) = if model.is_repair() {
        repair::repair(model, &relaxed, best, budget)
    } else {
        (fresh::seat_everyone(model, &relaxed, Patience::Thorough, None, budget), 0)
    };
    if found.board.is_complete() && !budget.is_trial() {
        budget.start_improving();
        if !model.is_repair() {
            fresh::tighten(&mut found.board, &mut relaxed, budget);
            incumbent::improve(event, &mut found, &relaxed, budget);
        } else if found.coverage == Coverage::Partial {
            incumbent::improve_around_stayers(event, &mut found.board, budget);
        }
    }
    Run { found, least_fill: relaxed.bound, least_moves }
}
