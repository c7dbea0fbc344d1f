//! The organiser's first page: what is in the pack, and head counts.

use maud::{Markup, html};

use super::PackFile;
use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::text::{count, number};

/// How a sentence of `index.html` starts in a pack that has cards only where they have changed.
pub const SOME_CARDS: &str = "The cards are only ";

pub(super) fn page(pack: &Pack, out: Out) {
    let staff = pack.event.invigilators_for(pack.by_room.iter().map(Vec::len)).map(|own| format!(" · {own}"));
    let people = count(pack.event.people.len(), "person") + &staff.unwrap_or_default();
    let files = super::contents(pack.event, pack.is_of_sitting).into_iter().filter(|own| own.file != "index.html");
    let (usual, others): (Vec<PackFile>, _) = files.partition(|own| own.is_usual);
    let body = html! {
        section.page {
            (pack.stamp.banner("Print pack", &people))
            (links(&usual))
            @if !others.is_empty() { details { summary { "Other sheets" } (links(&others)) } }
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

pub(super) fn links(files: &[PackFile]) -> Markup {
    html! { nav { @for own in files { a href=(own.file) { b { (own.title) } span { (own.purpose) } } } } }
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
