//! For those who serve the tables: who is at each, what they need, and how many of each kind there are.

use super::lists::who;
use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::event::{Grouping, Place};
use crate::text::{count, number};

pub(super) fn page(pack: &Pack, out: Out) {
    let counted = pack.counted();
    pack.stamp.document("Lists by table", "", out, |out| {
        for (room, venue) in pack.rooms_in_use().filter(|(_, venue)| !venue.room.is_undrawn()) {
            let tables: Vec<Table> =
                pack.tables_in(room).into_iter().map(|(name, people)| table(pack, &counted, name, &people)).collect();
            out(pack.stamp.sheets(&venue.name, &count(tables.len(), "table"), &tables));
        }
        out(pack.unseated_list());
    });
}

fn table(pack: &Pack, counted: &[Grouping], name: String, people: &[(usize, Place)]) -> Table {
    let event = pack.event;
    let row = |&(person, place): &(usize, Place)| {
        let values: Vec<&str> =
            counted.iter().map(|column| column.value_of(person)).filter(|value| !value.is_empty()).collect();
        vec![
            Style::Plain.cell(event.seat(place).label()),
            who(&event.people[person]),
            Style::Small.cell(values.join(" · ")),
            Style::Bold.cell(pack.arranged(person).join("; ")),
        ]
    };
    let everyone: Vec<usize> = people.iter().map(|&(person, _)| person).collect();
    let total = |column: &Grouping| {
        let counts =
            Pack::by_value(column, &everyone).into_iter().map(|(value, own)| format!("{value}: {}", number(own.len())));
        let (title, counts) = (&event.columns[column.column], counts.collect::<Vec<_>>().join(" · "));
        vec![Style::Plain.cell(""), Style::Bold.cell(title), Style::Wide.cell(counts)]
    };
    let rows = people.iter().map(row).chain(counted.iter().map(total));
    let columns = [("", 22.0), ("", 60.0), ("", 48.0), ("", 56.0)];
    Table { heading: Some((name, count(people.len(), "person"))), least_height: 6.0, ..Table::new(&columns, rows) }
}
