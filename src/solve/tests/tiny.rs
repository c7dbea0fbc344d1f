//! Tiny random events, over every rule, against brute force with the checker as judge.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::aims::{most_latecomers, naive_score, surcharge, with_latecomers, worths};
use super::random::{places, tiny_event};
use super::{breaks_only, moves};
use crate::event::{Aim, Broken, Event, Figures, Place, Plan, Seating, check};
use crate::solve::aims::criterion;
use crate::solve::board::Board;
use crate::solve::compile::{Variant, compile};
use crate::solve::model::Id;
use crate::solve::{Options, Reason, Verdict, room_for_latecomers, seat_latecomers, solve};

pub fn valid_plans(event: &Event) -> Vec<Seating> {
    let mut plans = vec![vec![None; event.people.len()]];
    for person in 0..event.people.len() {
        let allowed: &[Broken] =
            if person + 1 < event.people.len() { &[Broken::Unseated, Broken::Together] } else { &[] };
        let with = |plan: &Seating, place| [&plan[..person], &[Some(place)], &plan[person + 1..]].concat();
        let longer = plans.iter().flat_map(|plan| {
            places(event).into_iter().filter(|&place| !plan.contains(&Some(place))).map(|place| with(plan, place))
        });
        plans = longer.filter(|plan| breaks_only(event, plan, allowed)).collect();
    }
    plans
}

/// Less the worth of the latecomers for whom there is room.
fn spare_measure(event: &Event, plan: &Seating) -> i64 {
    let worths = worths(event);
    -room_for_latecomers(event, plan).into_iter().zip(worths).map(|(fit, worth)| fit as i64 * worth).sum::<i64>()
}

#[test]
fn tiny_events_get_the_best_plan_or_a_true_proof() {
    let cases = super::random::cases(600);
    let (mut solvable, mut counted) = (0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let event = tiny_event(&mut rng);
        let plans = valid_plans(&event);
        let edited: Seating =
            event.people.iter().map(|_| rng.choice(places(&event)).filter(|_| rng.u8(..5) > 0)).collect();
        solvable += u64::from(!plans.is_empty());
        for old in [None, Some(&edited[..])] {
            let solution = solve(&event, old, &Options::default());
            let cost = |plan: &Seating| {
                let moved = old.map_or(0, |old| moves(old, plan)) as i64;
                naive_score(&event, plan).with(Aim::Moves, moved).with(Aim::Spare, spare_measure(&event, plan))
            };
            let breaches = check(&event, &Plan::of(&event, solution.seating.clone()));
            assert!(breaches.iter().all(|breach| breach.rule == Broken::Unseated), "seed {seed}: {breaches:?}");
            let Some(best) = plans.iter().map(cost).min() else {
                assert_eq!(solution.verdict, Verdict::Impossible, "seed {seed}");
                counted += u64::from(!matches!(solution.reasons[0], Reason::EverySeatingFails));
                continue;
            };
            assert_eq!(solution.verdict, Verdict::Planned, "seed {seed}: {:?}", solution.reasons);
            let gives_way =
                old.is_none() && event.earlier().is_some() && cost(&solution.seating)[Aim::Mix] < best[Aim::Mix];
            assert!(
                cost(&solution.seating) == best || gives_way,
                "seed {seed}: {:?} {best:?}",
                cost(&solution.seating)
            );
            assert!(plans.iter().all(|plan| event.total_walk(plan) >= solution.lower_bound), "seed {seed}");
            assert!(solution.moves_at_least as i64 <= best[Aim::Moves], "seed {seed}");
        }
    }
    assert!(solvable > cases / 6 && counted > cases / 4, "{solvable} {counted}");
}

#[test]
fn a_latecomer_gets_the_best_seat_that_the_checker_accepts() {
    for seed in 0..1000 {
        let event = tiny_event(&mut Rng::with_seed(seed));
        let mut seating = solve(&event, None, &Options::default()).seating;
        seating[0] = None;
        if !breaks_only(&event, &seating, &[Broken::Unseated]) {
            continue;
        }
        let fits = |&place: &Place| breaks_only(&event, &[&[Some(place)], &seating[1..]].concat(), &[Broken::Unseated]);
        let model = compile(&event, None, &Variant::default());
        let merit = |&place: &Place| {
            let seating = [&[Some(place)], &seating[1..]].concat();
            // While people lack seats, a table that will be needed costs nothing, which the naive count cannot know.
            let even = criterion(Aim::Even).measure(&Board::of(&model, &seating));
            let score = naive_score(&event, &seating).before(Aim::Fill).with(Aim::Even, even);
            let wishes = score[Aim::Clashes] - Figures::new(&event, &seating).clashes as i64;
            (
                score.with(Aim::Clashes, wishes),
                surcharge(&event, &seating),
                event.seat(place).walk(),
                place.room,
                event.seat(place).x(),
            )
        };
        let (best, given) = (
            places(&event).into_iter().filter(fits).min_by_key(merit),
            seat_latecomers(&event, &seating, &[0]).remove(0).ok(),
        );
        assert!(given == best || (!event.spare().is_empty() && given.as_ref().is_some_and(fits)), "seed {seed}");
    }
}

#[test]
fn latecomers_together_get_the_seats_that_they_would_one_at_a_time() {
    for seed in 0..1000 {
        let event = tiny_event(&mut Rng::with_seed(seed));
        let (mut seating, late) = (vec![None; event.people.len()], (0..event.people.len()).collect::<Vec<_>>());
        for (person, together) in seat_latecomers(&event, &seating, &late).into_iter().enumerate() {
            let alone = seat_latecomers(&event, &seating, &[person]).remove(0).ok();
            seating[person] = together.ok();
            // Of several sets of spare seats, they may go by different ones.
            let is_as_good = !event.spare().is_empty() && alone.is_some() == seating[person].is_some();
            assert!(alone == seating[person] || is_as_good, "seed {seed}");
        }
    }
}

#[test]
fn the_room_for_latecomers_is_the_most_that_the_checker_accepts() {
    let mut partly = 0;
    for seed in 0..3000 {
        let event = tiny_event(&mut Rng::with_seed(seed));
        let wanted: usize = event.spare().iter().map(|spare| spare.people).sum();
        if wanted > 0 {
            let seating = solve(&event, None, &Options::default()).seating;
            let each = event.spare().iter().zip(worths(&event)).flat_map(|(spare, worth)| vec![worth; spare.people]);
            let most = most_latecomers(&with_latecomers(&event), &seating, &each.collect::<Vec<_>>());
            assert_eq!(-spare_measure(&event, &seating), most, "seed {seed}");
            partly += usize::from((1..wanted).contains(&room_for_latecomers(&event, &seating).iter().sum()));
        }
    }
    assert!(partly > 100, "{partly}");
}

#[test]
fn interchangeable_people_can_swap_in_any_seating_unnoticed() {
    let mut pairs = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let event = tiny_event(&mut rng);
        let model = compile(&event, None, &Variant::default());
        let verdict =
            |seating: &Seating| (check(&event, &Plan::of(&event, seating.clone())).len(), naive_score(&event, seating));
        let all_pairs = model.people.ids().flat_map(|a| model.people.ids().map(move |b| (a, b)));
        for (a, b) in all_pairs.filter(|&(a, b)| a < b && model.interchangeable(a, b)) {
            let mut places = places(&event);
            places.retain(|place| event.rooms[place.room].is_usable(place.seat));
            rng.shuffle(&mut places);
            let mut seating: Seating = places.into_iter().map(Some).take(event.people.len()).collect();
            let before = verdict(&seating);
            seating.swap(a.index(), b.index());
            assert_eq!(verdict(&seating), before, "seed {seed}");
            pairs += 1;
        }
    }
    assert!(pairs > 300, "{pairs}");
}

#[test]
fn no_plan_beats_the_least_that_an_aim_is_said_to_allow() {
    let mut tight = BTreeMap::new();
    for seed in 0..super::random::cases(1500) {
        let event = tiny_event(&mut Rng::with_seed(seed));
        let model = compile(&event, None, &Variant::default());
        let plans = if model.has_further_aims() { valid_plans(&event) } else { Vec::new() };
        let boards: Vec<Board> = plans.iter().map(|plan| Board::of(&model, plan)).collect();
        for aim in Aim::ALL {
            let Some(best) = boards.iter().map(|board| criterion(aim).measure(board)).min() else { continue };
            let least = boards.iter().take(20).map(|board| criterion(aim).least(&event, board)).fold(0, i64::max);
            assert!(least <= best, "seed {seed}: {aim:?}");
            *tight.entry(aim).or_insert(0) += usize::from(least > 0 && least == best);
        }
    }
    let bounded = [Aim::Unchecked, Aim::Spare, Aim::SameRoom, Aim::SameTable, Aim::Far, Aim::FewestRooms];
    assert!(bounded.iter().all(|aim| tight[aim] > 0), "{tight:?}");
}
