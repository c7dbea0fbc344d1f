//! A card for each seat, in the order in which they are laid: ten desk cards to a sheet, or place cards.

use maud::{Markup, html};

use super::pack::Pack;
use super::place_cards;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::draw::typeset::{boxed, elided, fitted, text_width};
use crate::event::{Entry, EventKind, Place, Public};
use crate::text::count;

pub(super) fn title(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Classroom => "Name cards",
        EventKind::Dinner => "Place cards",
        _ => "Desk cards",
    }
}

pub(super) fn page(pack: &Pack, out: Out) {
    let rooms: Vec<_> = pack.rooms_in_use().map(|(room, venue)| (&venue.name, walking_order(pack, room))).collect();
    let (title, is_folding) = (title(pack.event.printing.kind), pack.event.printing.kind.is_informal());
    let (card, on_a_sheet) =
        if is_folding { (place_cards::card as fn(&Pack, _, _) -> _, place_cards::ON_A_SHEET) } else { (card as _, 10) };
    // A place card has no fingerprint of its own.
    let plan = if is_folding { format!("Plan {} · ", pack.stamp.fingerprint) } else { String::new() };
    pack.stamp.document(title, include_str!("cards.css"), out, |out| {
        out(to_take_away(pack));
        for (room, cards) in &rooms {
            for (index, sheet) in cards.chunks(on_a_sheet).enumerate() {
                out(html! { section.page {
                    div.cards { @for &(person, place) in sheet { (card(pack, person, place)) } }
                    footer { span dir="auto" { (elided(room, |room| text_width(room, 8.0) < 360.0)) } span { (plan) "page " (index + 1) " of " (cards.len().div_ceil(on_a_sheet)) } }
                } });
            }
        }
        if rooms.iter().all(|(_, cards)| cards.is_empty()) {
            out(html! { section.page { (pack.stamp.banner(title, "")) p { "No new cards are needed." } } });
        }
    });
}

fn to_take_away(pack: &Pack) -> Markup {
    let withdrawn = pack.reprint.as_ref().map_or(&[][..], |reprint| &reprint.withdrawn);
    let row = |Entry { room, seat, id, name, .. }: &Entry| {
        let who = if pack.event.public == Public::Id || name.is_empty() { id } else { name };
        vec![Style::Plain.cell(&**room), Style::Bold.cell(&**seat), Style::Plain.cell(&**who), Style::Box.cell("")]
    };
    let columns = [("Room", 60.0), ("Seat", 24.0), ("Card of", 82.0), ("Taken", 20.0)];
    let table = Table::new(&columns, withdrawn.iter().map(row));
    pack.stamp.sheets("First take these away", &count(withdrawn.len(), "old card"), &[table])
}

/// Along the front row, back along the next, and so on.
fn walking_order(pack: &Pack, room: usize) -> Vec<(usize, Place)> {
    let mut cards = pack.by_room[room].clone();
    cards.retain(|&(person, _)| pack.reprint.as_ref().is_none_or(|reprint| reprint.is_new[person]));
    let rows = cards.chunk_by_mut(|a, b| pack.event.seat(a.1).y() == pack.event.seat(b.1).y());
    rows.skip(1).step_by(2).for_each(<[_]>::reverse);
    cards
}

fn card(pack: &Pack, person: usize, place: Place) -> Markup {
    /// In points, as are the sizes and heights below.
    const WIDTH: f32 = 230.0;
    let (listed, (room, seat)) = (&pack.listed[person], pack.event.labels(Some(place)));
    let seat_size = fitted(seat, 30.0, 100.0).max(8.0);
    let (room_size, room) = boxed(room, (6.5, 11.0), (WIDTH - 1.15 * text_width(seat, seat_size) - 12.0, 34.0));
    let shown = pack.shown(person).collect::<Vec<_>>().join(" · ");
    let (shown_size, shown) = boxed(&shown, (7.0, 11.0), (WIDTH, 18.0));
    let (aside_size, aside) = boxed(&listed.aside, (6.5, 11.0), (WIDTH, 16.0));
    let others = [&shown, &aside].iter().filter(|text| !text.is_empty()).count() as f32;
    let (name_size, name) = boxed(&listed.shown, (7.0, 22.0), (0.92 * WIDTH, 60.0 - 17.0 * others));
    let size = |points: f32| format!("font-size:{points}pt");
    html! {
        div.card {
            div.where { b style=(size(seat_size)) { (seat) } span dir="auto" style=(size(room_size)) { (room) } }
            div.who {
                p.name style=(size(name_size)) { bdi { (name) } }
                @if !aside.is_empty() { p style=(size(aside_size)) { (aside) } }
                @if !shown.is_empty() { p style=(size(shown_size)) { bdi { (shown) } } }
            }
            div.origin { span.event dir="auto" { (pack.event.title) } @if let Some(paper) = pack.paper(person) { b.paper { (paper) } } span.fingerprint { "Plan " (pack.stamp.fingerprint) } }
        }
    }
}
