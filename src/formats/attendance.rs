//! Who came to which exam, by course and with the absentees first, as CSV and as a workbook.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::table::Csv;
use super::workbook::Workbook;
use crate::error::Error;
use crate::event::Entry;
use crate::text::natural_order;

const HEADER: [&str; 8] = ["course", "sitting", "room", "seat", "id", "name", "status", "checked_in_at"];

/// In the order of a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Absent,
    Present,
    /// The sitting's door desk was not used.
    Unknown,
}

/// One person at one exam.
#[derive(Clone)]
pub struct Record {
    pub course: String,
    pub sitting: String,
    pub who: Entry,
    pub status: Status,
    pub checked_in_at: String,
}

pub struct AttendanceList(Vec<Record>);

/// A time of the log as a clock on the wall showed it, in a form that spreadsheets read.
pub fn on_the_clock(logged: &str, zone: &TimeZone) -> String {
    let local = |moment: Timestamp| zone.to_datetime(moment).strftime("%F %T").to_string();
    logged.parse().map_or_else(|_| logged.to_owned(), local)
}

impl Record {
    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let status = match self.status {
            Status::Absent => "absent",
            Status::Present => "present",
            Status::Unknown => "",
        };
        let Entry { room, seat, id, name, .. } = &self.who;
        [&*self.course, &self.sitting, room, seat, id, name, status, &self.checked_in_at].into_iter()
    }
}

impl AttendanceList {
    /// The records come in the order of time. With no courses, each sitting is a list.
    pub fn new(mut records: Vec<Record>) -> Self {
        records.sort_by_cached_key(|record| (record.course.is_empty(), natural_order(&record.course)));
        let has_courses = Self::has_courses(&records);
        for list in records.chunk_by_mut(|a, b| Self::title(a, has_courses) == Self::title(b, has_courses)) {
            list.sort_by_cached_key(|record| (record.status, natural_order(&record.who.id)));
        }
        Self(records)
    }

    fn has_courses(records: &[Record]) -> bool {
        records.first().is_some_and(|record| !record.course.is_empty())
    }

    fn title(record: &Record, has_courses: bool) -> &str {
        let (own, otherwise) = if has_courses { (&record.course, "No course") } else { (&record.sitting, "Everyone") };
        if own.is_empty() { otherwise } else { own }
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut csv = Csv::for_file();
        csv.row(HEADER);
        self.0.iter().for_each(|record| csv.row(record.cells()));
        csv.into_bytes()
    }

    pub fn workbook(&self) -> Result<Vec<u8>, Error> {
        let (has_courses, mut bytes) = (Self::has_courses(&self.0), Vec::new());
        let lists = self.0.chunk_by(|a, b| Self::title(a, has_courses) == Self::title(b, has_courses));
        let sheets = lists.map(|list| (Self::title(&list[0], has_courses), list)).collect();
        let header = &HEADER.map(str::to_owned);
        Workbook { header, sheets, cells: Record::cells, footer: "Attendance" }.write(None, &mut bytes)?;
        Ok(bytes)
    }
}
