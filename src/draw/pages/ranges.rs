//! The door notice under an order: which numbers of each group sit in which room, in the largest type that needs no more sheets.
//!
//! Every range is true of all who are on the public lists. Whoever sits in a private room makes no gap in one.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::pack::Pack;
use super::public::NOT_LISTED;
use super::stamp::Out;
use crate::draw::typeset::{LEADING, POINTS_A_MILLIMETRE, boxed, fitted, wrap};
use crate::event::{Order, Public};
use crate::text::by_numbers;

/// In points, as `ranges.css` has them.
const BODY: (f32, f32) = (186.0 * POINTS_A_MILLIMETRE, 216.0 * POINTS_A_MILLIMETRE);
const GUTTER: f32 = 17.0;
const PADDING: f32 = 6.0;
/// The numbers of columns and the type sizes, from the easiest to read.
const LAYOUTS: [(usize, f32); 8] =
    [(1, 26.0), (1, 20.0), (1, 16.0), (2, 16.0), (1, 14.0), (2, 13.0), (2, 10.0), (3, 9.0)];

struct Range<'a> {
    /// Empty if there are no groups.
    group: &'a str,
    numbers: String,
    room: String,
}

/// A range as it is set: each text after its type size.
struct Line<'a> {
    group: &'a str,
    cells: [(f32, String); 2],
    height: f32,
}

pub(super) fn page(pack: &Pack, out: Out) {
    let ranges = pack.event.order().map(|order| ranges(pack, order)).unwrap_or_default();
    let layouts = LAYOUTS.map(|(across, size)| (across, size, columns(&ranges, across, size)));
    let is_crammed =
        |size: f32, columns: &[Vec<Line>]| columns.iter().flatten().any(|line| line.cells[0].0 < 0.7 * size);
    let best = layouts
        .iter()
        .min_by_key(|(across, size, columns)| (columns.len().div_ceil(*across), is_crammed(*size, columns)));
    pack.stamp.document("Door notice", include_str!("ranges.css"), out, |out| match best {
        Some((across, size, columns)) if !columns.is_empty() => {
            for (index, sheet) in columns.chunks(*across).enumerate() {
                out(html! {
                    section.page {
                        (pack.stamp.banner("Which room?", ""))
                        div.columns style={ "grid-template-columns:repeat(" (across) ",1fr)" } {
                            @for lines in sheet { (column(lines, width(*across), *size)) }
                        }
                        footer {
                            (NOT_LISTED)
                            span { "If you were told of another room, go there." }
                            @if columns.len() > *across { span { "page " (index + 1) " of " (columns.len().div_ceil(*across)) } }
                        }
                    }
                });
            }
        }
        _ => out(pack.empty_public_page()),
    });
}

/// Somebody who sits in another room than those on either side of them has a range of their own.
fn ranges<'a>(pack: &Pack<'a>, order: &'a Order) -> Vec<Range<'a>> {
    let (event, people) = (pack.event, pack.public_people());
    let value = |person: usize| event.people[person].fields[order.by].as_str();
    let may_show = may_show_values(pack, order, &people);
    let listed = |person: usize| pack.listed[person].with_aside(&pack.listed[person].in_list);
    let groups = order.groups.as_ref().filter(|groups| !event.is_hidden(groups.column));
    let room = |person: usize| pack.seating[person].map(|place| place.room);
    let mut ranges = Vec::new();
    for (group, mut people) in
        groups.map_or_else(|| vec![("", people.clone())], |groups| Pack::by_value(groups, &people))
    {
        let rank = |person: usize| order.ranks[person].filter(|_| may_show);
        people.sort_by_key(|&person| rank(person).unwrap_or(u32::MAX));
        let mut rooms_of = FxHashMap::<_, Vec<_>>::default();
        for &person in &people {
            rooms_of.entry(rank(person)).or_default().push(room(person));
        }
        let label = |person: usize| match rank(person) {
            None => listed(person),
            // A value that is in two rooms does not say which.
            own if rooms_of[&own].iter().any(|&other| other != room(person)) => {
                format!("{} ({})", value(person), listed(person))
            }
            Some(_) => value(person).to_owned(),
        };
        for run in people.chunk_by(|&a, &b| room(a) == room(b) && (!may_show || rank(a).and(rank(b)).is_some())) {
            let (first, last) = (label(run[0]), label(run[run.len() - 1]));
            let numbers =
                if by_numbers(&first) == by_numbers(&last) { first } else { format!("{first}\u{200e} – {last}") };
            let room = room(run[0]).map(|room| &event.rooms[room]).map_or("Ask the staff".to_owned(), |venue| {
                venue
                    .building
                    .as_ref()
                    .map_or_else(|| venue.name.clone(), |building| format!("{} ({building})", venue.name))
            });
            ranges.push(Range { group, numbers, room });
        }
    }
    ranges
}

/// Otherwise the ranges are of what the door lists show.
fn may_show_values(pack: &Pack, order: &Order, people: &[usize]) -> bool {
    let event = pack.event;
    let value = |person: usize| event.people[person].fields[order.by].as_str();
    let is_known = |&person: &usize| {
        let own = &event.people[person];
        if event.public == Public::Id { own.id == value(person) } else { own.name.contains(value(person)) }
    };
    // A value that is in two rooms has a name beside it, which would give away somebody's mark.
    let mut rooms = FxHashMap::default();
    let is_anonymous = |&person: &usize| {
        let group = order
            .groups
            .as_ref()
            .filter(|groups| !event.is_hidden(groups.column))
            .map(|groups| groups.group_of[person]);
        let room = pack.seating[person].map(|place| place.room);
        order.ranks[person].is_none_or(|rank| *rooms.entry((group, rank)).or_insert(room) == room)
            && !value(person).contains('@')
    };
    !event.is_hidden(order.by)
        && (event.printing.show.contains(&order.by)
            || people.iter().all(is_known)
            || (event.public != Public::Id && people.iter().all(is_anonymous)))
}

fn width(across: usize) -> f32 {
    (BODY.0 + GUTTER) / across as f32 - GUTTER
}

fn heading_height(size: f32) -> f32 {
    2.0 * size
}

/// A column starts with its group's heading, and a group that one column holds is not cut.
fn columns<'a>(ranges: &[Range<'a>], across: usize, size: f32) -> Vec<Vec<Line<'a>>> {
    let set = |text: &str, share: f32| {
        let width = share * width(across) - 2.0 * PADDING;
        let own = fitted(text, size, width);
        let (own, text) = if own >= (0.6 * size).max(8.0) {
            (own, text.to_owned())
        } else {
            boxed(text, (8.0, (0.6 * size).max(8.0)), (width, 5.0 * size))
        };
        (wrap(&text, own, width).len() as f32 * own * LEADING, (own, text))
    };
    let line = |Range { group, numbers, room }: &Range<'a>| {
        let [(of_numbers, numbers), (of_room, room)] = [set(numbers, 0.6), set(room, 0.37)];
        Line { group, cells: [numbers, room], height: of_numbers.max(of_room).max(size * LEADING) + 0.35 * size }
    };
    let (mut columns, mut used): (Vec<Vec<Line>>, f32) = (Vec::new(), f32::INFINITY);
    for group in ranges.chunk_by(|a, b| a.group == b.group) {
        let (lines, heading): (Vec<Line>, f32) =
            (group.iter().map(line).collect(), if group[0].group.is_empty() { 0.0 } else { heading_height(size) });
        let height = heading + lines.iter().map(|line| line.height).sum::<f32>();
        used += if across > 1 && size > 12.0 && height <= BODY.1 && used + height > BODY.1 {
            f32::INFINITY
        } else {
            heading
        };
        for line in lines {
            used += line.height;
            if let Some(column) = columns.last_mut().filter(|_| used <= BODY.1) {
                column.push(line);
            } else {
                used = heading + line.height;
                columns.push(vec![line]);
            }
        }
    }
    columns
}

fn column(lines: &[Line], width: f32, size: f32) -> Markup {
    html! {
        div {
            @for lines in lines.chunk_by(|a, b| a.group == b.group) {
                @if !lines[0].group.is_empty() {
                    @let (own, group) = boxed(lines[0].group, (7.0, size), (0.9 * width, 1.5 * size));
                    h3 style={ "font-size:" (own) "pt;height:" (heading_height(size)) "pt" } { bdi { (group) } }
                }
                table { tbody { @for Line { cells, height, .. } in lines {
                    tr style={ "height:" (format!("{height:.1}")) "pt" } {
                        @for (size, text) in cells { td style={ "font-size:" (size) "pt" } { bdi { (text) } } }
                    }
                } } }
            }
        }
    }
}
