//! A cover sheet for each room: what its invigilator carries there, when each ends, who has which arrangement, and the exceptions.

use std::collections::BTreeMap;

use super::lists::{need_in_words, who};
use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::Out;
use crate::event::{Breach, Broken, Event, Exception, Grouping};
use crate::text::{count, number};

pub(super) fn page(pack: &Pack, out: Out) {
    let (event, counted) = (pack.event, pack.counted());
    let exceptions = pack.plan.exceptions(event);
    pack.stamp.document("Cover sheets", "", out, |out| {
        for (room, venue) in pack.rooms_in_use() {
            let people = pack.people_in(room);
            let tables = [
                to_carry(pack, &counted, &people),
                pack.exams(&people),
                pack.own_ends(&people),
                pack.arrangements(&people, false),
                allowed(pack, &exceptions, room),
            ];
            let building = venue.building.as_ref().map(|name| format!(" · {name}")).unwrap_or_default();
            let staff = event.invigilators_for([people.len()]).map(|own| format!(" · {own}")).unwrap_or_default();
            out(pack.stamp.sheets(
                &venue.name,
                &format!("Cover{building} · {}{staff}", count(people.len(), "person")),
                &tables,
            ));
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
    let mut later: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &person in people.iter().filter(|&&person| pack.event.people[person].is_back_to_back()) {
        for exam in &pack.event.people[person].exams()[1..] {
            later.entry(if exam.course.is_empty() { "another exam" } else { &exam.course }).or_default().push(person);
        }
    }
    rows.extend(later.into_iter().map(|(course, own)| row(format!("Also {course}, back to back"), &own)));
    let papers = if pack.event.papers.is_empty() { "" } else { "Papers" };
    Table::new(&[("To carry", 82.0), ("People", 20.0), (papers, 64.0), ("Packed", 20.0)], rows)
}

/// So that the invigilator does not put right what was meant.
fn allowed(pack: &Pack, exceptions: &[Exception], room: usize) -> Table {
    let (event, mut rows) = (pack.event, Vec::new());
    for Exception { breach, holders } in exceptions {
        let in_room = holders
            .iter()
            .filter_map(|&(person, _)| Some((person, pack.seating[person].filter(|own| own.room == room)?)));
        rows.extend(in_room.map(|(person, place)| (place, person, in_words(event, breach, person))));
    }
    rows.sort();
    let row = |(place, person, words): (_, usize, String)| {
        vec![Style::Bold.cell(event.seat(place).label()), who(&event.people[person]), Style::Plain.cell(words)]
    };
    Table::new(&[("Seat", 22.0), ("Who", 76.0), ("Allowed as an exception", 88.0)], rows.into_iter().map(row))
}

/// A breach's own message may name a hidden column or need.
fn in_words(event: &Event, breach: &Breach, person: usize) -> String {
    let other = breach.indices.iter().find(|&&other| other != person).map(|&other| event.people[other].called());
    let other = other.unwrap_or_default();
    match breach.rule {
        Broken::Spacing => format!("Closer to {other} than the spacing allows"),
        Broken::Pair(_) => format!("Near {other}, whom a rule would keep apart"),
        Broken::Pairs if breach.about.starts_with("near") => format!("Not as near to {other} as was asked"),
        Broken::Pairs => format!("Not as far from {other} as was asked"),
        Broken::Needs if event.people[person].shown_needs().any(|need| need == breach.about) => {
            format!("A seat that is not {}, which they need", need_in_words(&breach.about))
        }
        Broken::Needs => "A seat that lacks something that they need".to_owned(),
        Broken::Avoid => "A kind of seat that they were to avoid".to_owned(),
        Broken::Reserve | Broken::Only => "A seat that is kept for others".to_owned(),
        Broken::Pin => format!("Not in their fixed place, {}", breach.about),
        Broken::Max => "One more than the room is to hold".to_owned(),
        Broken::Sockets => "Needs power where the sockets are all taken".to_owned(),
        Broken::Conflict => "Has another exam at the same time".to_owned(),
        Broken::Together => "Their team does not sit in one block".to_owned(),
        _ => format!("A seat that {}", breach.about),
    }
}
