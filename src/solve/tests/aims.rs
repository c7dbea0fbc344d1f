//! The aims of a seating, worked out naively with the checker.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::breaks_only;
use super::random::places;
use crate::event::{
    Aim, Broken, Event, Figures, Fill, Grouping, Level, Only, PairRule, Pairs, Person, Place, Placeholders, Requests,
    Rule, Seating, Spare, Zone,
};
use crate::room::Pattern;
use crate::solve::score::Score;
use crate::solve::tuning::fill::LATER_ROOM_IN_WALKS;

/// The clashes as a board counts them, which leaves out the wishes of people with no seat.
pub fn clashes(event: &Event, seating: &Seating) -> u64 {
    let figures = Figures::new(event, seating);
    let missed =
        figures.missed_wishes.iter().filter(|wish| wish.people.iter().all(|&person| seating[person].is_some()));
    (figures.clashes + figures.same_seats + figures.same_neighbours) as u64
        + u64::from(missed.filter_map(|wish| wish.weight).sum::<u32>())
}

/// Any of the aims that are about the groups of a column.
pub fn random_aims(rng: &mut Rng, groups: impl Fn(usize) -> Grouping) -> Vec<Rule> {
    let rule = |aim| (rng.u8(..5) == 0).then(|| Rule::Aim(aim, groups(rng.usize(..2))));
    Aim::ALL.into_iter().filter(|&aim| Figures::default().measure(aim).is_some()).filter_map(rule).collect()
}

fn zones(event: &Event, seating: &Seating, level: Level) -> Vec<Vec<(usize, Place)>> {
    let mut zones: BTreeMap<Zone, Vec<_>> = BTreeMap::new();
    for (person, place) in seating.iter().enumerate().filter_map(|(person, place)| Some((person, (*place)?))) {
        zones.entry(event.zone(place, level)).or_default().push((person, place));
    }
    zones.into_values().collect()
}

/// The figure of `mix`, as the manual defines it.
fn uneven(event: &Event, seating: &Seating) -> i64 {
    let mut sum = 0.0;
    for rule in &event.rules {
        let Rule::Mix(groups, level) = rule else { continue };
        for (zone, members) in zones(event, seating, *level)
            .iter()
            .flat_map(|zone| groups.members().into_iter().map(move |own| (zone, own)))
        {
            let count = zone.iter().filter(|(person, _)| members.contains(person)).count() as f64;
            let share = (members.len() * zone.len()) as f64 / seating.len() as f64;
            sum += (share.floor() - count).max(0.0) + (count - share.ceil()).max(0.0);
        }
    }
    sum as i64
}

/// The tables in use, then the squares of their numbers, and then the gaps between people at them.
fn unevenness_of_tables(event: &Event, seating: &Seating) -> i64 {
    let of_table = |table: Vec<(usize, Place)>| {
        let room = &event.rooms[table[0].1.room].room;
        let mut runs: Vec<Vec<usize>> = Vec::new();
        for &(_, Place { seat, .. }) in &table {
            let touches = |run: &mut Vec<usize>| room.near(seat, Pattern::Cross).any(|next| run.contains(&next));
            let joined = runs.extract_if(.., touches).flatten().chain([seat]).collect();
            runs.push(joined);
        }
        1_000_000_000 + 1000 * table.len().pow(2) + runs.len() - 1
    };
    zones(event, seating, Level::Table).into_iter().map(of_table).sum::<usize>() as i64
}

/// For the people in rooms that are shunned.
pub fn surcharge(event: &Event, seating: &Seating) -> i64 {
    let longest = places(event).into_iter().filter_map(|place| event.seat(place).walk()).max().unwrap_or(0);
    let people =
        seating.iter().flatten().filter(|place| event.fill != Fill::InOrder && event.shunned()[place.room]).count();
    LATER_ROOM_IN_WALKS * (i64::from(longest) + 1) * people as i64
}

/// Moves and spare seats are left at 0, and so is a fill that is not the walk.
pub fn naive_score(event: &Event, seating: &Seating) -> Score {
    let figures = Figures::new(event, seating);
    let rooms: BTreeSet<usize> = seating.iter().flatten().map(|place| place.room).collect();
    let measure = |aim| match aim {
        Aim::Clashes => clashes(event, seating) as i64,
        Aim::FewestRooms if event.fill == Fill::FewestRooms => rooms.len().saturating_sub(1) as i64,
        Aim::Even if matches!(event.fill, Fill::Even { .. }) => unevenness_of_tables(event, seating),
        Aim::Unchecked => figures.in_last_resorts as i64,
        Aim::Mix => uneven(event, seating),
        Aim::Fill if matches!(event.fill, Fill::Near | Fill::FewestRooms) => {
            event.total_walk(seating) as i64 + surcharge(event, seating)
        }
        _ => figures.measure(aim).unwrap_or(0),
    };
    Aim::ALL.into_iter().fold(Score::default(), |score, aim| score.with(aim, measure(aim)))
}

/// The event with all its `spare` latecomers on the roster, after the others.
pub fn with_latecomers(event: &Event) -> Event {
    let mut event = event.clone();
    for spare in event.spare().to_vec() {
        let person = Person {
            requests: Requests { needs: spare.need.into_iter().collect(), ..Requests::default() }.if_any(),
            is_late: true,
            fields: vec!["".into(); 2].into(),
            ..Person::default()
        };
        event.people.extend(vec![person; spare.people]);
    }
    for rule in &mut event.rules {
        if let Rule::Together(groups)
        | Rule::Aim(_, groups)
        | Rule::Mix(groups, _)
        | Rule::Only(Only { groups, .. })
        | Rule::Pair(PairRule { who: Pairs::Same(groups) | Pairs::Different(groups), .. }) = rule
        {
            *groups = Grouping::new(
                groups.column,
                event.people.iter().map(|person| &person.fields[groups.column]),
                Placeholders::Alone,
            );
        }
    }
    event
}

/// Of a latecomer of each kind: more with a need, and more again with fewer seats to choose from.
pub fn worths(event: &Event) -> Vec<i64> {
    let with_one_each = |spare: &Spare| {
        let mut one = event.clone();
        one.rules.retain(|rule| !matches!(rule, Rule::Spare(_)));
        one.rules.push(Rule::Spare(vec![Spare { people: 1, ..spare.clone() }]));
        let one = with_latecomers(&one);
        let suits =
            |&place: &Place| one.rooms[place.room].is_usable(place.seat) && one.suits(event.people.len(), place);
        (spare.need.is_some(), Reverse(places(&one).into_iter().filter(suits).count()))
    };
    let keys: Vec<_> = event.spare().iter().map(with_one_each).zip(0..).collect();
    keys.iter().map(|key| 10_i64.pow(keys.iter().filter(|other| *other < key).count() as u32)).collect()
}

/// The most worth of latecomers whom the checker accepts at once. `seating` has the people before them.
pub fn most_latecomers(event: &Event, seating: &[Option<Place>], worths: &[i64]) -> i64 {
    let Some(next) = event.people.get(seating.len()) else { return 0 };
    // Latecomers who are alike take their seats in order.
    let is_alike = next.id.is_empty()
        && event.people[seating.len() - 1].id.is_empty()
        && event.people[seating.len() - 1].requests().needs == next.requests().needs;
    let after = is_alike.then(|| seating[seating.len() - 1]);
    let with = |place: Option<Place>| [seating, &[place]].concat();
    let fits = |&place: &Place| {
        let mut all = with(Some(place));
        all.resize(event.people.len(), None);
        after.is_none_or(|last| last.is_some_and(|last| last < place)) && breaks_only(event, &all, &[Broken::Unseated])
    };
    let seated = places(event)
        .into_iter()
        .filter(fits)
        .map(|place| worths[0] + most_latecomers(event, &with(Some(place)), &worths[1..]));
    seated.fold(most_latecomers(event, &with(None), &worths[1..]), i64::max)
}
