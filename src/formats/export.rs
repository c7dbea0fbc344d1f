//! The plan with the roster's columns that `merge` allows, as a workbook and as CSV.

use std::io::{self, Write};
use std::path::Path;

use super::table::Csv;
use super::workbook::Workbook;
use crate::event::{Event, Plan};
use crate::text::key;

pub struct Export<'a> {
    header: Vec<String>,
    /// The roster's columns that follow the plan's own.
    columns: Vec<usize>,
    /// In the order of rooms and seats.
    people: Vec<usize>,
    event: &'a Event,
    plan: &'a Plan,
}

impl<'a> Export<'a> {
    pub fn new(event: &'a Event, plan: &'a Plan) -> Self {
        let own = &["room", "seat", "id", "name", "paper"][..if event.papers.is_empty() { 4 } else { 5 }];
        let repeats_own = |column: usize| match key(&event.columns[column]).as_str() {
            "id" => event.people.iter().all(|person| person.fields[column] == person.id),
            "name" => event.people.iter().all(|person| person.fields[column] == person.name),
            _ => false,
        };
        let columns: Vec<usize> = event.printing.merge.iter().copied().filter(|&column| !repeats_own(column)).collect();
        // A mail merge needs each column's name to be its own.
        let title =
            |name: &String| if own.contains(&key(name).as_str()) { format!("{name} (roster)") } else { name.clone() };
        let header = own
            .iter()
            .map(|&name| name.to_owned())
            .chain(columns.iter().map(|&column| title(&event.columns[column])))
            .collect();
        Self { header, columns, people: Event::in_seat_order(&plan.seating), event, plan }
    }

    fn row(&self, index: usize) -> impl Iterator<Item = &str> + Clone {
        let (person, (room, seat)) = (&self.event.people[index], self.event.labels(self.plan.seating[index]));
        let paper = (!self.event.papers.is_empty()).then(|| self.plan.paper(index));
        let fields = self.columns.iter().map(|&column| person.fields[column].as_str());
        [room, seat, &person.id, &person.name].into_iter().chain(paper).chain(fields)
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut csv = Csv::for_file();
        csv.row(self.header.iter().map(String::as_str));
        self.people.iter().for_each(|&person| csv.row(self.row(person)));
        csv.into_bytes()
    }

    /// A sheet of everyone, then one for each room.
    pub fn workbook(&self, footer: &str, scratch: Option<&Path>, file: impl Write + Send) -> io::Result<()> {
        let before = |room: usize| {
            self.people.partition_point(|&person| self.plan.seating[person].is_some_and(|place| place.room < room))
        };
        let open = self.event.rooms.iter().enumerate().filter(|(_, venue)| !venue.is_closed);
        let rooms = open.map(|(room, venue)| (venue.name.as_str(), &self.people[before(room)..before(room + 1)]));
        let sheets = [("Everyone", &self.people[..])].into_iter().chain(rooms).collect();
        Workbook { header: &self.header, sheets, cells: |&person: &usize| self.row(person), footer }
            .write(scratch, file)
    }
}
