//! Each room's list, by seat or under an order by number, with a box to sign. It is passed round, so it shows no needs or notes.

use maud::Markup;

use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::draw::typeset::text_width;
use crate::event::Order;
use crate::text::count;

pub(super) fn page(pack: &Pack, out: Out) {
    pack.stamp.document("Sign-in sheets", "", out, |out| {
        let is_secret = |order: &Order| {
            order.groups.iter().map(|groups| groups.column).chain([order.by]).any(|column| pack.event.is_hidden(column))
        };
        let by_number = pack.event.order().filter(|order| !is_secret(order)).map(|order| {
            let mut by_room = vec![Vec::new(); pack.event.rooms.len()];
            for &person in order.queues.iter().flatten() {
                pack.seating[person].iter().for_each(|place| by_room[place.room].push(person));
            }
            by_room
        });
        for (room, venue) in pack.rooms_in_use() {
            let people = by_number.as_ref().map_or_else(|| pack.people_in(room), |by_room| by_room[room].clone());
            out(sheets(pack, &venue.name, &people));
        }
        out(sheets(pack, "Unseated", &pack.unseated));
    });
}

fn sheets(pack: &Pack, title: &str, people: &[usize]) -> Markup {
    let event = pack.event;
    let id = |person: usize| Some(&event.people[person]).filter(|own| own.id != own.name).map_or("", |own| &own.id);
    let number = |person: usize| pack.number(person).filter(|&number| number != id(person));
    let shown = |person: usize| number(person).unwrap_or(id(person));
    let title_of_id =
        event.order().filter(|_| people.iter().any(|&person| number(person).is_some())).map_or("Id", |_| "Number");
    // In millimetres: enough for the longest id in small type, within reason.
    let id_width =
        people.iter().map(|&person| text_width(shown(person), 2.6) + 5.0).fold(30.0, f32::max).min(68.0).ceil();
    let signature = if id_width > 45.0 { 38.0 } else { 55.0 };
    let columns =
        [("Seat", 20.0), ("Name", 166.0 - id_width - signature), (title_of_id, id_width), ("Signature", signature)];
    let row = |&person: &usize| {
        vec![
            Style::Bold.cell(event.labels(pack.seating[person]).1).over(pack.paper(person).unwrap_or_default()),
            Style::Plain.cell(&*event.people[person].name).over(pack.shown(person).collect::<Vec<_>>().join(" · ")),
            Style::Unbroken.cell(shown(person)).over(number(person).map_or("", |_| id(person))),
            Style::Box.cell(""),
        ]
    };
    let table = Table { least_height: 10.0, ..Table::new(&columns, people.iter().map(row)) };
    pack.stamp.sheets(title, &format!("Sign-in · {}", count(people.len(), "person")), &[table])
}
