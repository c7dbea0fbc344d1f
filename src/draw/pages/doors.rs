//! Door lists in large type: first which room to go to, then each room's own list.

use maud::{Markup, html};

use super::pack::Pack;
use super::public::{Listed, NOT_LISTED};
use super::stamp::Out;
use crate::draw::typeset::{LEADING, POINTS_A_MILLIMETRE, boxed, fitted, text_width};
use crate::event::Public;

/// Sizes in points, as `doors.css` has them.
const TYPE: f32 = 20.0;
const ROW_HEIGHT: f32 = 25.0;
/// Of the name and the room together.
const WIDTH: f32 = 424.0;
const ROWS_A_PAGE: usize = 22;

pub(super) fn page(pack: &Pack, out: Out) {
    let people = pack.public_people();
    let mut by_room = vec![Vec::new(); pack.event.rooms.len()];
    for (person, place) in people.iter().filter_map(|&person| Some((person, pack.seating[person]?))) {
        by_room[place.room].push(person);
    }
    pack.stamp.document("Door lists", include_str!("doors.css"), out, |out| {
        // Under an order, the notice of ranges says which room.
        let needs_rooms =
            by_room.iter().filter(|people| !people.is_empty()).count() != 1 && pack.event.order().is_none();
        if needs_rooms || !pack.unseated.is_empty() {
            sheets(pack, "Which room?", &people, true, out);
        }
        pack.public_rooms().for_each(|(room, venue)| sheets(pack, &venue.name, &by_room[room], false, out));
        if people.is_empty() {
            out(pack.empty_public_page());
        }
    });
}

/// The type size at which a text fits its column in the fewest rows, those rows, and the text.
fn set(text: &str, width: f32) -> (f32, usize, String) {
    const SMALLEST: f32 = 9.0;
    const MOST_ROWS: usize = 4;
    let in_rows = |rows: usize| {
        let (size, kept) = boxed(text, (SMALLEST, TYPE), (width, rows as f32 * ROW_HEIGHT));
        (size, rows, kept)
    };
    (1..MOST_ROWS).map(in_rows).find(|(_, _, kept)| kept == text).unwrap_or_else(|| in_rows(MOST_ROWS))
}

/// Somebody's cell, and the rows that it takes. A long id, such as an e-mail address, gets a line of its own.
fn who(listed: &Listed, width: f32) -> (usize, Markup) {
    const ASIDE: f32 = 8.0;
    let cell = |size: f32, name: &str, aside: Markup| html! { td style={ "font-size:" (size) "pt" } { bdi { (name) } (aside) } };
    let in_line = fitted(&format!("{} {}", listed.in_list, listed.aside), TYPE, width);
    if listed.aside.is_empty() {
        let (size, rows, name) = set(&listed.in_list, width);
        return (rows, cell(size, &name, Markup::default()));
    }
    if in_line >= 13.0 {
        return (1, cell(in_line, &listed.in_list, html! { small { (listed.aside) } }));
    }
    let (aside_size, aside) = boxed(&listed.aside, (6.5, ASIDE), (width, LEADING * ASIDE));
    let aside = html! { p style={ "font-size:" (aside_size) "pt" } { (aside) } };
    let size = fitted(&listed.in_list, 13.0, width);
    if size >= 10.0 {
        return (1, cell(size, &listed.in_list, aside));
    }
    let (size, name) = boxed(&listed.in_list, (8.0, 13.0), (width, 2.0 * ROW_HEIGHT - LEADING * ASIDE));
    (2, cell(size, &name, aside))
}

fn sheets(pack: &Pack, title: &str, people: &[usize], with_room: bool, out: Out) {
    let longest = pack.public_rooms().map(|(_, venue)| text_width(&venue.name, 10.0) / 1.8);
    let room_width = if with_room { longest.fold(150.0, f32::max).min(230.0) } else { 0.0 };
    let rooms: Vec<_> = if with_room {
        pack.event.rooms.iter().map(|venue| set(&venue.name, room_width)).collect()
    } else {
        Vec::new()
    };
    let no_room = set(if with_room { "Unseated: ask the staff" } else { "" }, room_width);
    let place_of = |person: usize| pack.seating[person].and_then(|place| rooms.get(place.room)).unwrap_or(&no_room);
    let name_of = |person: usize| who(&pack.listed[person], WIDTH - room_width);
    let (mut pages, mut used): (Vec<Vec<usize>>, usize) = (Vec::new(), ROWS_A_PAGE);
    for &person in people {
        let rows = name_of(person).0.max(place_of(person).1);
        used += rows;
        if let Some(page) = pages.last_mut().filter(|_| used <= ROWS_A_PAGE) {
            page.push(person);
        } else {
            pages.push(vec![person]);
            used = rows;
        }
    }
    let name = |person: Option<&usize>| person.map(|&person| pack.listed[person].in_list.as_str());
    for (index, page) in pages.iter().enumerate() {
        let before = name(index.checked_sub(1).and_then(|before| pages[before].last()));
        let after = name(pages.get(index + 1).and_then(|next| next.first()));
        // Beside a notice of ranges, a sheet's first and last ids would pass for the room's range.
        let guide = if pack.event.order().is_some() && pack.event.public == Public::Id {
            String::new()
        } else {
            range(guide_word(name(page.first()), before), guide_word(name(page.last()), after))
        };
        out(html! {
            section.page {
                (pack.stamp.banner(title, &guide))
                table {
                    thead { tr { th { "Who" } @if with_room { th style={ "width:" ((room_width / POINTS_A_MILLIMETRE + 4.0).ceil()) "mm" } { "Room" } } th.seat { "Seat" } } }
                    tbody { @for &person in page {
                        @let seat = pack.event.labels(pack.seating[person]).1;
                        tr {
                            (name_of(person).1)
                            @if with_room { td.room style={ "font-size:" (place_of(person).0) "pt" } { bdi { (place_of(person).2) } } }
                            td.seat style={ "font-size:" (fitted(seat, TYPE, 58.0).max(7.0)) "pt" } { (seat) }
                        }
                    } }
                }
                footer {
                    (NOT_LISTED)
                    @if page.iter().any(|&person| pack.listed[person].aside.starts_with('…')) { span { "After … is part of the id." } }
                    span { "page " (index + 1) " of " (pages.len()) }
                }
            }
        });
    }
}

/// Nothing, if it would crowd out the room's name.
fn range(first: &str, last: &str) -> String {
    Some(format!("{first}\u{200e} – {last}")).filter(|range| text_width(range, 12.0) < 330.0).unwrap_or_default()
}

/// As much of a name's start as tells it from the one on the next sheet. The start of a number is another number.
fn guide_word<'a>(name: Option<&'a str>, beyond: Option<&str>) -> &'a str {
    let name = name.unwrap_or_default();
    let shared = name.chars().zip(beyond.unwrap_or_default().chars()).take_while(|(a, b)| a == b).count();
    let end = name.char_indices().nth((shared + 1).max(3)).filter(|_| !name.contains(char::is_numeric));
    end.map_or(name, |(end, _)| name[..end].trim_end_matches([',', ' ']))
}
