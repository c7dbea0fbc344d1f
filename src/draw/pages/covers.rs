//! A cover sheet for each room: what its invigilator carries there, and who has which arrangement.

use super::sheets::{Style, Table};
use super::{Out, Pack};
use crate::event::{Grouping, Placeholders};
use crate::text::{count, number};

/// A rule's column with more values than this, such as teams, is counted only if `count` names it.
const FEW_VALUES: usize = 12;

pub(super) fn page(pack: &Pack, out: Out) {
    let event = pack.event;
    let by = |&column: &usize| {
        Grouping::new(column, event.people.iter().map(|person| &person.fields[column]), Placeholders::OneGroup)
    };
    let is_few = |grouping: &&&Grouping| grouping.values.iter().filter(|value| !value.is_empty()).count() <= FEW_VALUES;
    let counted: Vec<Grouping> = match &event.printing.count {
        Some(columns) => columns.iter().map(by).collect(),
        None => pack.groupings.iter().filter(is_few).map(|&grouping| grouping.clone()).collect(),
    };
    pack.stamp.document("Cover sheets", "", out, |out| {
        for (room, venue) in pack.rooms_in_use() {
            let people = pack.people_in(room);
            let tables = [to_carry(pack, &counted, &people), pack.arrangements(&people, false)];
            out(pack.stamp.sheets(&venue.name, &format!("Cover · {}", count(people.len(), "person")), &tables));
        }
    });
}

fn to_carry(pack: &Pack, counted: &[Grouping], people: &[usize]) -> Table {
    let copies = |people: &[usize]| {
        let each = pack.copies(people).into_iter().filter(|&(_, copies)| copies > 0);
        each.map(|(paper, copies)| format!("{} of {paper}", number(copies))).collect::<Vec<_>>().join(", ")
    };
    let row = |what: String, people: &[usize]| {
        vec![
            Style::Plain.cell(what),
            Style::Bold.cell(number(people.len())),
            Style::Plain.cell(copies(people)),
            Style::Box.cell(""),
        ]
    };
    let mut rows = vec![row("Everyone".to_owned(), people)];
    for grouping in counted {
        for (value, own) in Pack::by_value(grouping, people) {
            rows.push(row(format!("{}: {value}", pack.event.columns[grouping.column]), &own));
        }
    }
    let papers = if pack.event.papers.is_empty() { "" } else { "Papers" };
    Table::new(&[("To carry", 82.0), ("People", 20.0), (papers, 64.0), ("Packed", 20.0)], rows)
}
