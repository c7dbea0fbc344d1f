//! The search against brute force, by the checker's reading of the rules.

use fastrand::Rng;
use jiff::SignedDuration;

use super::search::Proved;
use super::{Demand, Duty, Post, Rota, Time};
use crate::event::{Away, Invigilator, Moment, Span};

fn hours(start: i64, length: i64) -> Span {
    let at = |hour: i64| Moment::constant(2027, 5, 10, 0, 0, 0, 0) + SignedDuration::from_hours(hour);
    Span { start: at(start), end: at(start + length) }
}

fn random_demand(rng: &mut Rng, sittings: usize, people: usize, most_needed: usize) -> Demand {
    let (mut posts, last_hour) = (Vec::new(), 2 * sittings as i64);
    for sitting in 0..sittings {
        let (start, is_timed, has_begun) = (rng.i64(0..last_hour), rng.u8(..6) > 0, rng.u8(..4) == 0);
        for room in 0..rng.usize(1..3) {
            let time = if is_timed { Time::Hours(hours(start, rng.i64(1..5))) } else { Time::Untimed { day: None } };
            posts.push(Post { sitting, room, people: 1, needed: rng.usize(1..=most_needed), time, has_begun });
        }
    }
    let person = |index: usize| {
        let away = [Away::Sitting(rng.usize(..sittings)), Away::During(hours(rng.i64(0..last_hour), 2))];
        let away = away.into_iter().filter(|_| rng.u8(..3) == 0).collect();
        let most = (rng.u8(..3) == 0).then(|| rng.usize(..sittings));
        Invigilator { id: format!("P{index}"), most, away, ..Invigilator::default() }
    };
    let names = |count: usize| (0..count).map(|index| index.to_string()).collect();
    Demand {
        staff: (0..people).map(person).collect(),
        posts,
        sittings: names(sittings),
        days: Vec::new(),
        rooms: names(2),
    }
}

/// The aims, in their order.
fn measure(demand: &Demand, old: &Rota, new: &Rota) -> [usize; 6] {
    let is_in_same_sitting =
        |a: &Duty, b: &Duty| a.person == b.person && demand.posts[a.post].sitting == demand.posts[b.post].sitting;
    let changed = || new.duties.iter().filter(|duty| !old.duties.contains(duty));
    [
        new.unstaffed(demand),
        (0..demand.posts.len()).filter(|&post| new.at(post).is_empty()).count(),
        changed().filter(|duty| demand.posts[duty.post].has_begun).count(),
        changed().count(),
        changed().filter(|duty| !old.duties.iter().any(|own| is_in_same_sitting(own, duty))).count(),
        new.by_person(demand).iter().map(|posts| posts.len().pow(2)).sum(),
    ]
}

/// Of all rotas that keep the rules, and add some of the `rest` to the `chosen`.
fn brute_force(demand: &Demand, old: &Rota, chosen: &[Duty], rest: &[Duty]) -> [usize; 6] {
    let Some((&next, rest)) = rest.split_first() else { return measure(demand, old, &Rota::of(chosen.to_vec())) };
    let (without, more) = (brute_force(demand, old, chosen, rest), Rota::of([chosen, &[next]].concat()));
    if demand.breaches(&more).is_empty() { without.min(brute_force(demand, old, &more.duties, rest)) } else { without }
}

#[test]
fn tiny_rotas_and_repairs_are_as_good_as_brute_force() {
    let (mut rng, mut short, mut changed, mut missed) = (Rng::with_seed(34), 0, 0, 0);
    for case in 0..std::env::var("HALLPLAN_CASES").map_or(400, |cases| cases.parse().unwrap()) {
        let (sittings, people) = (rng.usize(2..5), rng.usize(1..4));
        let demand = random_demand(&mut rng, sittings, people, 2);
        let all: Vec<Duty> =
            (0..demand.posts.len()).flat_map(|post| (0..people).map(move |person| Duty { post, person })).collect();
        let old = Rota::of(all.iter().copied().filter(|_| case % 2 == 1 && rng.u8(..3) == 0).collect());
        let (rota, proved) = demand.solve(&old);
        assert_eq!((demand.breaches(&rota), proved), (Vec::new(), Proved::MostEven), "case {case}");
        assert_eq!(measure(&demand, &old, &rota), brute_force(&demand, &old, &[], &all), "case {case}");
        assert_eq!(demand.shortages(&rota).is_empty(), rota.unstaffed(&demand) == 0, "case {case}");
        assert_eq!(demand.solve(&rota).0.duties, rota.duties, "case {case}");
        let (local, proved) = demand.solve_within(&old, 0, 3000);
        let is_best = measure(&demand, &old, &local) == measure(&demand, &old, &rota);
        assert!(demand.breaches(&local).is_empty() && (is_best || proved < Proved::MostEven), "case {case}");
        missed += usize::from(!is_best);
        short += usize::from(rota.unstaffed(&demand) > 0);
        changed += usize::from(old.duties.iter().any(|duty| !rota.duties.contains(duty)));
    }
    assert!(short > 20 && changed > 20 && 20 * missed < short, "{short} {changed} {missed}");
}

#[test]
fn larger_rotas_keep_the_rules_and_a_second_run_changes_them_only_to_fill_more() {
    let mut rng = Rng::with_seed(35);
    for case in 0..30 {
        let people = rng.usize(6..25);
        let demand = random_demand(&mut rng, 12, people, 4);
        let (rota, _) = demand.solve_within(&Rota::default(), case % 2 * 100_000, 20_000);
        assert_eq!(demand.breaches(&rota), Vec::<String>::new(), "case {case}");
        let again = demand.solve_within(&rota, 100_000, 20_000).0;
        assert!(
            again.duties == rota.duties || measure(&demand, &rota, &again)[..2] < measure(&demand, &rota, &rota)[..2],
            "case {case}"
        );
    }
}

#[test]
fn the_checker_names_each_kind_of_breach() {
    let post =
        |sitting, span| Post { sitting, room: 0, people: 1, needed: 1, time: Time::Hours(span), has_begun: false };
    let person = |id: &str, most, away| Invigilator { id: id.into(), most, away, ..Invigilator::default() };
    let demand = Demand {
        staff: [person("Ada", Some(2), vec![]), person("Bo", None, vec![Away::During(hours(13, 1))])].into(),
        posts: vec![post(0, hours(9, 3)), post(1, hours(11, 2)), post(2, hours(13, 2))],
        sittings: ["One", "Two", "Three"].map(String::from).into(),
        days: Vec::new(),
        rooms: vec!["Hall".into()],
    };
    let check = |duties: &[(usize, usize)]| {
        demand.breaches(&Rota::of(duties.iter().map(|&(post, person)| Duty { post, person }).collect()))
    };
    assert_eq!(check(&[(0, 0), (1, 1), (2, 0)]), Vec::<String>::new());
    assert_eq!(
        check(&[(0, 0), (1, 0), (2, 0), (2, 1)]),
        [
            "Ada has two duties at once: One, Hall (09:00–12:00) and Two, Hall (11:00–13:00)",
            "Ada has 3 duties, but may have 2",
            "Bo is away, but has a duty in Three, Hall",
            "Three, Hall has 2 invigilators, but needs 1"
        ]
    );
}
