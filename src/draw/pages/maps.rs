//! Each room for the staff, with names, groups and needs. Long values get short codes, and a key.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::lists::{has_few_values, need_in_words};
use super::map_sheets::KEY_LINE;
use super::name_map::{NameMap, Named, STYLE};
use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::draw::svg::{NAME_WIDTH, SEAT_TYPE};
use crate::draw::typeset::{POINTS_A_MILLIMETRE, text_width};
use crate::draw::{Paint, Scene};
use crate::event::{Grouping, Place};
use crate::text::{count, list};

/// What the codes of the first column start with, and of the second. A seat has room for no more.
const SIGNS: [char; 2] = ['#', '§'];
/// In points and in millimetres, as `maps.css` has them.
const KEY_TYPE: f32 = 8.0;
/// A longer key gets sheets of its own.
const MOST_KEY_LINES: f32 = 7.0;

/// A column as the maps show it.
struct Shown<'a> {
    grouping: &'a Grouping,
    ranks: Vec<Option<usize>>,
    /// None if its values are short enough to stand on the seats.
    sign: Option<char>,
}

impl<'a> Shown<'a> {
    fn new((&grouping, sign): (&&'a Grouping, char)) -> Self {
        let is_long = grouping.values.iter().any(|value| text_width(value, SEAT_TYPE) > NAME_WIDTH);
        Self { grouping, ranks: grouping.ranks(), sign: is_long.then_some(sign) }
    }

    fn rank(&self, person: usize) -> Option<usize> {
        self.ranks[self.grouping.group_of[person] as usize]
    }

    fn code(&self, person: usize) -> Option<String> {
        let rank = self.rank(person)?;
        Some(self.sign.map_or_else(|| self.grouping.value_of(person).to_owned(), |sign| format!("{sign}{}", rank + 1)))
    }
}

struct KeyEntry<'a> {
    paint: Option<Paint>,
    code: String,
    value: &'a str,
}

pub(super) fn page(pack: &Pack, out: Out) {
    // A code for each party would tell a host nothing that the names do not.
    let is_telling = |grouping: &&&Grouping| !pack.event.printing.kind.is_informal() || has_few_values(grouping);
    let shown: Vec<Shown> = pack.groupings.iter().filter(is_telling).zip(SIGNS).map(Shown::new).collect();
    pack.stamp.document("Staff maps", STYLE, out, |out| {
        pack.rooms_in_use().for_each(|(room, _)| out(sheets(pack, room, &shown)));
        out(html! { (pack.notes()) (pack.unseated_list()) });
    });
}

fn scene(pack: &Pack, room: usize, shown: &[Shown]) -> Scene {
    let venue = &pack.event.rooms[room];
    let mut scene = Scene::of_room(&venue.name, &venue.room);
    venue.blocked.iter().for_each(|&seat| scene.spots[seat].paint = Paint::Unusable);
    for &(person, place) in &pack.by_room[room] {
        let rank = shown.first().and_then(|column| column.rank(person));
        scene.spots[place.seat].paint = rank.map_or(Paint::Shade(0.0), Paint::Group);
    }
    scene
}

fn named(pack: &Pack, (index, place): (usize, Place), shown: &[Shown]) -> Named {
    let person = &pack.event.people[index];
    let (name, needs): (_, Vec<&str>) = (person.name_or_id(), person.shown_needs().map(need_in_words).collect());
    let number = pack.number(index).filter(|number| number != name);
    let codes: Vec<String> = shown.iter().filter_map(|column| column.code(index)).collect();
    let details = [
        (!codes.is_empty()).then(|| codes.join(" · ")),
        pack.paper(index),
        (!needs.is_empty()).then(|| format!("★ {}", needs.join(", "))),
        (!person.requests().notes.is_empty()).then(|| "†".to_owned()),
    ];
    let captions = number.into_iter().chain([name.as_str()]).map(str::to_owned).collect();
    Named { seat: place.seat, captions, details: details.into_iter().flatten().collect() }
}

fn key<'a>(people: &[usize], shown: &[Shown<'a>]) -> Vec<KeyEntry<'a>> {
    let mut entries = Vec::new();
    for (place, column) in shown.iter().enumerate().filter(|(_, column)| column.sign.is_some()) {
        let by_rank: BTreeMap<usize, usize> =
            people.iter().filter_map(|&person| Some((column.rank(person)?, person))).collect();
        entries.extend(by_rank.into_iter().map(|(rank, person)| KeyEntry {
            paint: (place == 0).then_some(Paint::Group(rank)),
            code: column.code(person).unwrap_or_default(),
            value: column.grouping.value_of(person),
        }));
    }
    entries
}

/// The lines that the entries take under an upright map, where none is broken.
fn key_lines(entries: &[KeyEntry]) -> f32 {
    let width = 186.0 * POINTS_A_MILLIMETRE;
    let (mut lines, mut used) = (0.0, f32::INFINITY);
    for entry in entries {
        let own = text_width(&entry.code, KEY_TYPE) + text_width(entry.value, KEY_TYPE) + 22.0;
        used += own;
        if used > width {
            (lines, used) = (if own > width { f32::INFINITY } else { lines + 1.0 }, own);
        }
    }
    lines
}

fn sheets(pack: &Pack, room: usize, shown: &[Shown]) -> Markup {
    let people = pack.people_in(room);
    let entries = key(&people, shown);
    let lines = key_lines(&entries);
    let (under, apart) = if lines <= MOST_KEY_LINES { (&entries[..], &[][..]) } else { (&[][..], &entries[..]) };
    let columns = list(shown.iter().map(|column| &pack.event.columns[column.grouping.column]), 2);
    let key = html! { div.key {
        @for entry in under {
            span { b style=[entry.paint.map(|paint| format!("background:{}", paint.colour()))] { (entry.code) } " " bdi { (entry.value) } }
        }
        p {
            "★ needs. † see the notes after the maps. "
            @if !apart.is_empty() { "The key follows this room's map. " }
            @if !columns.is_empty() { "After the name: " bdi { (columns) } "." }
        }
    } };
    let height = (1.0 + if under.is_empty() { 0.0 } else { lines }) * KEY_LINE;
    let map = NameMap {
        room: &pack.event.rooms[room].room,
        scene: scene(pack, room, shown),
        people: pack.by_room[room].iter().map(|&own| named(pack, own, shown)).collect(),
        has_labels: true,
        detail: count(people.len(), "person"),
        key: (key, height),
    };
    let rows = apart.iter().map(|entry| vec![Style::Bold.cell(&entry.code), Style::Plain.cell(entry.value)]);
    html! {
        (map.render(&pack.stamp))
        (pack.stamp.sheets(&map.scene.title, "Key to the map", &[Table::new(&[("Code", 22.0), ("Stands for", 164.0)], rows)]))
    }
}
