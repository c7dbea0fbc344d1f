//! The seating chart: each public room with names and nothing else, for the wall or a projector.

use maud::Markup;

use super::name_map::{NameMap, Named, STYLE};
use super::pack::Pack;
use super::stamp::Out;
use crate::draw::{Chairs, Paint, Scene, svg};

pub(super) fn page(pack: &Pack, out: Out) {
    pack.stamp.document("Seating chart", STYLE, out, |out| {
        pack.public_rooms().for_each(|(room, _)| out(pack.chart(room).render(&pack.stamp)));
        if pack.public_rooms().next().is_none() {
            out(pack.empty_public_page());
        }
    });
}

impl Pack<'_> {
    fn chart(&self, room: usize) -> NameMap<'_> {
        let venue = &self.event.rooms[room];
        let (mut scene, mut people) = (Scene::of_room(&venue.name, &venue.room).for_the_public(), Vec::new());
        for &(person, place) in &self.by_room[room] {
            let listed = &self.listed[person];
            scene.spots[place.seat].paint = Paint::Shade(0.0);
            people.push(Named {
                seat: place.seat,
                captions: vec![listed.with_aside(&listed.shown)],
                details: Vec::new(),
            });
        }
        let (has_labels, key) = (venue.room.is_undrawn(), (Markup::default(), 0.0));
        NameMap { room: &venue.room, scene, people, has_labels, detail: "Who sits where".to_owned(), key }
    }

    /// The rooms that have a chart, each with its index.
    pub fn charted_rooms(&self) -> impl Iterator<Item = (usize, &str)> {
        self.public_rooms().map(|(room, venue)| (room, venue.name.as_str()))
    }

    /// One room's chart as an SVG for a wide screen. If `is_turned`, it is seen from the front.
    pub fn projected(&self, room: usize, is_turned: bool) -> String {
        let scene = self.chart(room).with_names();
        svg::for_screen(&if is_turned { scene.turned_round() } else { scene }.with_chairs(Chairs::Level))
    }
}
