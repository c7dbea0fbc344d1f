//! The tables that several of the staff's pages have.

use std::collections::BTreeMap;

use maud::Markup;

use super::pack::Pack;
use super::sheets::{Cell, Style, Table};
use crate::event::{Grouping, Person, Place, Placeholders};
use crate::text::{count, natural_order};

pub(super) fn who(person: &Person) -> Cell {
    Style::Plain.cell(&*person.name).over(if person.id == person.name { "" } else { &person.id })
}

/// Unlike a column of teams or parties.
pub(super) fn has_few_values(grouping: &Grouping) -> bool {
    grouping.values.iter().filter(|value| !value.is_empty()).count() <= 12
}

/// "Left" beside a name would be read as somebody who has gone.
pub(super) fn need_in_words(need: &str) -> &str {
    if need == "left" { "left-handed" } else { need }
}

impl Pack<'_> {
    /// The columns under `count`, or else those of the rules.
    pub(super) fn counted(&self) -> Vec<Grouping> {
        let by = |&column: &usize| {
            Grouping::new(column, self.event.people.iter().map(|person| &person.fields[column]), Placeholders::OneGroup)
        };
        match &self.event.printing.count {
            Some(columns) => columns.iter().map(by).collect(),
            None => self
                .groupings
                .iter()
                .filter(|grouping| has_few_values(grouping))
                .map(|&grouping| grouping.clone())
                .collect(),
        }
    }

    /// Each table of a room that has anybody: its name, and its people in seat order.
    pub(super) fn tables_in(&self, room: usize) -> Vec<(String, Vec<(usize, Place)>)> {
        let (own, mut people) = (&self.event.rooms[room].room, self.by_room[room].clone());
        people.sort_by_key(|(_, place)| own.tables().of(place.seat));
        let tables = people.chunk_by(|a, b| own.tables().of(a.1.seat) == own.tables().of(b.1.seat));
        tables.map(|people| (own.table_name(people[0].1.seat), people.to_vec())).collect()
    }

    /// The people who have each value, in the order of the values.
    pub(super) fn by_value<'a>(grouping: &'a Grouping, people: &[usize]) -> Vec<(&'a str, Vec<usize>)> {
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for &person in people {
            groups.entry(grouping.value_of(person)).or_default().push(person);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_cached_key(|(value, _)| (value.is_empty(), natural_order(value)));
        groups.into_iter().map(|(value, people)| (if value.is_empty() { "(none)" } else { value }, people)).collect()
    }

    /// The copies of each version that the people need.
    pub(super) fn copies(&self, people: &[usize]) -> Vec<(&str, usize)> {
        let mut copies: Vec<(&str, usize)> = self.event.papers.iter().map(|paper| (paper.as_str(), 0)).collect();
        people
            .iter()
            .filter_map(|&person| self.event.find_paper(self.plan.paper(person)))
            .for_each(|paper| copies[paper].1 += 1);
        copies
    }

    /// Those of the people who have needs or notes of their own.
    pub(super) fn arrangements(&self, people: &[usize], with_room: bool) -> Table {
        let event = self.event;
        let row = |&index: &usize| {
            let (person, (room, seat)) = (&event.people[index], event.labels(self.seating[index]));
            let what = self.arranged(index).join("; ");
            let place = Style::Bold.cell(seat).over(if with_room { room } else { "" });
            (!what.is_empty()).then(|| vec![place, who(person), Style::Plain.cell(what)])
        };
        let seat = if with_room { 40.0 } else { 22.0 };
        Table::new(&[("Seat", seat), ("Who", 76.0), ("Needs and notes", 110.0 - seat)], people.iter().filter_map(row))
    }

    pub(super) fn arranged(&self, person: usize) -> Vec<&str> {
        let person = &self.event.people[person];
        person.shown_needs().map(need_in_words).chain(person.requests().notes.iter().map(String::as_str)).collect()
    }

    /// Whoever has a note, in seat order; nothing if nobody has.
    pub(super) fn notes(&self) -> Markup {
        let seated = self.by_room.iter().flatten().map(|&(person, _)| person);
        let noted: Vec<usize> =
            seated.filter(|&person| !self.event.people[person].requests().notes.is_empty()).collect();
        self.stamp.sheets("Notes for the staff", &count(noted.len(), "person"), &[self.arrangements(&noted, true)])
    }

    pub(super) fn unseated_list(&self) -> Markup {
        let row = |&person: &usize| {
            vec![who(&self.event.people[person]), Style::Plain.cell(self.arranged(person).join("; "))]
        };
        let table = Table::new(&[("Who", 93.0), ("Needs and notes", 93.0)], self.unseated.iter().map(row));
        self.stamp.sheets("Unseated", &count(self.unseated.len(), "person"), &[table])
    }
}
