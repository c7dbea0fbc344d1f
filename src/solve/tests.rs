//! Tiny random events, over every rule, against brute force with the checker as judge.

use fastrand::Rng;

use super::*;
use crate::event::{Broken, GroupRule, Grouping, Person, Public, Reading, Rules, Venue, check, clashes};
use crate::room::tests::random_map;
use crate::room::{Pattern, Room};

fn pattern(rng: &mut Rng) -> Pattern {
    Pattern::ALL[rng.choice([0, 0, 1, 1, 2, 3]).unwrap()]
}

fn random_venue(rng: &mut Rng, name: &str, most_columns: usize) -> Venue {
    let (lines, columns) = (rng.usize(1..=3), rng.usize(2..=most_columns));
    let room = Room::from_map(&random_map(rng, lines, columns, "############LLA..*BX")).unwrap();
    Venue {
        name: name.to_owned(),
        tags: (rng.u8(..8) == 0).then(|| "quiet".to_owned()).into_iter().collect(),
        seat_tags: Vec::new(),
        blocked: (0..room.seats().len()).filter(|_| rng.u8(..15) == 0).collect(),
        spacing: (rng.u8(..4) == 0).then(|| pattern(rng)),
        max: (rng.u8(..5) == 0).then(|| rng.usize(..4)),
        private: false,
        room,
    }
}

fn random_event(rng: &mut Rng) -> Event {
    let rooms = if rng.bool() {
        vec![random_venue(rng, "A", 5)]
    } else {
        vec![random_venue(rng, "A", 3), random_venue(rng, "B", 3)]
    };
    let person = |index: usize| {
        let room = (rng.u8(..7) == 0).then(|| rng.usize(..rooms.len()));
        Person {
            id: index.to_string(),
            needs: ["left", "quiet"]
                .iter()
                .filter(|&&need| rng.u8(..if need == "left" { 12 } else { 40 }) == 0)
                .map(|&need| need.to_owned())
                .collect(),
            seat: room.filter(|_| rng.bool()).map(|room| rng.usize(..rooms[room].room.seats().len())),
            fields: (0..2).map(|_| rng.choice(["", "a", "A", "b", "c"]).unwrap().to_owned()).collect(),
            room,
            ..Person::default()
        }
    };
    let count = 1 + rooms.iter().map(|venue| venue.usable().count()).sum::<usize>() / 2;
    let people: Vec<Person> = (0..count.min(5)).map(person).collect();
    let mut rules = |odds: u8| -> Vec<GroupRule> {
        let columns: Vec<usize> = (0..2).filter(|_| rng.u8(..odds) == 0).collect();
        columns
            .into_iter()
            .map(|column| GroupRule { by: Grouping::new(&people, column), pattern: pattern(rng) })
            .collect()
    };
    let rules = Rules {
        apart: rules(4),
        rivals: rules(6),
        prefer_apart: rules(5),
        together: (rng.u8(..3) == 0).then(|| Grouping::new(&people, 0)),
        needs: (rng.u8(..30) == 0).then(|| "power".to_owned()).into_iter().collect(),
        reserve: ["left", "quiet"].iter().filter(|_| rng.u8(..6) == 0).map(|&tag| tag.to_owned()).collect(),
        fill: rng.choice([Fill::Near, Fill::Near, Fill::Near, Fill::Spread, Fill::InOrder]).unwrap(),
    };
    Event {
        title: String::new(),
        columns: vec!["x".to_owned(), "y".to_owned()],
        people,
        rooms,
        rules,
        public: Public::Name,
    }
}

fn places(event: &Event) -> Vec<Place> {
    let of_room = |(room, venue): (usize, &Venue)| (0..venue.room.seats().len()).map(move |seat| Place { room, seat });
    event.rooms.iter().enumerate().flat_map(of_room).collect()
}

fn breaks_only(event: &Event, seating: &Seating, allowed: &[Broken]) -> bool {
    check(event, &Reading::of(event, seating.clone())).iter().all(|breach| allowed.contains(&breach.rule))
}

fn valid_plans(event: &Event) -> Vec<Seating> {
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

fn moves(old: &[Option<Place>], new: &Seating) -> usize {
    old.iter().zip(new).filter(|(old, new)| old.is_some() && old != new).count()
}

#[test]
fn tiny_events_get_the_best_plan_or_a_true_proof() {
    let cases = std::env::var("HALLPLAN_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut solvable, mut counted) = (0, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let event = random_event(&mut rng);
        let plans = valid_plans(&event);
        let edited: Seating =
            event.people.iter().map(|_| rng.choice(places(&event)).filter(|_| rng.u8(..5) > 0)).collect();
        solvable += u64::from(!plans.is_empty());
        for old in [&[][..], &edited] {
            let solution = solve(&event, old, Options::default());
            let cost = |plan: &Seating| {
                (
                    moves(old, plan),
                    clashes(&event, plan),
                    if event.rules.fill == Fill::Near { event.total_walk(plan) } else { 0 },
                )
            };
            assert!(breaks_only(&event, &solution.seating, &[Broken::Unseated]), "seed {seed}");
            let Some(best) = plans.iter().map(cost).min() else {
                assert_eq!(solution.verdict, Verdict::Impossible, "seed {seed}");
                counted += u64::from(!solution.reasons[0].starts_with("Every way"));
                continue;
            };
            assert_eq!(solution.verdict, Verdict::Planned, "seed {seed}: {:?}", solution.reasons);
            assert_eq!(cost(&solution.seating), best, "seed {seed}");
            assert!(plans.iter().all(|plan| event.total_walk(plan) >= solution.lower_bound), "seed {seed}");
        }
    }
    assert!(solvable > cases / 4 && counted > cases / 4, "{solvable} {counted}");
}

#[test]
fn a_latecomer_gets_the_nearest_seat_that_the_checker_accepts() {
    for seed in 0..300 {
        let event = random_event(&mut Rng::with_seed(seed));
        let mut seating = solve(&event, &[], Options::default()).seating;
        seating[0] = None;
        if !breaks_only(&event, &seating, &[Broken::Unseated]) {
            continue;
        }
        let fits = |&place: &Place| breaks_only(&event, &[&[Some(place)], &seating[1..]].concat(), &[Broken::Unseated]);
        let nearest = places(&event)
            .into_iter()
            .filter(fits)
            .min_by_key(|&place| (event.seat(place).walk(), place.room, event.seat(place).x()));
        assert_eq!(seat_latecomer(&event, &seating, 0).ok(), nearest, "seed {seed}");
    }
}
