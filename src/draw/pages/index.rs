//! The organiser's first page: what is in the pack, and head counts.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Pack;
use crate::event::Grouping;
use crate::text::{count, folded, number};

const CONTENTS: [(&str, &str, &str); 7] = [
    ("doors.html", "Door lists", "Public. Pin them up outside the rooms."),
    ("find.html", "Find my seat", "Public. One file to send round; works offline on a phone."),
    ("cards.html", "Desk cards", "Cut them out, and lay them down row by row."),
    ("maps.html", "Staff maps", "Staff only: names, groups, needs and notes."),
    ("sign-in.html", "Sign-in sheets", "Staff only: in seat order, with a box to sign."),
    ("plan.xlsx", "Workbook", "Staff only: the plan with all the roster's columns."),
    ("mail-merge.csv", "Mail-merge file", "Staff only: to email each person their seat."),
];

pub(super) fn page(pack: &Pack) -> Markup {
    let people = count(pack.event.people.len(), "person");
    let body = html! {
        section.flow {
            (pack.stamp.banner("Print pack", &people))
            nav { @for (file, name, purpose) in CONTENTS { a href=(file) { b { (name) } span { (purpose) } } } }
            p { "Every sheet shows the plan's fingerprint, " b { (pack.stamp.fingerprint) } ". A sheet with another is from another plan." }
            @if pack.since.is_some() { p { "The cards are only for people whose seat differs from the earlier plan's." } }
            @if !pack.unseated.is_empty() { p.alert { (count(pack.unseated.len(), "person")) " without a seat: see the last page." } }
        }
        section.flow { (head_counts(pack)) }
        (notes(pack))
        @if !pack.unseated.is_empty() { (unseated(pack)) }
    };
    pack.stamp.document("Print pack", include_str!("index.css"), &body)
}

fn head_counts(pack: &Pack) -> Markup {
    let groupings = &pack.groupings;
    let everyone: Vec<usize> = pack.by_room.iter().flatten().map(|&(person, _)| person).collect();
    let row = |name: Markup, people: &[usize]| {
        html! { tr {
            th scope="row" { (name) }
            td.people { (number(people.len())) }
            td { (papers(pack, people)) @for grouping in groupings { (tally(pack, grouping, people)) } }
        } }
    };
    html! {
        table {
            colgroup { col.room; col.people; col; }
            thead {
                tr { td colspan="3" { (pack.stamp.banner("Head counts", "")) } }
                tr { th { "Room" } th.people { "People" } th { @if !groupings.is_empty() || !pack.event.papers.is_empty() { "Of whom" } } }
            }
            tbody {
                @for (venue, seated) in pack.event.rooms.iter().zip(&pack.by_room).filter(|(venue, _)| !venue.is_closed) {
                    (row(html! { bdi { (venue.name) } @if venue.private { " " small { "(private)" } } }, &seated.iter().map(|&(person, _)| person).collect::<Vec<_>>()))
                }
                @if pack.event.rooms.len() > 1 { (row(html! { "All rooms" }, &everyone)) }
            }
        }
    }
}

/// The copies of each version to bring.
fn papers(pack: &Pack, people: &[usize]) -> Markup {
    let copies = |paper: usize| {
        people.iter().filter(|&&person| pack.event.find_paper(pack.plan.paper(person)) == Some(paper)).count()
    };
    html! {
        @if !people.is_empty() && !pack.event.papers.is_empty() {
            p.tally {
                i { "Paper" }
                @for (paper, name) in pack.event.papers.iter().enumerate() { " " span { bdi { (name) } " " b { (number(copies(paper))) } } }
            }
        }
    }
}

fn tally(pack: &Pack, grouping: &Grouping, people: &[usize]) -> Markup {
    let mut counts = BTreeMap::new();
    for &person in people {
        *counts.entry(grouping.value_of(person)).or_insert(0) += 1;
    }
    let mut counts: Vec<(&str, usize)> = counts.into_iter().collect();
    counts.sort_by_cached_key(|(value, _)| {
        let stem = value.trim_end_matches(|mark: char| mark.is_ascii_digit());
        (value.is_empty(), folded(stem), value.len())
    });
    html! {
        @if !counts.is_empty() {
            p.tally {
                i { (pack.event.columns[grouping.column]) }
                @for (value, people) in counts { " " span { bdi { (if value.is_empty() { "(none)" } else { value }) } " " b { (number(people)) } } }
            }
        }
    }
}

pub(super) fn unseated(pack: &Pack) -> Markup {
    html! {
        section.flow { table {
            thead {
                tr { td colspan="2" { (pack.stamp.banner("Unseated", &count(pack.unseated.len(), "person"))) } }
                tr { th { "Who" } th { "Needs" } }
            }
            tbody { @for person in pack.unseated.iter().map(|&person| &pack.event.people[person]) {
                tr { td { bdi { (person.called()) } } td { (person.needs.join(", ")) } }
            } }
        } }
    }
}

/// Whoever has a note, in seat order; nothing if nobody has.
pub(super) fn notes(pack: &Pack) -> Markup {
    let everyone = pack.by_room.iter().flatten().map(|&(person, _)| person).chain(pack.unseated.iter().copied());
    let noted: Vec<usize> = everyone.filter(|&person| !pack.event.people[person].notes.is_empty()).collect();
    html! {
        @if !noted.is_empty() {
            section.flow { table {
                thead {
                    tr { td colspan="3" { (pack.stamp.banner("Notes for the staff", &count(noted.len(), "person"))) } }
                    tr { th { "Seat" } th { "Who" } th { "Notes" } }
                }
                tbody { @for index in noted {
                    @let person = &pack.event.people[index];
                    tr {
                        td { bdi { (pack.seating[index].map_or("No seat".to_owned(), |place| pack.event.describe(place))) } }
                        td { bdi { (person.called()) } }
                        td { bdi { (person.notes.join("; ")) } }
                    }
                } }
            } }
        }
    }
}
