//! Each public room with large seat numbers and nothing else, for the entrance and for runners.

use super::labels::{with_chair_numbers, with_short_labels};
use super::map_sheets::{MapSheets, Paper};
use super::pack::Pack;
use super::stamp::Out;
use crate::draw::Scene;

pub(super) fn page(pack: &Pack, out: Out) {
    pack.stamp.document("Entrance maps", include_str!("maps.css"), out, |out| {
        for (_, venue) in pack.public_rooms() {
            let scene = Scene::of_room(&venue.name, &venue.room).for_the_public();
            let scene = match sheets(&scene).is_one_sheet() {
                true => scene,
                false if venue.room.is_of_tables() => with_chair_numbers(scene, &venue.room),
                false => with_short_labels(scene),
            };
            out(sheets(&scene).render(&pack.stamp));
        }
        if pack.public_rooms().next().is_none() {
            out(pack.empty_public_page());
        }
    });
}

fn sheets(scene: &Scene) -> MapSheets<'_> {
    MapSheets {
        scene,
        detail: "Seats".to_owned(),
        largest: 1.0,
        matters: |_| true,
        key: Default::default(),
        paper: Paper::Usual,
        is_tight: false,
    }
}
