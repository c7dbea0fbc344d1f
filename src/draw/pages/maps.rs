//! Each room for the staff, with names, groups and needs: on one sheet, turned to suit, or in legible parts.

use std::ops::Range;

use maud::{Markup, html};

use super::Pack;
use crate::draw::svg::{self, Frame, Window, wrapped};
use crate::draw::{Paint, Scene};
use crate::event::Grouping;
use crate::text::{count, list};

/// The space for a map in millimetres, upright and turned, as `maps.css` has it.
const AREAS: [(f32, f32); 2] = [(186.0, 214.0), (252.0, 148.0)];
/// The millimetres to a unit of the picture at which its type is 6 points, and 11.
const LEGIBLE: f32 = 0.176;
const AMPLE: f32 = 0.32;

pub(super) fn page(pack: &Pack) -> Markup {
    let body = html! {
        @for (room, _) in pack.rooms_in_use() { (sheets(pack, room)) }
        (super::index::notes(pack))
        @if !pack.unseated.is_empty() { (super::index::unseated(pack)) }
    };
    pack.stamp.document("Staff maps", include_str!("maps.css"), &body)
}

fn scene(pack: &Pack, room: usize, groupings: &[&Grouping]) -> Scene {
    let venue = &pack.event.rooms[room];
    let mut scene = Scene::of_room(&venue.name, &venue.room);
    venue.blocked.iter().for_each(|&seat| scene.spots[seat].paint = Paint::Unusable);
    for &(index, place) in &pack.by_room[room] {
        let (person, spot) = (&pack.event.people[index], &mut scene.spots[place.seat]);
        spot.captions = wrapped(if person.name.is_empty() { &person.id } else { &person.name });
        let values = groupings.iter().map(|grouping| grouping.value_of(index)).filter(|value| !value.is_empty());
        spot.details = values
            .map(str::to_owned)
            .chain(pack.paper(index))
            .chain((!person.needs.is_empty()).then(|| format!("★ {}", person.needs.join(", "))))
            .collect();
        let coloured = groupings.first().filter(|grouping| !grouping.value_of(index).is_empty());
        spot.paint = coloured.map_or(Paint::Shade(0.0), |grouping| Paint::Group(grouping.group_of[index] as usize));
    }
    scene
}

fn sheets(pack: &Pack, room: usize) -> Markup {
    let mut groupings = pack.groupings.clone();
    // Colours are told apart best where the groups are few.
    groupings.sort_by_key(|grouping| grouping.values.len());
    groupings.truncate(2);
    let scene = scene(pack, room, &groupings);
    let seat = (svg::NAME_WIDTH, Frame::seat_height(&scene));
    let whole = Frame::new(&scene, seat);
    let splits = AREAS.map(|area| (split(&scene, &whole, area), area));
    let scale = |frame: &Frame, area: (f32, f32)| {
        (area.0 / frame.width() as f32).min(area.1 / frame.height() as f32).min(AMPLE)
    };
    let merit = |(windows, area): &(Vec<Window>, _)| {
        (std::cmp::Reverse(windows.len()), (scale(&whole.part(windows[0].clone()), *area) * 1e3) as u32)
    };
    let turned = merit(&splits[1]) > merit(&splits[0]);
    let (windows, area) = &splits[usize::from(turned)];
    let (key, key_height) = svg::legend(&scene, 800);
    let columns = list(groupings.iter().map(|grouping| &pack.event.columns[grouping.column]), 2);
    html! {
        @for (index, window) in windows.iter().enumerate() {
            @let frame = whole.part(window.clone());
            @let part = if windows.len() > 1 { format!(" · part {} of {}", index + 1, windows.len()) } else { String::new() };
            section.page.turned[turned] { div.sheet {
                (pack.stamp.banner(&scene.title, &format!("{}{part}", count(pack.by_room[room].len(), "person"))))
                div.map {
                    svg viewBox={ "0 0 " (frame.width()) " " (frame.height()) } role="img" aria-label={ "Map of " (scene.title) }
                        style={ "width:" ((frame.width() as f32 * scale(&frame, *area)).floor()) "mm" } { (svg::room(&scene, &frame)) }
                }
                footer {
                    svg.key viewBox={ "0 0 800 " (key_height) } { (key) }
                    span { @if !columns.is_empty() { "In italics: " (columns) ". " } "★ needs" }
                    @if windows.len() > 1 { (locator(&whole, window)) }
                }
            } }
        }
    }
}

/// The parts with somebody in them, when the room is cut as seldom as keeps its type legible in this area.
fn split(scene: &Scene, whole: &Frame, area: (f32, f32)) -> Vec<Window> {
    let (lines, columns) = scene.size();
    if whole.width() as f32 * LEGIBLE <= area.0 && whole.height() as f32 * LEGIBLE <= area.1 {
        return vec![(0..lines, 0..columns)];
    }
    let margins = whole.margins();
    let across = runs(columns, area.0 / LEGIBLE - margins.0 as f32, |column| whole.corner(0, column).0);
    let down = runs(lines, area.1 / LEGIBLE - margins.1 as f32, |line| whole.corner(line, 0).1);
    let part = |runs: &[Range<usize>], at: usize| runs.partition_point(|run| run.end <= at);
    let used: std::collections::BTreeSet<_> = scene
        .spots
        .iter()
        .filter(|spot| !spot.captions.is_empty())
        .map(|spot| (part(&down, spot.y), part(&across, spot.x)))
        .collect();
    used.into_iter().map(|(y, x)| (down[y].clone(), across[x].clone())).collect()
}

/// The fewest runs of about equal length, none longer than `most`, given where each track starts.
fn runs(tracks: usize, most: f32, start: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
    let cut = |most: f32| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for track in 0..tracks {
            match runs.last_mut().filter(|run| (start(track + 1) - start(run.start)) as f32 <= most) {
                Some(run) => run.end += 1,
                None => runs.push(track..track + 1),
            }
        }
        runs
    };
    let fewest = cut(most);
    (10..20_u8)
        .map(|share| cut(most * f32::from(share) / 20.0))
        .find(|runs| runs.len() == fewest.len())
        .unwrap_or(fewest)
}

/// A thumbnail of the room with this part filled in.
fn locator(whole: &Frame, (lines, columns): &Window) -> Markup {
    let ((left, top), (right, bottom)) =
        (whole.corner(lines.start, columns.start), whole.corner(lines.end, columns.end));
    html! {
        svg.locator viewBox={ "0 0 " (whole.width()) " " (whole.height()) } role="img" aria-label="Where this part is" {
            rect width="100%" height="100%" fill="#ddd" {}
            rect x=(left) y=(top) width=(right - left) height=(bottom - top) {}
        }
    }
}
