//! The aims of a seating, worked out naively with the checker.

use std::collections::BTreeSet;

use super::breaks_only;
use super::random::places;
use crate::event::{
    Broken, Event, Figures, Fill, Grouping, Only, PairRule, Pairs, Person, Place, Placeholders, Requests, Rule, Seating,
};

/// The clashes as a board counts them, which leaves out the wishes of people with no seat.
pub fn clashes(event: &Event, seating: &Seating) -> u64 {
    let mut figures = Figures::new(event, seating);
    figures.unmet.retain(|wish| wish.people.iter().all(|&person| seating[person].is_some()));
    (figures.clashes + figures.same_seats + figures.same_neighbours) as u64 + figures.unmet_weight()
}

/// The splits, the least distance in millionths and negated, the rooms if they count, and the walk if it does.
pub fn after_spare(event: &Event, seating: &Seating) -> (usize, i64, usize, u64) {
    let (figures, rooms) =
        (Figures::new(event, seating), seating.iter().flatten().map(|place| place.room).collect::<BTreeSet<_>>());
    (
        figures.of_groups.splits,
        figures.of_groups.closest.map_or(i64::MIN, |gaps| -(gaps * 1e6).round() as i64),
        if event.fill == Fill::FewestRooms { rooms.len() } else { 0 },
        if matches!(event.fill, Fill::Near | Fill::FewestRooms) { event.total_walk(seating) } else { 0 },
    )
}

/// The event with all its `spare` latecomers on the roster, after the others.
pub fn with_latecomers(event: &Event) -> Event {
    let mut event = event.clone();
    for spare in event.spare().to_vec() {
        let person = Person {
            requests: Requests { needs: spare.need.into_iter().collect(), ..Requests::default() }.if_any(),
            fields: vec!["".into(); 2].into(),
            ..Person::default()
        };
        event.people.extend(vec![person; spare.people]);
    }
    for rule in &mut event.rules {
        if let Rule::Together(groups)
        | Rule::Aim { groups, .. }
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

/// The most of the latecomers whom the checker accepts at once. `seating` has the people before them.
pub fn most_latecomers(event: &Event, seating: &[Option<Place>]) -> usize {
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
    let seated = places(event).into_iter().filter(fits).map(|place| 1 + most_latecomers(event, &with(Some(place))));
    seated.fold(most_latecomers(event, &with(None)), usize::max)
}
