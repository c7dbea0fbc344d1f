//! The plan with the roster's columns that `merge` allows, as a workbook and as CSV.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use rustc_hash::FxHashSet;

use super::table::Csv;
use crate::event::{Event, Plan};
use crate::text::key;

pub struct Export<'a> {
    header: Vec<String>,
    /// In the order of rooms and seats, each with its room.
    rows: Vec<(Option<usize>, Vec<&'a str>)>,
    event: &'a Event,
}

impl<'a> Export<'a> {
    pub fn new(event: &'a Event, plan: &'a Plan) -> Self {
        let seating = &plan.seating;
        let own = &["room", "seat", "id", "name", "paper"][..if event.papers.is_empty() { 4 } else { 5 }];
        let repeats_own = |column: usize| match key(&event.columns[column]).as_str() {
            "id" => event.people.iter().all(|person| person.fields[column] == person.id),
            "name" => event.people.iter().all(|person| person.fields[column] == person.name),
            _ => false,
        };
        let columns: Vec<usize> = event.merged_columns().into_iter().filter(|&column| !repeats_own(column)).collect();
        // A mail merge needs each column's name to be its own.
        let title =
            |name: &String| if own.contains(&key(name).as_str()) { format!("{name} (roster)") } else { name.clone() };
        let header = own
            .iter()
            .map(|&name| name.to_owned())
            .chain(columns.iter().map(|&column| title(&event.columns[column])))
            .collect();
        let row = |index: usize| {
            let (person, (room, seat)) = (&event.people[index], event.labels(seating[index]));
            let fields = columns.iter().map(|&column| person.fields[column].as_str());
            (
                seating[index].map(|place| place.room),
                [room, seat, &person.id, &person.name, plan.paper(index)]
                    .into_iter()
                    .take(own.len())
                    .chain(fields)
                    .collect(),
            )
        };
        Self { header, rows: Event::in_seat_order(seating).into_iter().map(row).collect(), event }
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut csv = Csv::for_file();
        csv.row(self.header.iter().map(String::as_str));
        self.rows.iter().for_each(|(_, row)| csv.row(row.iter().copied()));
        csv.into_bytes()
    }

    /// A sheet of everyone, then one for each room.
    pub fn workbook(&self, footer: &str, file: impl Write + Send) -> io::Result<()> {
        let build = || {
            let (mut book, mut names) = (Workbook::new(), FxHashSet::default());
            self.add_sheet(&mut book, &sheet_name("Everyone", &mut names), &self.rows, footer)?;
            for (room, venue) in self.event.rooms.iter().enumerate().filter(|(_, venue)| !venue.is_closed) {
                let before =
                    |end: usize| self.rows.partition_point(|(other, _)| other.is_some_and(|other| other < end));
                self.add_sheet(
                    &mut book,
                    &sheet_name(&venue.name, &mut names),
                    &self.rows[before(room)..before(room + 1)],
                    footer,
                )?;
            }
            book.save_to_writer(file)
        };
        build().map_err(|error| io::Error::other(format!("the workbook cannot be made: {error}")))
    }

    fn add_sheet(
        &self,
        book: &mut Workbook,
        name: &str,
        rows: &[(Option<usize>, Vec<&str>)],
        footer: &str,
    ) -> Result<(), XlsxError> {
        /// The most characters that a cell can hold.
        const CELL: usize = 32_767;
        let (text, bold) =
            (Format::new().set_num_format("@"), Format::new().set_bold().set_background_color("#E8E7E2"));
        let sheet = book.add_worksheet().set_name(name)?;
        for (column, title) in (0..=u16::MAX).zip(&self.header) {
            let values = || rows.iter().map(|(_, row)| row[usize::from(column)]);
            let longest = values().map(|value| value.chars().count()).fold(title.chars().count() + 2, usize::max);
            sheet
                .set_column_width(column, longest.min(48) as f64 + 2.0)?
                .set_column_format(column, &text)?
                .write_string_with_format(0, column, title, &bold)?;
            for (row, value) in (1..).zip(values()).filter(|(_, value)| !value.is_empty()) {
                sheet.write_string(row, column, &value[..value.floor_char_boundary(CELL)])?;
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, rows.len() as u32, self.header.len() as u16 - 1)?;
        sheet.set_repeat_rows(0, 0)?.set_footer(format!("&L&A&R{footer}"));
        Ok(())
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
