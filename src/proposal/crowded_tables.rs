//! Why a table that people are fixed to is too small: their parties come with them.

use std::collections::BTreeMap;

use crate::event::{Event, Grouping, Zone};
use crate::message::{Message, message};
use crate::text::count;

pub(super) fn reasons(event: &Event) -> Vec<Message> {
    let Some(Grouping { column, group_of, .. }) = event.teams() else { return Vec::new() };
    let table_of = |person: usize| event.people[person].requests().table;
    let fixed: BTreeMap<u32, Zone> =
        (0..event.people.len()).filter_map(|person| Some((group_of[person], table_of(person)?))).collect();
    let mut at_tables: BTreeMap<Zone, Vec<usize>> = BTreeMap::new();
    for (person, party) in group_of.iter().enumerate() {
        if let Some(table) = table_of(person).or(fixed.get(party).copied()) {
            at_tables.entry(table).or_default().push(person);
        }
    }
    let reason = |(Zone(first), people): (Zone, Vec<usize>)| {
        let venue = &event.rooms[first.room];
        let chairs = venue.room.tables().mates(first.seat).iter().filter(|&&seat| venue.is_usable(seat)).count();
        let brought: Vec<usize> = people.iter().copied().filter(|&person| table_of(person).is_none()).collect();
        let (table, party) = (venue.room.table_name(first.seat), &event.columns[*column]);
        (people.len() > chairs && !brought.is_empty()).then(|| {
            message!(
                "{table} has {} for {}, since those who are fixed to it bring their {party} along: {}. Give the table more chairs, or give them another {party} in your list.",
                count(chairs, "seat"),
                count(people.len(), "person"),
                event.names(&brought, 6)
            )
        })
    };
    at_tables.into_iter().filter_map(reason).collect()
}
