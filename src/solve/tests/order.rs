//! `order` on top of any other rules, against brute force.

use fastrand::Rng;

use super::aims::naive_score;
use super::random::{cases, mid_sized_event, places, tiny_event};
use super::tiny::valid_plans;
use super::{breaks_only, moves};
use crate::event::{Aim, Broken, Event, Fill, Grouping, Order, Path, Placeholders, Rule, Seating, Side, Way};
use crate::solve::{Options, Verdict, solve};

/// By a new column of numbers, some of which are equal or missing. The aims that an order refuses are dropped.
fn with_order(rng: &mut Rng, mut event: Event) -> Event {
    let most = 3 * event.people.len();
    event.columns.push("number".to_owned());
    for person in &mut event.people {
        let number = if rng.u8(..15) == 0 { String::new() } else { format!("N{}", rng.usize(..most)) };
        person.fields = person.fields.iter().cloned().chain([number.into()]).collect();
    }
    let way = rng.choice([Way::Columns, Way::Rows, Way::SnakeColumns, Way::SnakeRows]).unwrap();
    let path = Path { way, start: rng.choice([Side::Left, Side::Right]).unwrap() };
    let schools = Grouping::new(1, event.people.iter().map(|person| &person.fields[1]), Placeholders::Alone);
    event.rules.retain(|rule| !matches!(rule, Rule::Unlike(_) | Rule::Aim(Aim::Far, _) | Rule::Mix(..)));
    event.rules.push(Rule::Order(Order::new(&event.people, 2, rng.bool().then_some(schools), path)));
    Event { fill: Fill::Along(path), ..event }
}

/// Tries every set of people to leave out.
fn out_of_order(event: &Event, seating: &Seating) -> usize {
    let order = event.order().unwrap();
    let positions = order.path.positions(&event.rooms);
    let key = |person: usize| {
        let (own, place) = (&event.people[person], seating[person]?);
        let number: u32 = own.fields[2].strip_prefix('N').filter(|_| !Order::exempts(own))?.parse().unwrap();
        Some((own.fields[1].to_lowercase(), number, positions[place.room][place.seat]))
    };
    let keys: Vec<_> = (0..seating.len()).filter_map(key).collect();
    let is_inversion = |a: usize, b: usize| {
        (order.groups.is_none() || keys[a].0 == keys[b].0) && keys[a].1 < keys[b].1 && keys[a].2 > keys[b].2
    };
    let is_enough = |&left_out: &u32| {
        let kept = || (0..keys.len()).filter(move |&person| left_out >> person & 1 == 0);
        kept().all(|a| kept().all(|b| !is_inversion(a, b)))
    };
    (0..1 << keys.len()).filter(is_enough).map(u32::count_ones).min().unwrap() as usize
}

#[test]
fn those_out_of_order_are_the_fewest_to_leave_out() {
    let mut some = 0;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let event = tiny_event(&mut rng);
        let event = with_order(&mut rng, event);
        let mut places = places(&event);
        rng.shuffle(&mut places);
        let seating: Seating = places.into_iter().map(Some).take(event.people.len()).collect();
        let strays = event.order().unwrap().strays(&event, &seating).len();
        assert_eq!(strays, out_of_order(&event, &seating), "seed {seed}");
        some += usize::from(strays > 1);
    }
    assert!(some > 30, "{some}");
}

#[test]
fn an_order_costs_no_plan_and_no_other_aim_and_is_mostly_the_best() {
    let (mut solvable, mut at_best) = (0, 0);
    for seed in 0..cases(600) {
        let mut rng = Rng::with_seed(seed);
        let mut event = tiny_event(&mut rng);
        event.rules.retain(|rule| !matches!(rule, Rule::Spare(_)));
        let event = with_order(&mut rng, event);
        let (plans, solution) = (valid_plans(&event), solve(&event, None, &Options::default()));
        assert!(breaks_only(&event, &solution.seating, &[Broken::Unseated]), "seed {seed}");
        let cost = |plan: &Seating| (naive_score(&event, plan), out_of_order(&event, plan));
        let Some(best) = plans.iter().map(cost).min() else {
            assert_eq!(solution.verdict, Verdict::Impossible, "seed {seed}");
            continue;
        };
        assert_eq!((solution.verdict, cost(&solution.seating).0), (Verdict::Planned, best.0), "seed {seed}");
        solvable += 1;
        at_best += usize::from(cost(&solution.seating) == best);
    }
    // Where several rules pull against it, the deal can leave one or two more out of order than need be.
    assert!(solvable > 100 && at_best * 100 >= solvable * 88, "{at_best} of {solvable}");
}

#[test]
fn a_larger_event_in_order_breaks_no_rule_and_a_repair_moves_nobody_for_it() {
    for seed in 0..cases(300) / 30 {
        let mut rng = Rng::with_seed(seed);
        let (event, hidden) = mid_sized_event(&mut rng);
        let event = with_order(&mut rng, event);
        let solution = solve(&event, None, &Options::default());
        assert_ne!(solution.verdict, Verdict::Impossible, "seed {seed}");
        assert!(breaks_only(&event, &solution.seating, &[Broken::Unseated]), "seed {seed}");
        assert_eq!(moves(&hidden, &solve(&event, Some(&hidden), &Options::default()).seating), 0, "seed {seed}");
    }
}
