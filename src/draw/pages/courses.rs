//! For each course: its rooms, and its people with a box for each script.

use std::collections::BTreeMap;

use super::pack::Pack;
use super::sheets::{Style, Table};
use super::stamp::{Out, Stamp};
use super::week::Week;
use crate::event::{Event, Person, Place};
use crate::text::{count, natural_order, number};

/// Somebody who sits a course's exam.
struct Candidate<'a> {
    /// Its place in the order of time, and its name.
    sitting: (usize, &'a str),
    event: &'a Event,
    person: &'a Person,
    place: Option<Place>,
}

pub(super) fn page(pack: &Pack, out: Out) {
    document(&pack.stamp, &[("", pack.event, pack.seating)], out);
}

impl Week<'_> {
    pub fn courses(&self, out: Out) {
        let sittings: Vec<_> = self.sittings.iter().map(|own| (own.name, own.event, own.seating)).collect();
        document(&self.stamp, &sittings, out);
    }
}

/// Each course starts a sheet, since its list goes with its scripts.
fn document(stamp: &Stamp, sittings: &[(&str, &Event, &[Option<Place>])], out: Out) {
    let mut by_course: BTreeMap<&str, Vec<Candidate>> = BTreeMap::new();
    for (index, &(name, event, seating)) in sittings.iter().enumerate() {
        for ((person, &place), courses) in event.people.iter().zip(seating).zip(event.courses()) {
            for course in courses {
                by_course.entry(course).or_default().push(Candidate { sitting: (index, name), event, person, place });
            }
        }
    }
    let mut courses = Vec::from_iter(by_course);
    courses.sort_by_cached_key(|(course, _)| (course.is_empty(), natural_order(course)));
    stamp.document("Lists by course", "", out, |out| {
        for (course, mut people) in courses {
            people.sort_by_cached_key(|own| (own.group(), natural_order(&own.person.id)));
            let title = if course.is_empty() { "No course" } else { course };
            let detail = format!("Scripts · {}", count(people.len(), "person"));
            out(stamp.sheets(title, &detail, &[rooms(&people), scripts(&people)]));
        }
    });
}

impl Candidate<'_> {
    /// Their sitting and their room. The unseated come last.
    fn group(&self) -> (usize, usize) {
        (self.sitting.0, self.place.map_or(usize::MAX, |place| place.room))
    }

    fn room(&self) -> &str {
        self.place.map_or("Unseated", |place| &self.event.rooms[place.room].name)
    }
}

fn rooms(people: &[Candidate]) -> Table {
    let row = |own: &[Candidate]| {
        vec![
            Style::Bold.cell(own[0].room()),
            Style::Plain.cell(own[0].sitting.1),
            Style::Bold.cell(number(own.len())),
            Style::Box.cell(""),
        ]
    };
    let sitting = if people[0].sitting.1.is_empty() { "" } else { "Sitting" };
    let columns = [("Room", 82.0), (sitting, 60.0), ("People", 22.0), ("Scripts", 22.0)];
    Table::new(&columns, people.chunk_by(|a, b| a.group() == b.group()).map(row))
}

fn scripts(people: &[Candidate]) -> Table {
    let has_sittings = people.iter().any(|own| own.sitting != people[0].sitting);
    let row = |own: &Candidate| {
        let Person { id, name, .. } = own.person;
        vec![
            Style::Unbroken.cell(if id == name { "" } else { id }),
            Style::Plain.cell(&**name),
            Style::Small.cell(own.room()).over(if has_sittings { own.sitting.1 } else { "" }),
            Style::Plain.cell(own.event.labels(own.place).1),
            Style::Box.cell(""),
        ]
    };
    Table::new(
        &[("Id", 42.0), ("Name", 62.0), ("Room", 40.0), ("Seat", 20.0), ("Script", 22.0)],
        people.iter().map(row),
    )
}
