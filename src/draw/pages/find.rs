//! Find my seat: one file for a phone, with no network use.

use maud::{Markup, PreEscaped, html};

use super::public::{Listed, NOT_LISTED};
use super::{Pack, Stamp};
use crate::draw::svg::{self, Frame};
use crate::draw::{Floor, Scene};
use crate::event::{Event, Place, Public, Venue};
use crate::text::folded;

pub(super) fn page(pack: &Pack) -> Markup {
    let event = pack.event;
    let mut pictures: Vec<Option<(Scene, Frame)>> = event.rooms.iter().map(|_| None).collect();
    let maps = html! {
        @for (room, venue) in pack.rooms_in_use().filter(|(_, venue)| !venue.private && !venue.room.is_undrawn()) {
            @let (scene, frame) = &*pictures[room].insert(picture(venue));
            template id={ "room-" (room) } {
                svg viewBox={ "0 0 " (frame.width()) " " (frame.height()) } role="img" aria-label={ "Map of " (venue.name) } { (svg::room(scene, frame)) }
            }
        }
    };
    let way =
        |place: Place| pictures[place.room].as_ref().map(|picture| way(&event.rooms[place.room], picture, place.seat));
    let people = html! { @for person in pack.public_people() {
        @let (listed, place) = (&pack.listed[person], pack.seating[person]);
        li data-plain=(folded(&listed.shown)) data-room=[place.map(|place| place.room)] data-way=[place.and_then(way)] {
            button type="button" { (who(listed)) (whereabouts(event, place)) }
        }
    } };
    searchable(&pack.stamp, event.public, &people, &maps)
}

pub(super) fn who(listed: &Listed) -> Markup {
    html! { span.who { bdi { (listed.shown) } " " small { (listed.aside) } } }
}

pub(super) fn whereabouts(event: &Event, place: Option<Place>) -> Markup {
    let (room, seat) = event.labels(place);
    html! { span.where { @if place.is_some() { bdi { (room) } " " b { (seat) } } @else { "Unseated: ask the staff" } } }
}

/// The page around a list item for each person.
pub(super) fn searchable(stamp: &Stamp, public: Public, people: &Markup, maps: &Markup) -> Markup {
    let prompt = match public {
        Public::Name => "Type your name",
        Public::Id => "Type your id",
        Public::Both => "Type your name or id",
    };
    let body = html! {
        main {
            (stamp.banner("Find my seat", ""))
            label for="search" { (prompt) }
            input #search type="search" autocomplete="off" autocapitalize="off" spellcheck="false" autofocus;
            p #status role="status" {}
            ul #people { (people) }
            p.help { (NOT_LISTED) }
        }
        (maps)
        script type="module" { (PreEscaped(script())) }
    };
    stamp.document("Find my seat", include_str!("find.css"), &body)
}

/// The page is one file, so the module that `find.js` imports is put in place of its `import`.
fn script() -> String {
    let own = include_str!("find.js").lines().filter(|line| !line.starts_with("import "));
    include_str!("../../web/assets/names.js").lines().chain(own).collect::<Vec<_>>().join("\n")
}

/// A seat's tags would hint at the needs of whoever has it, and are left out.
fn picture(venue: &Venue) -> (Scene, Frame) {
    let mut scene = Scene::of_room(&venue.name, &venue.room);
    scene.spots.iter_mut().for_each(|spot| spot.badges.clear());
    let frame = Frame::new(&scene, (38, 36));
    (scene, frame)
}

/// The corners of the way to a seat. A placed room's aisles are not known, so there it is only the seat.
fn way(venue: &Venue, (scene, frame): &(Scene, Frame), seat: usize) -> String {
    if let Floor::Placed(plan) = &scene.floor {
        let at = frame.at(plan.poses[seat].at);
        return format!("{},{}", at.x, at.y);
    }
    let corners = venue.room.as_grid().into_iter().flat_map(|grid| grid.way_to(&venue.room.seats()[seat]));
    let points = corners.map(|(line, column)| frame.middle(line, column));
    points.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
