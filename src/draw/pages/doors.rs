//! Door lists in large type: first which room to go to, then each room's own list.

use maud::{Markup, html};

use super::Pack;
use super::public::NOT_LISTED;
use crate::draw::svg::{fitted, text_width};

/// Sizes in points, as `doors.css` has them.
const TYPE: f32 = 20.0;
const SMALLEST: f32 = 14.0;
const ROWS_A_PAGE: usize = 22;

pub(super) fn page(pack: &Pack) -> Markup {
    let people = pack.public_people();
    let mut by_room = vec![Vec::new(); pack.event.rooms.len()];
    for (person, place) in people.iter().filter_map(|&person| Some((person, pack.seating[person]?))) {
        by_room[place.room].push(person);
    }
    let body = html! {
        @if by_room.iter().filter(|people| !people.is_empty()).count() != 1 || !pack.unseated.is_empty() {
            (sheets(pack, "Which room?", &people, true))
        }
        @for (venue, people) in pack.event.rooms.iter().zip(&by_room) { (sheets(pack, &venue.name, people, false)) }
        @if people.is_empty() { section.page { (pack.stamp.banner("Which room?", "")) footer { (NOT_LISTED) } } }
    };
    pack.stamp.document("Door lists", include_str!("doors.css"), &body)
}

/// The type size at which a text fits its column, and the rows of the page that it then takes.
fn set(text: &str, width: f32) -> (f32, usize) {
    let size = fitted(text, TYPE, width).max(SMALLEST);
    let lines = text_width(text, size) / width;
    // Breaks between words waste some of each line.
    (size, if lines <= 1.0 { 1 } else { (lines * 1.2).ceil() as usize })
}

fn sheets(pack: &Pack, title: &str, people: &[usize], with_room: bool) -> Markup {
    let room_of = |person: usize| {
        if pack.seating[person].is_some() {
            pack.event.labels(pack.seating[person]).0
        } else {
            "Unseated: ask the staff"
        }
    };
    let name_of = |person: usize| {
        set(
            &format!("{} {}", pack.listed[person].in_list, pack.listed[person].aside),
            if with_room { 270.0 } else { 420.0 },
        )
    };
    let place_of = |person: usize| if with_room { set(room_of(person), 150.0) } else { (TYPE, 1) };
    let (mut pages, mut used): (Vec<Vec<usize>>, usize) = (Vec::new(), ROWS_A_PAGE);
    for &person in people {
        let rows = name_of(person).1.max(place_of(person).1);
        used += rows;
        if let Some(page) = pages.last_mut().filter(|_| used <= ROWS_A_PAGE) {
            page.push(person);
        } else {
            pages.push(vec![person]);
            used = rows;
        }
    }
    let name = |person: Option<&usize>| person.map(|&person| pack.listed[person].in_list.as_str());
    html! {
        @for (index, page) in pages.iter().enumerate() {
            @let before = name(index.checked_sub(1).and_then(|before| pages[before].last()));
            @let after = name(pages.get(index + 1).and_then(|next| next.first()));
            section.page {
                (pack.stamp.banner(title, &format!("{} – {}", guide_word(name(page.first()), before), guide_word(name(page.last()), after))))
                table {
                    thead { tr { th { "Who" } @if with_room { th.room { "Room" } } th.seat { "Seat" } } }
                    tbody { @for &person in page {
                        @let seat = pack.event.labels(pack.seating[person]).1;
                        tr {
                            td style={ "font-size:" (name_of(person).0) "pt" } {
                                bdi { (pack.listed[person].in_list) } " " small { (pack.listed[person].aside) }
                            }
                            @if with_room { td.room style={ "font-size:" (place_of(person).0) "pt" } { bdi { (room_of(person)) } } }
                            td.seat style={ "font-size:" (fitted(seat, TYPE, 62.0)) "pt" } { (seat) }
                        }
                    } }
                }
                footer { (NOT_LISTED) span { (index + 1) " of " (pages.len()) } }
            }
        }
    }
}

/// As much of a name's start as tells it from the one on the next sheet, within reason.
fn guide_word(name: Option<&str>, beyond: Option<&str>) -> String {
    let name = name.unwrap_or_default();
    let shared = name.chars().zip(beyond.unwrap_or_default().chars()).take_while(|(a, b)| a == b).count();
    let length = if name.contains(|mark: char| mark.is_ascii_digit()) { 10 } else { (shared + 1).clamp(3, 8) };
    name.chars().take(length).collect::<String>().trim_end_matches([',', ' ']).to_owned()
}
