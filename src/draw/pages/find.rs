//! Find my seat: one file for a phone, with no network use.

use maud::{Markup, PreEscaped, html};

use super::pack::Pack;
use super::public::{Listed, NOT_LISTED};
use super::stamp::{Out, Stamp};
use crate::draw::svg::{self, Frame};
use crate::draw::way::Ways;
use crate::draw::{Floor, Scene};
use crate::event::{Event, Place, Public, Venue};
use crate::text::folded;

pub(super) fn page(pack: &Pack, out: Out) {
    let event = pack.event;
    let drawn = || pack.public_rooms().filter(|(_, venue)| !venue.room.is_undrawn());
    let people = |out: Out| {
        // A picture takes much memory, so each is made again for its map.
        let mut ways = vec![None; event.people.len()];
        for (room, venue) in drawn() {
            let picture = Picture::of(venue);
            pack.by_room[room].iter().for_each(|&(person, place)| ways[person] = Some(picture.way_to(place.seat)));
        }
        for person in pack.public_people() {
            let (listed, place) = (&pack.listed[person], pack.seating[person]);
            out(html! {
                li data-name=(listed.shown) data-aside=(listed.aside) data-plain=(folded(&listed.shown)) data-namesake[listed.has_namesake]
                    data-room=[place.map(|place| place.room)] data-way=[ways[person].take()] {
                    button type="button" { (who(listed)) (whereabouts(event, place)) }
                    @for exam in event.people[person].exams_in_public() { p.exam { bdi { (exam) } } }
                }
            });
        }
    };
    let maps = |out: Out| {
        for (room, venue) in drawn() {
            let Picture { scene, frame, .. } = &Picture::of(venue);
            out(html! { template id={ "room-" (room) } {
                svg viewBox={ "0 0 " (frame.width()) " " (frame.height()) } role="img" aria-label={ "Map of " (venue.name) } { (svg::room(scene, frame)) }
            } });
        }
    };
    searchable(&pack.stamp, event.public, out, people, maps);
}

pub(super) fn who(listed: &Listed) -> Markup {
    html! { span.who { bdi { (listed.shown) } " " small { (listed.aside) } } }
}

pub(super) fn whereabouts(event: &Event, place: Option<Place>) -> Markup {
    let (room, seat) = event.labels(place);
    html! { span.where { @if place.is_some() { bdi { (room) } " " b { (seat) } } @else { "Unseated: ask the staff" } } }
}

/// The page around a list item for each person. Where scripts run, a browser takes the list for mere text, which is
/// quick however long it is.
pub(super) fn searchable(stamp: &Stamp, public: Public, out: Out, people: impl FnOnce(Out), maps: impl FnOnce(Out)) {
    let prompt = match public {
        Public::Name => "Type your name",
        Public::Id => "Type your id",
        Public::Both => "Type your name or id",
    };
    stamp.document("Find my seat", include_str!("find.css"), out, |out| {
        out(html! {
            (stamp.banner("Find my seat", ""))
            label for="search" { (prompt) }
            input #search type="search" autocomplete="off" autocapitalize="off" spellcheck="false" autofocus;
            p #status role="status" {}
            (PreEscaped("<ul id=\"people\"></ul><noscript id=\"everyone\"><ul>"))
        });
        people(out);
        out(html! { (PreEscaped("</ul></noscript>")) p.help { (NOT_LISTED) } });
        maps(out);
        out(html! { script type="module" { (PreEscaped(script())) } });
    });
}

/// The page is one file, so the modules that `find.js` imports are put in place of its `import` lines.
fn script() -> String {
    let own = include_str!("find.js").lines().filter(|line| !line.starts_with("import "));
    let imported = [include_str!("../../web/assets/names.js"), include_str!("calendar.js")];
    imported.into_iter().chain(own).collect::<Vec<_>>().join("\n")
}

struct Picture<'a> {
    scene: Scene,
    frame: Frame,
    ways: Option<Ways<'a>>,
}

impl<'a> Picture<'a> {
    fn of(venue: &'a Venue) -> Self {
        let scene = Scene::of_room(&venue.name, &venue.room).for_the_public();
        Self {
            frame: Frame::new(&scene, (38, 36)),
            scene,
            ways: venue.room.as_grid().map(|room| Ways::new(&room.grid)),
        }
    }

    /// The corners of the way. A placed room's aisles are not known, so there it is only the seat.
    fn way_to(&self, seat: usize) -> String {
        if let Floor::Placed(plan) = &self.scene.floor {
            let at = self.frame.at(plan.poses[seat].at);
            return format!("{},{}", at.x, at.y);
        }
        let corners = self.ways.iter().flat_map(|ways| ways.to(self.scene.spots[seat].y, self.scene.spots[seat].x));
        let points = corners.map(|(line, column)| self.frame.middle(line, column));
        points.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    }
}
