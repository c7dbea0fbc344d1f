//! An event in; a plan, or the reason why there is none, out.
//!
//! [`proof`] looks for a reason why no plan can exist. [`relax`] solves an easier problem, which gives a
//! bound and a good choice of seats. [`search`] seats the people, and [`fresh`] and [`repair`] steer it.

mod board;
mod budget;
mod compile;
mod explain;
mod fresh;
mod latecomer;
mod model;
mod proof;
mod relax;
mod repair;
mod search;

use std::time::Instant;

use budget::Budget;
pub use latecomer::seat_latecomer;
use model::{Model, Variant};

use crate::event::{Event, Fill, Place, Seating};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    /// Multiplies the search's budget of steps.
    pub effort: u32,
    pub deadline: Option<Instant>,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, effort: 1, deadline: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Planned,
    Impossible,
    NotFound,
}

pub struct Solution {
    pub verdict: Verdict,
    /// It breaks no rule, but seats everyone only if the verdict is `Planned`.
    pub seating: Seating,
    /// No plan that seats everyone has a smaller total walk.
    pub lower_bound: u64,
    pub reasons: Vec<String>,
    /// Whether the deadline came before the search had spent its budget.
    pub cut_short: bool,
}

/// Seats everyone, moving as few as it can from the places that `old` gives them.
pub fn solve(event: &Event, old: &[Option<Place>], options: Options) -> Solution {
    let mut budget = Budget::new(options, event.people.len());
    let model = Model::new(event, old, &Variant::default());
    let mut reasons = proof::impossibility(&model);
    if !reasons.is_empty() {
        budget.hurry();
    }
    let relaxed = relax::relax(&model, &mut budget);
    let lower_bound = match event.rules.fill {
        Fill::Near => relaxed.bound,
        _ => least_walk(event, options),
    };
    if reasons.is_empty() {
        reasons.extend(proof::crowding(&model, &relaxed).inspect(|_| budget.hurry()));
    }
    let mut board = if old.iter().any(Option::is_some) {
        repair::repair(&model, &relaxed, &mut budget)
    } else {
        fresh::plan(&model, &relaxed, &mut budget)
    };
    let counted = !reasons.is_empty();
    let exhausted = !counted && !board.is_complete() && search::branch_and_bound(&mut board, &mut budget);
    let verdict = match (board.is_complete(), counted || exhausted) {
        (true, _) => Verdict::Planned,
        (false, true) => Verdict::Impossible,
        (false, false) => Verdict::NotFound,
    };
    if verdict != Verdict::Planned {
        latecomer::seat_stragglers(&mut board);
        if !counted {
            reasons = explain::left_over(&board, exhausted);
        }
    }
    Solution { verdict, seating: board.seating(), lower_bound, reasons, cut_short: budget.was_cut_short() }
}

/// A total walk that no plan can beat.
pub fn least_walk(event: &Event, options: Options) -> u64 {
    let model = Model::new(event, &[], &Variant { walk_only: true, ..Variant::default() });
    relax::relax(&model, &mut Budget::new(options, event.people.len())).bound
}

#[cfg(test)]
mod tests;
