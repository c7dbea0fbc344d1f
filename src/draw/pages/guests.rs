//! The guest list for the entrance: by name, and by table.

use super::columns::{Columns, Entry, Group, Style};
use super::labels::chair_number;
use super::pack::Pack;
use super::stamp::Out;
use crate::event::Place;

/// The numbers of columns and the type sizes, from the easiest to read.
const LAYOUTS: [(usize, f32); 6] = [(1, 18.0), (2, 16.0), (2, 13.0), (2, 11.0), (3, 11.0), (3, 9.5)];

pub(super) fn page(pack: &Pack, out: Out) {
    pack.stamp.document("Guest list", include_str!("columns.css"), out, |out| {
        if pack.public_people().is_empty() {
            return out(pack.empty_public_page());
        }
        out(pack.stamp.in_columns("Guests", "By name", &easiest(&[by_name(pack)], false)));
        for (room, venue) in pack.public_rooms().filter(|(_, venue)| !venue.room.is_undrawn()) {
            out(pack.stamp.in_columns(&venue.name, "By table", &easiest(&by_table(pack, room), true)));
        }
    });
}

/// The largest type that needs no more sheets.
fn easiest(groups: &[Group], is_key_first: bool) -> Columns {
    let set = |(across, size)| Columns::new(groups, Style { size, across, width: 186.0, is_key_first });
    let best = LAYOUTS.into_iter().map(set).min_by_key(|columns| (columns.sheet_count(), !columns.is_tidy()));
    best.unwrap_or_else(|| set(LAYOUTS[0]))
}

fn by_name(pack: &Pack) -> Group {
    let has_rooms = pack.public_rooms().nth(1).is_some();
    let whereabouts = |place: Place| {
        let venue = &pack.event.rooms[place.room];
        let own = venue.room.named_table(place.seat).unwrap_or(pack.event.seat(place).label());
        if has_rooms { format!("{} {own}", venue.name) } else { own.to_owned() }
    };
    let entry = |person: usize| Entry {
        key: pack.seating[person].map_or("Please ask".to_owned(), whereabouts),
        text: pack.listed[person].with_aside(&pack.listed[person].in_list),
    };
    Group { heading: None, entries: pack.public_people().into_iter().map(entry).collect() }
}

fn by_table(pack: &Pack, room: usize) -> Vec<Group> {
    let entry = |(person, place): (usize, Place)| Entry {
        key: chair_number(&pack.event.rooms[room].room, place.seat).to_owned(),
        text: pack.listed[person].with_aside(&pack.listed[person].shown),
    };
    let group = |(name, people): (String, Vec<_>)| Group {
        heading: Some(name),
        entries: people.into_iter().map(entry).collect(),
    };
    pack.tables_in(room).into_iter().map(group).collect()
}
