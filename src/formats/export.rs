//! The plan with the roster's columns that `merge` allows, as a workbook and as CSV.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use rustc_hash::FxHashSet;

use super::panics::caught;
use super::table::Csv;
use crate::event::{Event, Plan};
use crate::text::key;

/// The most characters that a cell can hold.
const CELL: usize = 32_767;
/// A longer sheet waits in a temporary file. Not all can, since a program may have only a few hundred files open.
const MOST_ROWS_IN_MEMORY: usize = 10_000;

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

    /// A sheet of everyone, then one for each room. Long ones wait in nameless files in the folder `scratch`, if there is one.
    pub fn workbook(&self, footer: &str, scratch: Option<&Path>, file: impl Write + Send) -> io::Result<()> {
        let before = |room: usize| {
            self.people.partition_point(|&person| self.plan.seating[person].is_some_and(|place| place.room < room))
        };
        let build = || {
            let (mut book, mut names) = (Workbook::new(), FxHashSet::default());
            if let Some(scratch) = scratch.filter(|_| self.people.len() > MOST_ROWS_IN_MEMORY) {
                book.set_tempdir(scratch)?;
            }
            let mut add = |name: &str, people: &[usize]| {
                let waits = scratch.is_some() && people.len() > MOST_ROWS_IN_MEMORY;
                let sheet = if waits { book.add_worksheet_with_constant_memory()? } else { book.add_worksheet() };
                self.fill(sheet, &sheet_name(name, &mut names), people, footer)
            };
            add("Everyone", &self.people)?;
            for (room, venue) in self.event.rooms.iter().enumerate().filter(|(_, venue)| !venue.is_closed) {
                add(&venue.name, &self.people[before(room)..before(room + 1)])?;
            }
            book.save_to_writer(file)
        };
        let failure = |cause: &dyn Display| io::Error::other(format!("the workbook cannot be made: {cause}"));
        // The library panics if it cannot write to such a file.
        let outcome = caught(build).ok_or_else(|| failure(&"the disk may be full"))?;
        outcome.map_err(|error| failure(&error))
    }

    fn fill(&self, sheet: &mut Worksheet, name: &str, people: &[usize], footer: &str) -> Result<(), XlsxError> {
        let (text, bold) =
            (Format::new().set_num_format("@"), Format::new().set_bold().set_background_color("#E8E7E2"));
        for ((column, title), width) in (0..=u16::MAX).zip(&self.header).zip(self.widths(people)) {
            sheet
                .set_column_width(column, width.min(48) as f64 + 2.0)?
                .set_column_format(column, &text)?
                .write_string_with_format(0, column, title, &bold)?;
        }
        for (row, &person) in (1..).zip(people) {
            for (column, value) in (0..=u16::MAX).zip(self.row(person)).filter(|(_, value)| !value.is_empty()) {
                sheet.write_string(row, column, &value[..value.floor_char_boundary(CELL)])?;
            }
        }
        sheet.set_name(name)?.set_freeze_panes(1, 0)?;
        sheet.autofilter(0, 0, people.len() as u32, self.header.len() as u16 - 1)?;
        sheet.set_repeat_rows(0, 0)?.set_footer(format!("&L&A&R{footer}"));
        Ok(())
    }

    /// Of each column, in characters. A title has the filter's button beside it.
    fn widths(&self, people: &[usize]) -> Vec<usize> {
        let mut widths: Vec<usize> = self.header.iter().map(|title| title.chars().count() + 2).collect();
        for &person in people {
            for (width, value) in widths.iter_mut().zip(self.row(person)) {
                *width = value.chars().count().max(*width);
            }
        }
        widths
    }
}

/// A name that Excel allows and that no other sheet has.
fn sheet_name(wanted: &str, taken: &mut FxHashSet<String>) -> String {
    let allowed = wanted.replace(['[', ']', ':', '*', '?', '/', '\\'], " ");
    // Excel keeps this one for itself.
    taken.insert("history".to_owned());
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!(" ({copy})") };
        let mut room = 31 - suffix.len();
        let start: String = allowed
            .chars()
            .take_while(|mark| room.checked_sub(mark.len_utf16()).map(|left| room = left).is_some())
            .collect();
        let name = Some(start.trim_matches(['\'', ' '])).filter(|name| !name.is_empty()).unwrap_or("Room").to_owned()
            + &suffix;
        if taken.insert(key(&name)) {
            return name;
        }
        copy += 1;
    }
}
