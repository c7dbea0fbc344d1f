//! A room of tables that is too large for names on its chairs: the floor with chair numbers, and then a sheet of names.

use maud::{Markup, html};

use super::map_sheets::{KEY_LINE, MapSheets};
use super::pack::Pack;
use super::sheets::{Style, Table};
use crate::draw::{Paint, Scene};
use crate::event::Place;
use crate::room::Room;
use crate::text::count;

/// A seat's label without its table's name.
fn chair_number(room: &Room, seat: usize) -> &str {
    let label = room.seats()[seat].label();
    let rest = room
        .named_table(seat)
        .and_then(|table| label.strip_prefix(table))
        .map(|rest| rest.trim_start_matches(['-', ' ', '.']));
    rest.filter(|rest| !rest.is_empty()).unwrap_or(label)
}

pub(super) fn with_chair_numbers(mut scene: Scene, room: &Room) -> Scene {
    scene.spots.iter_mut().enumerate().for_each(|(seat, spot)| chair_number(room, seat).clone_into(&mut spot.label));
    scene
}

/// None if it is no such room, or even this map takes several sheets.
pub(super) fn sheets(pack: &Pack, room: usize) -> Option<Markup> {
    let venue = Some(&pack.event.rooms[room]).filter(|venue| venue.room.is_of_tables())?;
    let mut scene = with_chair_numbers(Scene::of_room(&venue.name, &venue.room), &venue.room);
    venue.blocked.iter().for_each(|&seat| scene.spots[seat].paint = Paint::Unusable);
    pack.by_room[room].iter().for_each(|(_, place)| scene.spots[place.seat].paint = Paint::Shade(0.0));
    let guest = |&(index, Place { seat, .. }): &(usize, Place)| {
        let (person, mark) = (&pack.event.people[index], if pack.arranged(index).is_empty() { "" } else { "\u{a0}†" });
        format!("{}\u{a0}{}{mark}", chair_number(&venue.room, seat), person.name_or_id())
    };
    let row = |(name, people): (String, Vec<_>)| {
        vec![Style::Bold.cell(name), Style::Small.cell(people.iter().map(guest).collect::<Vec<_>>().join(" · "))]
    };
    let names = Table::new(
        &[("Table", 26.0), ("Chairs. † see the lists by table", 160.0)],
        pack.tables_in(room).into_iter().map(row),
    );
    let detail = count(pack.by_room[room].len(), "person");
    let key = (html! { div.key { p { "The names are on the next sheet." } } }, KEY_LINE);
    let map = MapSheets { scene: &scene, detail, largest: 0.45, matters: |_| true, key };
    map.is_one_sheet()
        .then(|| html! { (map.render(&pack.stamp)) (pack.stamp.sheets(&venue.name, "Who is where", &[names])) })
}
