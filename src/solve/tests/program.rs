//! The 0-1 program and the count of moves against brute force, on tiny events where the planner would not need them.

use fastrand::Rng;

use super::breaks_only;
use super::random::{places, tiny_event};
use super::tiny::valid_plans;
use crate::event::{Aim, Broken, Fill, Seating};
use crate::solve::Options;
use crate::solve::aims::moves::least_moves;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::compile::{Variant, compile};
use crate::solve::exact::{Bound, optimise};
use crate::solve::model::{Id, SeatId, ids};
use crate::solve::program::maximal_cliques;

#[test]
fn bounds_are_true_and_nearly_always_met() {
    let cases = super::random::cases(1000);
    let (mut possible, mut tight, mut best_found, mut refuted) = (0, 0, 0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let event = tiny_event(&mut rng);
        let old: Seating =
            event.people.iter().map(|_| rng.choice(places(&event)).filter(|_| rng.u8(..5) > 0)).collect();
        let model = compile(&event, Some(&old), &Variant { fill: Some(Fill::Near), ..Variant::default() });
        let (plans, options) = (valid_plans(&event), Options::default());
        for aim in [Aim::Moves, Aim::Fill] {
            let mut board = Board::with_pins(&model);
            let bound = optimise(&mut board, aim, &mut Budget::new(&options, event.people.len()));
            assert!(breaks_only(&event, &board.seating(), &[Broken::Unseated]), "seed {seed}");
            let Some(least) = plans.iter().map(|plan| Board::of(&model, plan).score[aim]).min() else {
                refuted += usize::from(bound == Bound::Impossible);
                continue;
            };
            assert!(matches!(bound, Bound::AtLeast(bound) if bound <= least), "seed {seed}: {bound:?} {least}");
            assert!(aim == Aim::Fill || least_moves(&model) <= least, "seed {seed}");
            possible += 1;
            tight += usize::from(bound == Bound::AtLeast(least));
            best_found += usize::from(board.is_complete() && board.score[aim] == least);
        }
    }
    assert!(10 * tight.min(best_found) > 8 * possible && refuted > 0, "{possible} {tight} {best_found} {refuted}");
}

#[test]
fn the_cliques_are_the_maximal_ones() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (count, odds) = (rng.usize(1..9), rng.f64());
        let edges: Vec<bool> = (0..count * count).map(|_| rng.f64() < odds).collect();
        let is_edge = |a: usize, b: usize| a != b && edges[a.min(b) * count + a.max(b)];
        let has = |set: u32, seat: usize| set >> seat & 1 == 1;
        let joins =
            |set: u32, seat: usize| (0..count).all(|other| other == seat || !has(set, other) || is_edge(seat, other));
        let naive: Vec<u32> =
            (1..1 << count).filter(|&set| (0..count).all(|seat| has(set, seat) == joins(set, seat))).collect();
        let seats: Vec<SeatId> = ids(0..count).collect();
        let neighbours =
            |seat: SeatId| seats.iter().copied().filter(|other| is_edge(seat.index(), other.index())).collect();
        let cliques = maximal_cliques(&seats, neighbours).unwrap();
        let mut found: Vec<u32> =
            cliques.iter().map(|clique| clique.iter().map(|seat| 1 << seat.index()).sum()).collect();
        found.sort_unstable();
        assert_eq!(found, naive, "seed {seed}");
    }
}
