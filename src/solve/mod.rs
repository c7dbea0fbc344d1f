//! An event in; a plan, or the reasons why there is none, out.
//!
//! [`compile`] turns the event into a [`model`]. [`proof`] looks for a reason why no plan can exist. [`relax`] solves
//! an easier problem, which gives a bound and a good choice of seats. [`search`] seats the people, and so does
//! [`program`] where they are hard to seat. [`fresh`] and [`repair`] steer both, and [`incumbent`] improves the result
//! for each of the [`aims`]. Under [`order`], people are dealt along a path, and the searches do only what that cannot.

// A hash table's order differs between processors, and plans must not.
#![warn(clippy::iter_over_hash_type)]

mod aims;
mod allotment;
mod annealing;
mod board;
mod budget;
mod compile;
mod exact;
mod explain;
mod fresh;
mod incumbent;
mod latecomer;
mod model;
mod order;
mod papers;
mod program;
mod proof;
mod reason;
mod relax;
mod repair;
mod rounds;
mod run;
mod score;
mod search;
mod tuning;
mod unproved;
mod usual;
mod wording;

pub use aims::sentences as sentences_on_aims;
pub use allotment::{Allotment, Applicant};
use board::Board;
use budget::Budget;
pub use budget::Options;
use compile::{Variant, compile};
pub use latecomer::{room_for_latecomers, seat_latecomers};
pub use papers::deal_papers;
pub use reason::Reason;
pub use rounds::{Round, numbers_of_tables, vary_rounds};
use search::{Coverage, Found};
pub use unproved::unproved;
pub use usual::{Enrolment, usual_seats};

use crate::event::{Event, Figures, Fill, Place, Seating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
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
    /// No such plan moves fewer of the people whose old seats are still there.
    pub moves_at_least: usize,
    pub reasons: Vec<Reason>,
    /// Whether the search was told to stop before it had spent its budget.
    pub cut_short: bool,
    /// Whether no seating is better, even one that moves people.
    pub is_best: bool,
}

/// Seats everyone, moving as few as it can from the places that an old seating gives them.
///
/// More effort adds runs, and leaves the earlier ones as they were, so it never gives a worse seating.
pub fn solve(event: &Event, old: Option<&[Option<Place>]>, options: &Options) -> Solution {
    let Some(order) = event.order() else {
        let solution = search_thoroughly(event, old, options);
        return if old.is_none() { with_mix_before_earlier_plans(event, solution, options) } else { solution };
    };
    let seat = || order::seat(event, order, old, &|old| search_thoroughly(event, old, options));
    let (solution, lower_bound) = rayon::join(seat, || least_walk(event, options));
    Solution { lower_bound, is_best: false, ..solution }
}

/// Earlier plans pile up until something must repeat, and a mix is not to be given up for that.
fn with_mix_before_earlier_plans(event: &Event, solution: Solution, options: &Options) -> Solution {
    let uneven = |seating: &Seating| Figures::new(event, seating).uneven;
    if event.earlier().is_none() || solution.verdict != Verdict::Planned || uneven(&solution.seating) == 0 {
        return solution;
    }
    let mixed = search_thoroughly(&event.without_earlier_plans(), None, options);
    if mixed.verdict != Verdict::Planned || uneven(&mixed.seating) >= uneven(&solution.seating) {
        return solution;
    }
    let (model, mut budget) = (compile(event, None, &Variant::default()), Budget::new(options, event.people.len()));
    let seating = incumbent::with_fewer_clashes(event, &mut Board::of(&model, &mixed.seating), &mut budget);
    Solution { seating, cut_short: budget.was_cut_short(), is_best: false, ..solution }
}

fn search_thoroughly(event: &Event, old: Option<&[Option<Place>]>, options: &Options) -> Solution {
    let model = compile(event, old, &Variant::default());
    let mut reasons = proof::impossibility(&model);
    let best = run::all(event, &model, !reasons.is_empty(), options);
    reasons.extend(best.proof);
    let lower_bound = match model.fill {
        Fill::Near | Fill::FewestRooms if !event.shunned().contains(&true) => best.least_fill,
        Fill::Along(_) => 0,
        _ => least_walk(event, options),
    };
    let verdict = verdict(&best.found, &reasons);
    let Found { mut board, coverage } = best.found;
    if verdict != Verdict::Planned {
        latecomer::seat_partial_teams(&mut board);
        if reasons.is_empty() {
            reasons = explain::left_over(&board, coverage);
        }
    }
    let (moves_at_least, cut_short) = (best.least_moves as usize, best.cut_short);
    Solution {
        verdict,
        seating: board.seating(),
        lower_bound,
        moves_at_least,
        reasons,
        cut_short,
        is_best: old.is_none() && coverage == Coverage::Complete,
    }
}

/// The first and quickest steps of [`solve`], with no bounds. What they seat, so does the whole.
pub fn trial(event: &Event, old: Option<&[Option<Place>]>, options: &Options) -> Solution {
    let search = |old: Option<&[Option<Place>]>| search_quickly(event, old, options);
    event.order().map_or_else(|| search(old), |order| order::seat(event, order, old, &search))
}

fn search_quickly(event: &Event, old: Option<&[Option<Place>]>, options: &Options) -> Solution {
    let model = compile(event, old, &Variant::default());
    let mut reasons = proof::impossibility(&model);
    if !reasons.is_empty() {
        return Solution { reasons, ..Solution::of(Verdict::Impossible, vec![None; event.people.len()]) };
    }
    let mut budget = Budget::for_trial(options, event.people.len());
    let run::Run { found, proof, .. } = run::once(event, &model, false, None, &mut budget);
    reasons.extend(proof);
    let verdict = verdict(&found, &reasons);
    reasons.extend((verdict == Verdict::Impossible && reasons.is_empty()).then_some(Reason::EverySeatingFails));
    Solution { reasons, cut_short: budget.was_cut_short(), ..Solution::of(verdict, found.board.seating()) }
}

/// Reasons that each prove, with no search, that the event has no plan.
pub fn proofs(event: &Event) -> Vec<Reason> {
    proof::impossibility(&compile(event, None, &Variant::default()))
}

impl Solution {
    /// With no bounds and no reasons.
    pub fn of(verdict: Verdict, seating: Seating) -> Self {
        Self {
            verdict,
            seating,
            lower_bound: 0,
            moves_at_least: 0,
            reasons: Vec::new(),
            cut_short: false,
            is_best: false,
        }
    }
}

fn verdict(found: &Found, reasons: &[Reason]) -> Verdict {
    match found.coverage {
        _ if found.board.is_complete() => Verdict::Planned,
        Coverage::Partial if reasons.is_empty() => Verdict::NotFound,
        Coverage::Partial | Coverage::Complete => Verdict::Impossible,
    }
}

/// A total walk that no plan can beat.
pub fn least_walk(event: &Event, options: &Options) -> u64 {
    let model =
        compile(event, None, &Variant { fill: Some(Fill::Near), shuns_unchecked: Some(false), ..Variant::default() });
    relax::relax(&model, &mut Budget::new(options, event.people.len())).bound
}

#[cfg(test)]
pub mod tests;
