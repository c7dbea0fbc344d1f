//! Find my seat: one file for a phone, with no network use.

use maud::{Markup, PreEscaped, html};

use super::Pack;
use super::public::NOT_LISTED;
use crate::draw::Scene;
use crate::draw::svg::{self, Frame};
use crate::event::Public;
use crate::text::folded;

pub(super) fn page(pack: &Pack) -> Markup {
    let event = pack.event;
    let mut frames: Vec<Option<Frame>> = event.rooms.iter().map(|_| None).collect();
    let maps = html! {
        @for (room, venue) in pack.rooms_in_use().filter(|(_, venue)| !venue.private) {
            @let scene = plain_scene(venue);
            @let frame = frames[room].insert(Frame::new(&scene, (38, 36)));
            template id={ "room-" (room) } {
                svg viewBox={ "0 0 " (frame.width()) " " (frame.height()) } role="img" aria-label={ "Map of " (venue.name) } { (svg::room(&scene, frame)) }
            }
        }
    };
    let way = |place: crate::event::Place| {
        let corners = event.rooms[place.room].room.way_to(event.seat(place));
        let points =
            corners.into_iter().filter_map(|(line, column)| Some(frames[place.room].as_ref()?.middle(line, column)));
        points.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    };
    let prompt = match event.public {
        Public::Name => "Type your name",
        Public::Id => "Type your id",
        Public::Both => "Type your name or id",
    };
    let body = html! {
        main {
            (pack.banner("Find my seat", ""))
            label for="search" { (prompt) }
            input #search type="search" autocomplete="off" autocapitalize="off" spellcheck="false" autofocus;
            p #status role="status" {}
            ul #people { @for person in pack.public_people() {
                @let (listed, place) = (&pack.listed[person], pack.seating[person]);
                @let (room, seat) = event.labels(place);
                li data-plain=(folded(&listed.shown)) data-room=[place.map(|place| place.room)] data-way=[place.map(way)] {
                    button type="button" {
                        span.who { bdi { (listed.shown) } " " small { (listed.aside) } }
                        span.where { @if place.is_some() { bdi { (room) } " " b { (seat) } } @else { "Unseated: ask the staff" } }
                    }
                }
            } }
            p.help { (NOT_LISTED) }
        }
        (maps)
        script type="module" { (PreEscaped(include_str!("find.js"))) }
    };
    pack.document("Find my seat", include_str!("find.css"), &body)
}

/// A seat's tags would hint at the needs of whoever has it.
fn plain_scene(venue: &crate::event::Venue) -> Scene {
    let mut scene = Scene::of_room(&venue.name, &venue.room);
    scene.spots.iter_mut().for_each(|spot| spot.badges.clear());
    scene
}
