//! Each room's list in seat order, with a box to sign. It is passed round, so it shows no needs or notes.

use maud::Markup;

use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::draw::typeset::text_width;
use crate::text::count;

pub(super) fn page(pack: &Pack, out: Out) {
    pack.stamp.document("Sign-in sheets", "", out, |out| {
        pack.rooms_in_use().for_each(|(room, venue)| out(sheets(pack, &venue.name, &pack.people_in(room))));
        out(sheets(pack, "Unseated", &pack.unseated));
    });
}

fn sheets(pack: &Pack, title: &str, people: &[usize]) -> Markup {
    let event = pack.event;
    let id = |person: usize| Some(&event.people[person]).filter(|own| own.id != own.name).map_or("", |own| &own.id);
    // In millimetres: enough for the longest id in small type, within reason.
    let id_width = people.iter().map(|&person| text_width(id(person), 2.6) + 5.0).fold(30.0, f32::max).min(68.0).ceil();
    let signature = if id_width > 45.0 { 38.0 } else { 55.0 };
    let columns = [("Seat", 20.0), ("Name", 166.0 - id_width - signature), ("Id", id_width), ("Signature", signature)];
    let row = |&person: &usize| {
        vec![
            Style::Bold.cell(event.labels(pack.seating[person]).1).over(pack.paper(person).unwrap_or_default()),
            Style::Plain.cell(&*event.people[person].name).over(pack.shown(person).collect::<Vec<_>>().join(" · ")),
            Style::Unbroken.cell(id(person)),
            Style::Box.cell(""),
        ]
    };
    let table = Table { least_height: 10.0, ..Table::new(&columns, people.iter().map(row)) };
    pack.stamp.sheets(title, &format!("Sign-in · {}", count(people.len(), "person")), &[table])
}
