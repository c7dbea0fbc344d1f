//! People who are sitting in a room, though they are not on the roster.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::event::{Event, Place, Rule};

/// The seats that the room's spacing keeps empty around one.
pub fn spaced_from(event: &Event, Place { room, seat }: Place) -> impl Iterator<Item = Place> {
    let spacing = event.rules.iter().filter_map(move |rule| match rule {
        Rule::Spacing { room: own, within } if *own == room => Some(*within),
        _ => None,
    });
    spacing.flat_map(move |within| event.rooms[room].room.near(seat, within)).map(move |seat| Place { room, seat })
}

/// The event without the room that people take up who are not on its roster. No seat in `spared` is blocked.
pub fn around_leavers<'a, 'b>(
    event: &'a Event,
    leavers: &[Place],
    spared: impl IntoIterator<Item = &'b Place>,
) -> Cow<'a, Event> {
    let mut smaller = Cow::Borrowed(event);
    let spared = std::cell::LazyCell::new(|| spared.into_iter().collect::<FxHashSet<_>>());
    for &place in leavers {
        let Event { rooms, rules, .. } = smaller.to_mut();
        let taken = spaced_from(event, place).chain([place]).filter(|&near| !spared.contains(&near));
        taken.for_each(|near| rooms[near.room].block(near.seat));
        for rule in rules {
            if let Rule::Limit { room, most } = rule
                && *room == place.room
            {
                *most = most.saturating_sub(1);
            }
        }
    }
    smaller
}
