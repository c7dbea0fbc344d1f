//! The organiser's first page: what is in the pack, and head counts.

use maud::html;

use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::text::{count, number};

/// How a sentence of `index.html` starts in a pack that has cards only where they have changed.
pub const SOME_CARDS: &str = "The cards are only ";

const CONTENTS: [(&str, &str, &str); 12] = [
    ("ranges.html", "Door notice", "Public. Which numbers sit in which room."),
    ("doors.html", "Door lists", "Public. Pin them up outside the rooms."),
    ("teams.html", "Door list by team", "Public. Each team, with its people and seats."),
    ("rooms.html", "Entrance maps", "Public. Each room with its seat numbers only."),
    ("find.html", "Find my seat", "Public. One file to send round; works offline on a phone."),
    ("cards.html", "Desk cards", "Cut them out, and lay them down row by row."),
    ("covers.html", "Cover sheets", "Staff only: what to carry to each room, and who has which arrangement."),
    ("maps.html", "Staff maps", "Staff only: names, groups, needs and notes."),
    ("tables.html", "Lists by table", "Staff only: who is at each table, with notes and counts."),
    ("sign-in.html", "Sign-in sheets", "To pass round: everyone in the room, with a box to sign."),
    ("plan.xlsx", "Workbook", "Staff only: the plan, and a sheet for each room."),
    ("mail-merge.csv", "Mail-merge file", "Staff only: to email each person their seat."),
];

pub(super) fn page(pack: &Pack, out: Out) {
    let people = count(pack.event.people.len(), "person");
    let left_out = super::left_out(pack.event);
    let body = html! {
        section.page {
            (pack.stamp.banner("Print pack", &people))
            nav { @for (file, name, purpose) in CONTENTS.into_iter().filter(|(file, ..)| !left_out.contains(file)) { a href=(file) { b { (name) } span { (purpose) } } } }
            p { "Every sheet shows the plan's fingerprint, " b { (pack.stamp.fingerprint) } ". A sheet with another is from another plan." }
            @if pack.reprint.is_some() { p { (SOME_CARDS) "those that differ from the earlier plan's." } }
            @if !pack.unseated.is_empty() { p.alert { (count(pack.unseated.len(), "person")) " without a seat: see the last page." } }
        }
        (pack.stamp.sheets("Head counts", "", &[head_counts(pack)]))
        (pack.notes())
        (pack.unseated_list())
        (pack.card_digests())
    };
    pack.stamp.document("Print pack", include_str!("index.css"), out, |out| out(body));
}

/// A row for each room, and a further one for the papers and for each rule's column.
fn head_counts(pack: &Pack) -> Table {
    let event = pack.event;
    let open = event.rooms.iter().enumerate().filter(|(_, venue)| !venue.is_closed);
    let rooms = open.map(|(room, venue)| {
        (format!("{}{}", venue.name, if venue.private { " (private)" } else { "" }), pack.people_in(room))
    });
    let everyone = pack.by_room.iter().flatten().map(|&(person, _)| person).collect();
    let mut rows = Vec::new();
    for (name, people) in rooms.chain((event.rooms.len() > 1).then(|| ("All rooms".to_owned(), everyone))) {
        let tallies = pack.groupings.iter().map(|grouping| {
            let sizes = Pack::by_value(grouping, &people).into_iter().map(|(value, own)| (value, own.len()));
            (event.columns[grouping.column].as_str(), sizes.collect())
        });
        let tallies = [("Paper", pack.copies(&people))].into_iter().chain(tallies);
        let mut lines = tallies.filter(|(_, sizes)| !sizes.is_empty() && !people.is_empty()).map(|(column, sizes)| {
            let sizes: Vec<String> =
                sizes.iter().map(|(value, people)| format!("{value} ({})", number(*people))).collect();
            Style::Small.cell(format!("{column}: {}", sizes.join(" · ")))
        });
        rows.push(vec![
            Style::Bold.cell(name),
            Style::Bold.cell(number(people.len())),
            lines.next().unwrap_or_default(),
        ]);
        rows.extend(lines.map(|line| vec![Style::Plain.cell(""), Style::Plain.cell(""), line]));
    }
    Table::new(&[("Room", 48.0), ("People", 22.0), ("Of whom", 116.0)], rows)
}
