//! The runs of the whole method, each with its own seed and budget.

use rayon::prelude::*;

use super::aims::score;
use super::board::Board;
use super::budget::{Budget, Options};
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
    /// A reason why there is no plan, if none was known before.
    pub proof: Option<Reason>,
    /// No full seating has a smaller fill, or moves fewer people.
    pub least_fill: u64,
    pub least_moves: i64,
    pub cut_short: bool,
}

impl Run<'_> {
    /// Takes the better seating of the two, and all that the other has proved.
    fn keep_better(&mut self, other: Self) {
        self.least_fill = self.least_fill.max(other.least_fill);
        self.cut_short |= other.cut_short;
        self.least_moves = self.least_moves.max(other.least_moves);
        if other.found.coverage == Coverage::Complete {
            self.found.coverage = Coverage::Complete;
        }
        if score(&other.found.board) < score(&self.found.board) {
            self.found.board = other.found.board;
        }
    }

    /// Whether no further run is of any use. In a repair, the fill is not worth one.
    fn is_unbeatable(&self) -> bool {
        let board = &self.found.board;
        let fill = if board.model.is_repair() { board.score[Aim::Fill] } else { self.least_fill as i64 };
        let at_best = Score::default().with(Aim::Moves, self.least_moves).with(Aim::Fill, fill);
        self.found.coverage == Coverage::Complete || score(board) <= at_best
    }
}

/// The best of as many runs as the effort allows. They go two at a time, however many threads there are.
pub fn all<'a>(event: &Event, model: &'a Model, is_impossible: bool, options: &Options) -> Run<'a> {
    let (mut budgets, mut best) = (Budget::runs(options, event.people.len()), None::<Run>);
    loop {
        let start = |budget| (budget, best.as_ref().map(|best| best.found.board.clone()));
        let starts: Vec<_> = budgets.by_ref().take(2).map(start).collect();
        let is_last = starts.len() < 2;
        let run = |(mut budget, earlier): (_, Option<Board<'a>>)| {
            once(event, model, is_impossible, earlier.as_ref(), &mut budget)
        };
        for run in starts.into_par_iter().map(run).collect::<Vec<_>>() {
            match &mut best {
                Some(best) => best.keep_better(run),
                None => best = Some(run),
            }
        }
        if let Some(best) = best.take_if(|best| is_last || best.cut_short || best.is_unbeatable()) {
            return best;
        }
    }
}

/// `best` is from an earlier run.
pub fn once<'a>(
    event: &Event,
    model: &'a Model,
    is_impossible: bool,
    best: Option<&Board<'a>>,
    budget: &mut Budget,
) -> Run<'a> {
    if is_impossible {
        budget.settle_for_partial();
    }
    let mut relaxed = relax(model, budget);
    let proof = proof::teams_do_not_fit(model, &relaxed).filter(|_| !is_impossible);
    if proof.is_some() {
        budget.settle_for_partial();
    }
    let (mut found, least_moves) = if model.is_repair() {
        repair::repair(model, &relaxed, best, budget)
    } else {
        (fresh::seat_everyone(model, &relaxed, Patience::Thorough, None, budget), 0)
    };
    budget.improve_if(found.board.is_complete());
    if found.board.is_complete() && !budget.is_trial() {
        if !model.is_repair() {
            fresh::tighten(&mut found.board, &mut relaxed, budget);
            incumbent::improve(event, &mut found, &relaxed, budget);
        } else if found.coverage == Coverage::Partial {
            incumbent::improve_around_stayers(event, &mut found.board, budget);
        }
    }
    Run { found, proof, least_fill: relaxed.bound, least_moves, cut_short: budget.was_cut_short() }
}
