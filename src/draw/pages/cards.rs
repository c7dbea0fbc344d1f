//! A card for each desk, ten to a sheet.

use maud::{Markup, html};

use super::Pack;
use crate::draw::svg::fitted;
use crate::event::Place;

const CARDS_A_PAGE: usize = 10;

pub(super) fn page(pack: &Pack) -> Markup {
    let rooms: Vec<_> = pack.rooms_in_use().map(|(room, venue)| (&venue.name, walking_order(pack, room))).collect();
    let body = html! {
        @for (room, cards) in &rooms {
            @for (index, sheet) in cards.chunks(CARDS_A_PAGE).enumerate() {
                section.page {
                    div.cards { @for &(person, place) in sheet { (card(pack, person, place)) } }
                    footer { span { (room) } span { "Sheet " (index + 1) " of " (cards.len().div_ceil(CARDS_A_PAGE)) } }
                }
            }
        }
        @if rooms.iter().all(|(_, cards)| cards.is_empty()) {
            section.page { (pack.stamp.banner("Desk cards", "")) p { "No cards are needed: nobody has a new seat." } }
        }
    };
    pack.stamp.document("Desk cards", include_str!("cards.css"), &body)
}

/// Along the front row, back along the next, and so on.
fn walking_order(pack: &Pack, room: usize) -> Vec<(usize, Place)> {
    let mut cards = pack.by_room[room].clone();
    cards.retain(|&(person, place)| pack.since.is_none_or(|old| old[person] != Some(place)));
    let rows = cards.chunk_by_mut(|a, b| pack.event.seat(a.1).y() == pack.event.seat(b.1).y());
    rows.skip(1).step_by(2).for_each(<[_]>::reverse);
    cards
}

fn card(pack: &Pack, person: usize, place: Place) -> Markup {
    let (listed, (room, seat)) = (&pack.listed[person], pack.event.labels(Some(place)));
    // In points: one line of the card's width, or failing that two, or four.
    let size = [(22.0, 230.0), (17.0, 400.0), (10.0, 800.0)].map(|(size, width)| fitted(&listed.shown, size, width));
    html! {
        div.card {
            div.where { b style={ "font-size:" (fitted(seat, 30.0, 120.0)) "pt" } { (seat) } span dir="auto" { (room) } }
            div.who { bdi style={ "font-size:" (size.into_iter().fold(5.0, f32::max)) "pt" } { (listed.shown) } " " small { (listed.aside) } }
            div.origin { span.event dir="auto" { (pack.event.title) } @if let Some(paper) = pack.paper(person) { b.paper { (paper) } } span.fingerprint { "Plan " (pack.stamp.fingerprint) } }
        }
    }
}
