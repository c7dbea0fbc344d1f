//! Tiny weeks against brute force, with a naive twin of the check for overlaps.

use std::sync::Arc;

use fastrand::Rng;
use jiff::SignedDuration;
use jiff::civil::date;

use super::group::Group;
use super::member::Member;
use super::occupancy::Surroundings;
use super::remainder::Remainder;
use super::request::Request;
use crate::event::{
    Broken, Event, Moment, Occupant, Person, Place, Plan, Rule, Seating, Slot, Span, Stay, Venue, check, overlaps,
};
use crate::room::{Pattern, Room};
use crate::solve::tests::random::{cases, places, tiny_event};
use crate::solve::{Options, Verdict, seat_latecomers, solve};

const HOURS: i64 = 6;

fn hour(hour: i64) -> Moment {
    Moment::from(date(2027, 5, 17)) + SignedDuration::from_hours(hour)
}

/// The people for whom `is_in` holds, from a start, each for so many hours.
fn sitting(whole: &Event, is_in: impl Fn(usize) -> bool, start: i64, mut length: impl FnMut() -> i64) -> Event {
    let mut event = Remainder::without(whole, |person| !is_in(person)).map_or(whole.clone(), |rest| rest.event);
    let span = |length: i64| Span { start: hour(start), end: hour(start + length) };
    for person in &mut event.people {
        person.stay = Some(Arc::new(Stay { hold: Some(span(length())), ..Stay::default() }));
    }
    Event {
        slot: Some(Slot { sitting: format!("at {start}"), day: String::new(), hold: span(1), is_dated: false }),
        ..event
    }
}

/// Up to seven people in up to three sittings, in rooms that few of them fit in.
fn tiny_week(rng: &mut Rng) -> Vec<Event> {
    let mut whole = tiny_event(rng);
    let closures: Vec<Option<i64>> =
        whole.rooms.iter().map(|_| Some(rng.i64(0..HOURS * 5)).filter(|&from| from < HOURS)).collect();
    if rng.bool() {
        whole.rules.push(if rng.bool() {
            Rule::Limit { room: 0, most: rng.usize(1..4) }
        } else {
            Rule::Spacing { room: 0, within: Pattern::Cross.into() }
        });
    }
    // A room has one spacing and one limit.
    let mut seen = std::collections::BTreeSet::new();
    whole.rules.retain(|rule| {
        let kind = match *rule {
            Rule::Spacing { room, .. } => (room, true),
            Rule::Limit { room, .. } => (room, false),
            _ => return true,
        };
        seen.insert(kind)
    });
    let mut starts: Vec<i64> = (0..rng.usize(2..=3)).map(|_| rng.i64(0..3)).collect();
    starts.sort_unstable();
    let most = 7 / starts.len();
    let one = |start: i64| {
        let first = rng.usize(..whole.people.len());
        let mut event = sitting(&whole, |person| (first..first + most).contains(&person), start, || rng.i64(1..=3));
        for (venue, from) in event.rooms.iter_mut().zip(&closures) {
            venue.closures.extend(from.map(|from| Span { start: hour(from), end: hour(from + 1) }));
            venue.is_closed = *from == Some(start);
        }
        event
    };
    starts.into_iter().map(one).collect()
}

/// Hour by hour, whether people of two sittings share a seat, sit too close or overfill a room.
fn collide(week: &[Event], seatings: &[Seating]) -> bool {
    (0..HOURS).any(|now| {
        let mut there: Vec<(usize, Place)> = Vec::new();
        for (sitting, (event, seating)) in week.iter().zip(seatings).enumerate() {
            let holds =
                event.people.iter().zip(seating).filter(|(person, _)| person.hold().unwrap().contains(hour(now)));
            there.extend(holds.filter_map(|(_, place)| Some((sitting, (*place)?))));
        }
        let mut pairs = there.iter().flat_map(|a| there.iter().map(move |b| (a, b)));
        pairs.any(|(&(one, a), &(other, b))| {
            let breaks = |rule: &Rule| match *rule {
                Rule::Spacing { room, within } => {
                    room == a.room && week[0].rooms[room].room.near(a.seat, within).any(|seat| seat == b.seat)
                }
                Rule::Limit { room, most } => {
                    room == a.room && there.iter().filter(|own| own.1.room == room).count() > most
                }
                _ => false,
            };
            one != other && a.room == b.room && (a == b || week[0].rules.iter().any(breaks))
        })
    })
}

fn others(week: &[Event], seatings: &[Seating], but: usize) -> Vec<Occupant> {
    (0..week.len()).filter(|&own| own != but).flat_map(|own| week[own].occupants(&seatings[own], &[])).collect()
}

fn breaks_own_rules(event: &Event, seating: &Seating) -> bool {
    check(event, &Plan::of(event, seating.clone())).iter().any(|breach| breach.rule != Broken::Unseated)
}

fn has_plan(week: &[Event], seatings: &mut [Seating]) -> bool {
    let waiting = (0..week.len()).find_map(|own| Some((own, seatings[own].iter().position(Option::is_none)?)));
    let Some((sitting, person)) = waiting else { return true };
    let is_found = places(&week[sitting]).into_iter().any(|place| {
        seatings[sitting][person] = None;
        let is_free = !seatings[sitting].contains(&Some(place)) && week[sitting].suits(person, place);
        seatings[sitting][person] = Some(place);
        let is_last = person + 1 == seatings[sitting].len();
        is_free
            && !collide(week, seatings)
            && !(is_last && breaks_own_rules(&week[sitting], &seatings[sitting]))
            && has_plan(week, seatings)
    });
    seatings[sitting][person] = None;
    is_found
}

fn nobody(week: &[Event]) -> Vec<Seating> {
    week.iter().map(|event| vec![None; event.people.len()]).collect()
}

fn seat(week: &[Event], old: Option<&[Plan]>) -> (Vec<Verdict>, Vec<Seating>) {
    let member = |(index, event)| Member {
        name: None,
        event,
        request: Request { before: old.map(|old| &old[index]), ..Request::default() },
        is_wanted: true,
    };
    let members: Vec<Member> = week.iter().enumerate().map(member).collect();
    Group(&members).seat().into_iter().flatten().map(|own| (own.solution.verdict, own.solution.seating)).unzip()
}

#[test]
fn the_check_misses_no_overlap_and_makes_up_none() {
    let (mut rng, mut found) = (Rng::with_seed(28), 0);
    for case in 0..3000 {
        let week = tiny_week(&mut rng);
        let all = places(&week[0]);
        let seatings: Vec<Seating> =
            week.iter().map(|event| event.people.iter().map(|_| rng.choice(&all).copied()).collect()).collect();
        let is_told =
            (0..week.len()).any(|own| !overlaps(&week[own], &seatings[own], &others(&week, &seatings, own)).is_empty());
        assert_eq!(is_told, collide(&week, &seatings), "case {case}");
        found += usize::from(is_told);
    }
    assert!((500..2500).contains(&found), "{found}");
}

#[test]
fn a_week_is_impossible_only_if_brute_force_finds_no_plan() {
    let (mut rng, [mut planned, mut proofs, mut missed]) = (Rng::with_seed(28), [0; 3]);
    for case in 0..cases(700) {
        let week = tiny_week(&mut rng);
        let alone: Vec<Plan> =
            week.iter().map(|event| Plan::of(event, solve(event, None, &Options::default()).seating)).collect();
        let (verdicts, seatings) = seat(&week, (case % 2 == 1).then_some(&alone));
        assert!(!collide(&week, &seatings), "case {case}");
        assert!(!week.iter().zip(&seatings).any(|(event, seating)| breaks_own_rules(event, seating)), "case {case}");
        if verdicts.iter().all(|&verdict| verdict == Verdict::Planned) {
            assert!(seatings.iter().flatten().all(Option::is_some), "case {case}");
            planned += 1;
        } else if verdicts.contains(&Verdict::Impossible) {
            assert!(!has_plan(&week, &mut nobody(&week)), "case {case}");
            proofs += usize::from(alone.iter().all(|plan| !plan.seating.contains(&None)));
        } else {
            missed += usize::from(has_plan(&week, &mut nobody(&week)));
        }
    }
    assert!(proofs > 20 && missed * 50 < planned, "{planned} planned, {proofs} proofs, {missed} missed");
}

#[test]
fn a_latecomer_gets_a_seat_if_and_only_if_one_is_free_for_their_stay() {
    let (mut rng, mut refused) = (Rng::with_seed(28), 0);
    for case in 0..cases(700) {
        let (mut week, own) = (tiny_week(&mut rng), rng.usize(..2));
        for event in &mut week {
            event.rules.retain(|rule| !matches!(rule, Rule::Together(_) | Rule::Named(_)));
        }
        let (_, mut seatings) = seat(&week, None);
        let person = seatings[own].iter().position(Option::is_none).unwrap_or(0);
        seatings[own][person] = None;
        let others = others(&week, &seatings, own);
        let narrowed = Surroundings::of(&others).narrow_for(&week[own], &[person], &seatings[own], None);
        let given = seat_latecomers(&narrowed, &seatings[own], &[person]).remove(0).ok();
        let mut is_good = |place: Place| {
            seatings[own][person] = Some(place);
            !collide(&week, &seatings) && !breaks_own_rules(&week[own], &seatings[own])
        };
        match given {
            Some(place) => assert!(is_good(place), "case {case}"),
            None => assert!(!places(&week[own]).into_iter().any(is_good), "case {case}"),
        }
        refused += usize::from(given.is_none());
    }
    assert!(refused > 50, "{refused}");
}

/// Rooms of one row, and sittings that are all there at once.
fn plain_week(rooms: &[usize], people: &[usize]) -> Vec<Event> {
    let some = tiny_event(&mut Rng::with_seed(0));
    let venue = |&seats: &usize| {
        let room = Room::from_map(&format!("@\n.{}\n", "#".repeat(seats))).unwrap().into();
        Venue { room, blocked: Vec::new(), ..some.rooms[0].clone() }
    };
    let one = |(start, &people): (usize, &usize)| {
        let whole = Event {
            people: vec![Person::default(); people],
            rooms: rooms.iter().map(venue).collect(),
            rules: Vec::new(),
            ..some.clone()
        };
        sitting(&whole, |_| true, start as i64, || 3)
    };
    people.iter().enumerate().map(one).collect()
}

#[test]
fn sittings_get_rooms_of_their_own_where_the_rooms_can_be_shared_out() {
    let mut rng = Rng::with_seed(28);
    for case in 0..60 {
        let rooms: Vec<usize> = (0..rng.usize(3..=7)).map(|_| rng.usize(2..30)).collect();
        let mut people = vec![0; rng.usize(2..=3)];
        for (room, seats) in rooms.iter().enumerate() {
            let sitting = if room < people.len() { room } else { rng.usize(..people.len()) };
            people[sitting] += seats - rng.usize(..2);
        }
        let (verdicts, seatings) = seat(&plain_week(&rooms, &people), None);
        assert!(verdicts.iter().all(|&verdict| verdict == Verdict::Planned), "case {case}");
        let users =
            |room: usize| seatings.iter().filter(|own| own.iter().flatten().any(|place| place.room == room)).count();
        assert!((0..rooms.len()).all(|room| users(room) <= 1), "case {case}: {rooms:?} {people:?}");
    }
}
