//! An event in; a plan, or the reasons why there is none, out.
//!
//! [`compile`] turns the event into a [`model`]. [`proof`] looks for a reason why no plan can exist. [`relax`] solves
//! an easier problem, which gives a bound and a good choice of seats. [`search`] seats the people, [`fresh`] and
//! [`repair`] steer it, and [`aims`] improves the result.

mod aims;
mod board;
mod budget;
mod compile;
mod explain;
mod fresh;
mod harm;
mod latecomer;
mod merit;
mod model;
mod proof;
mod reason;
mod relax;
mod repair;
mod search;
mod spare;
mod tuning;
mod wording;

use budget::Budget;
pub use budget::Options;
use compile::{Variant, compile};
pub use latecomer::{room_for_latecomers, seat_latecomer};
pub use reason::Reason;
use search::{Coverage, Found};

use crate::event::{Event, Fill, Place, Seating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    pub reasons: Vec<Reason>,
    /// Whether the search was told to stop before it had spent its budget.
    pub cut_short: bool,
}

/// Seats everyone, moving as few as it can from the places that an old seating gives them.
pub fn solve(event: &Event, old: Option<&[Option<Place>]>, options: &Options) -> Solution {
    let mut budget = Budget::new(options, event.people.len());
    let model = compile(event, old, &Variant::default());
    let mut reasons = proof::impossibility(&model);
    if !reasons.is_empty() {
        budget.settle_for_partial();
    }
    let relaxed = relax::relax(&model, &mut budget);
    let lower_bound =
        if matches!(model.fill, Fill::Near | Fill::FewestRooms) { relaxed.bound } else { least_walk(event, options) };
    if reasons.is_empty()
        && let Some(reason) = proof::teams_do_not_fit(&model, &relaxed)
    {
        reasons.push(reason);
        budget.settle_for_partial();
    }
    let is_repair = old.is_some_and(|old| old.iter().any(Option::is_some));
    let mut found = if is_repair {
        repair::repair(&model, &relaxed, &mut budget)
    } else {
        fresh::seat_everyone(&model, &relaxed, tuning::fresh::ATTEMPTS, None, &mut budget)
    };
    match (found.board.is_complete(), is_repair) {
        (true, false) => aims::pursue(event, &mut found, &relaxed, &mut budget),
        (true, true) if found.coverage == Coverage::Partial => {
            aims::pursue_around_stayers(event, &mut found.board, &mut budget)
        }
        _ => {}
    }
    let Found { mut board, coverage } = found;
    let verdict = match coverage {
        _ if board.is_complete() => Verdict::Planned,
        Coverage::Partial if reasons.is_empty() => Verdict::NotFound,
        Coverage::Partial | Coverage::Complete => Verdict::Impossible,
    };
    if verdict != Verdict::Planned {
        latecomer::seat_partial_teams(&mut board);
        if reasons.is_empty() {
            reasons = explain::left_over(&board, coverage);
        }
    }
    Solution { verdict, seating: board.seating(), lower_bound, reasons, cut_short: budget.was_cut_short() }
}

/// A total walk that no plan can beat.
pub fn least_walk(event: &Event, options: &Options) -> u64 {
    let model = compile(event, None, &Variant { fill: Some(Fill::Near), ..Variant::default() });
    relax::relax(&model, &mut Budget::new(options, event.people.len())).bound
}

#[cfg(test)]
mod tests;
