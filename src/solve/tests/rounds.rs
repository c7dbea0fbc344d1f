//! `rounds` on top of any other rules, against brute force and a recount.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::aims::naive_score;
use super::breaks_only;
use super::random::{cases, mid_sized_event, tiny_event};
use super::tiny::valid_plans;
use crate::event::{Aim, Event, Meet, Place, Repeats, Rule, Seating};
use crate::room::{Near, Pattern};
use crate::solve::rounds::{Round, vary_rounds};
use crate::solve::tuning::rounds::REPEAT_WEIGHT;
use crate::solve::{Options, Verdict, solve};

fn with_rounds(rng: &mut Rng, mut event: Event) -> Event {
    let within = rng.choice([None, Some(Near::Table), Some(Pattern::Beside.into())]).unwrap();
    event.rules.retain(|rule| !matches!(rule, Rule::Unlike(_) | Rule::Spare(_)));
    event.rules.push(Rule::Rounds(Meet(within)));
    event
}

/// The meetings of each pair after their first.
fn repeats(event: &Event, seatings: &[&Seating]) -> BTreeMap<[usize; 2], i64> {
    let have_met = |seating: &Seating, [a, b]: [usize; 2]| {
        let [here, there]: [Place; 2] = [a, b].map(|person| seating[person].unwrap());
        let room = &event.rooms[here.room].room;
        here.room == there.room
            && room.near(here.seat, event.meet().unwrap().within(room)).any(|seat| seat == there.seat)
    };
    let pairs = (0..event.people.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.map(|pair| (pair, seatings.iter().filter(|seating| have_met(seating, pair)).skip(1).count() as i64)).collect()
}

fn squares(event: &Event, seatings: &[&Seating]) -> i64 {
    let mut repeats = repeats(event, seatings);
    for [a, b] in event.bound_pairs() {
        repeats.remove(&[a.min(b), a.max(b)]);
    }
    repeats.values().map(|times| times * times).sum()
}

/// Varies rounds that start alike, checks all that must hold of them, and returns their squares.
fn varied(event: &Event, first: &Seating, count: usize, seed: u64) -> i64 {
    let round = |_| Round { event, seating: first.clone(), stays: vec![false; first.len()], is_repair: false };
    let mut rounds: Vec<Round> = (0..count).map(round).collect();
    let found = vary_rounds(&mut rounds, event.meet().unwrap(), 200, &Options::default());
    let seatings: Vec<&Seating> = rounds.iter().map(|round| &round.seating).collect();
    let sum = squares(event, &seatings);
    assert_eq!(found, i64::from(REPEAT_WEIGHT) * sum, "seed {seed}");
    let audited: Vec<_> = seatings.iter().map(|seating| (event, &seating[..])).collect();
    assert_eq!(
        Repeats::of(&audited).unwrap().total() as i64,
        repeats(event, &seatings).values().sum::<i64>(),
        "seed {seed}"
    );
    for seating in seatings {
        assert!(breaks_only(event, seating, &[]), "seed {seed}");
        let [before, after] = [first, seating].map(|seating| naive_score(event, seating).before(Aim::Fill));
        assert!(after <= before, "seed {seed}: {after:?} {before:?}");
        let is_host = |&person: &usize| event.pinned_table(&event.people[person]).is_some();
        assert!((0..first.len()).filter(is_host).all(|host| seating[host] == first[host]), "seed {seed}");
    }
    sum
}

#[test]
fn two_tiny_rounds_are_nearly_always_the_best_on_their_seats() {
    let (mut solvable, mut at_best) = (0, 0);
    for seed in 0..cases(600) {
        let mut rng = Rng::with_seed(seed);
        let event = tiny_event(&mut rng);
        let event = with_rounds(&mut rng, event);
        let solution = solve(&event, None, &Options::default());
        if solution.verdict == Verdict::Planned {
            let (first, mut plans) = (solution.seating, valid_plans(&event));
            plans.retain(|plan| {
                plan.iter().all(|place| first.contains(place))
                    && naive_score(&event, plan) <= naive_score(&event, &first)
            });
            let best = plans.iter().map(|plan| squares(&event, &[&first, plan])).min().unwrap();
            solvable += 1;
            at_best += usize::from(varied(&event, &first, 2, seed) <= best);
        }
    }
    assert!(solvable > 100 && at_best * 100 >= solvable * 97, "{at_best} of {solvable}");
}

#[test]
fn larger_rounds_keep_every_rule_and_aim_and_have_fewer_repeats() {
    let (mut before, mut after) = (0, 0);
    for seed in 0..cases(300) / 15 {
        let mut rng = Rng::with_seed(seed);
        let (event, hidden) = mid_sized_event(&mut rng);
        let event = with_rounds(&mut rng, event);
        before += squares(&event, &[&hidden; 3]);
        after += varied(&event, &hidden, 3, seed);
    }
    assert!(after * 2 < before, "{after} {before}");
}
