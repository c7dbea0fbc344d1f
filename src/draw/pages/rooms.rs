//! Each public room with large seat numbers and nothing else, for the entrance and for runners.

use super::map_sheets::MapSheets;
use super::pack::Pack;
use super::stamp::Out;
use super::table_map::with_chair_numbers;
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
    MapSheets { scene, detail: "Seats".to_owned(), largest: 1.0, matters: |_| true, key: Default::default() }
}

/// A row's name stands only on the first seat after each aisle: "C1 2 3".
fn with_short_labels(mut scene: Scene) -> Scene {
    let row_of = |label: &str| label.trim_end_matches(|mark: char| mark.is_ascii_digit()).to_owned();
    for run in
        scene.spots.chunk_by_mut(|a, b| a.y == b.y && a.x.abs_diff(b.x) == 1 && row_of(&a.label) == row_of(&b.label))
    {
        let row = row_of(&run[0].label).len();
        run[1..].iter_mut().filter(|spot| spot.label.len() > row).for_each(|spot| spot.label.replace_range(..row, ""));
    }
    scene
}
