//! Events too large for the complete search, each built around a valid seating that the planner is not shown.

use fastrand::Rng;
use rayon::prelude::*;

use super::random::mid_sized_event;
use super::{breaks_only, moves};
use crate::event::{Broken, Place};
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::compile::{Variant, compile};
use crate::solve::{Options, Verdict, search, solve};

fn cases() -> u64 {
    super::random::cases(300) / 10
}

/// The share of the seeds for which the test says yes.
fn share_of_seeds(test: impl Fn(u64, &mut Rng) -> bool + Sync) -> f64 {
    (0..cases()).into_par_iter().filter(|&seed| test(seed, &mut Rng::with_seed(seed))).count() as f64 / cases() as f64
}

#[test]
fn a_possible_event_gets_no_false_proof_bound_or_plan() {
    let planned = share_of_seeds(|seed, rng| {
        let (event, hidden) = mid_sized_event(rng);
        let solution = solve(&event, None, &Options { seed, ..Options::default() });
        assert_ne!(solution.verdict, Verdict::Impossible, "seed {seed}: {:?}", solution.reasons);
        let planned = solution.verdict == Verdict::Planned;
        assert!(breaks_only(&event, &solution.seating, if planned { &[] } else { &[Broken::Unseated] }), "seed {seed}");
        assert!(solution.lower_bound <= event.total_walk(&hidden), "seed {seed}");
        assert!(!planned || solution.lower_bound <= event.total_walk(&solution.seating), "seed {seed}");
        planned
    });
    assert!(planned >= 0.9, "{planned}");
}

#[test]
fn a_repair_moves_no_more_people_than_were_swapped() {
    let repaired = share_of_seeds(|seed, rng| {
        let (event, hidden) = mid_sized_event(rng);
        let mut old = hidden.clone();
        for _ in 0..2 {
            old.swap(rng.usize(..hidden.len()), rng.usize(..hidden.len()));
        }
        old[0] = None;
        let solution = solve(&event, Some(&old), &Options { seed, ..Options::default() });
        assert_ne!(solution.verdict, Verdict::Impossible, "seed {seed}: {:?}", solution.reasons);
        assert!(breaks_only(&event, &solution.seating, &[Broken::Unseated]), "seed {seed}");
        assert!(solution.moves_at_least <= moves(&old, &hidden), "seed {seed}");
        solution.verdict == Verdict::Planned && moves(&old, &solution.seating) <= moves(&old, &hidden)
    });
    assert!(repaired >= 0.9, "{repaired}");
}

#[test]
fn ejection_alone_and_growth_alone_seat_everyone_and_break_no_rule() {
    let eject: fn(&mut Board, u64, &mut Budget) = |board, steps, budget| search::eject(board, None, steps, budget);
    for (search, least) in [(eject, 0.8), (search::pack_teams, 0.7)] {
        let complete = share_of_seeds(|seed, rng| {
            let ((event, _), options) = (mid_sized_event(rng), Options::default());
            let model = compile(&event, None, &Variant::default());
            let (mut board, mut budget) = (Board::with_pins(&model), Budget::new(&options, event.people.len()));
            search(&mut board, budget.steps(10), &mut budget);
            assert!(breaks_only(&event, &board.seating(), &[Broken::Unseated]), "seed {seed}");
            board.is_complete()
        });
        assert!(complete >= least, "{complete} {least}");
    }
}

#[test]
fn annealing_improves_a_seating_and_breaks_no_rule() {
    let improved = share_of_seeds(|seed, rng| {
        let (event, hidden) = mid_sized_event(rng);
        let model = compile(&event, None, &Variant::default());
        let options = Options::default();
        let (mut board, mut budget) = (Board::of(&model, &hidden), Budget::new(&options, hidden.len()));
        let before = board.score;
        search::anneal_clashes(&mut board, Vec::new(), budget.steps(2), &mut budget);
        search::anneal_fill(&mut board, Vec::new(), 0, budget.steps(2), &mut budget);
        assert!(breaks_only(&event, &board.seating(), &[]) && board.score <= before, "seed {seed}");
        board.score < before
    });
    assert!(improved >= 0.9, "{improved}");
}

#[test]
fn a_model_finds_just_the_usable_seats() {
    for seed in 0..20 {
        let (event, _) = mid_sized_event(&mut Rng::with_seed(seed));
        let model = compile(&event, None, &Variant::default());
        for (room, venue) in event.rooms.iter().enumerate() {
            for place in (0..venue.room.seats().len()).map(|seat| Place { room, seat }) {
                assert_eq!(model.find(place), model.seats.ids().find(|&seat| model.seats[seat].place == place));
            }
        }
    }
}
