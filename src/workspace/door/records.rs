//! The records of who came: the log, and the lists that are made from it.

use jiff::tz::TimeZone;

use crate::error::Error;
use crate::formats::attendance::{AttendanceList, Record, Status, on_the_clock};
use crate::formats::table::Csv;
use crate::workspace::log::Present;
use crate::workspace::state::{Schedule, Snapshot, Workspace, stems_for};

impl Workspace {
    /// For programs, in UTC.
    pub fn attendance_csv(&self) -> Result<Vec<u8>, Error> {
        let ((snapshot, present), mut csv) = (self.latest_with_present()?, Csv::for_file());
        csv.row(["room", "seat", "id", "name", "checked_in_at"]);
        for row in snapshot.desk_rows(&present) {
            csv.row([
                &*row.room,
                &row.seat,
                &row.id,
                &row.name,
                present.get(&*row.id).map_or("", |attendee| &attendee.since),
            ]);
        }
        Ok(csv.into_bytes())
    }

    pub fn log_csv(&self) -> Result<Vec<u8>, Error> {
        let (mut session, mut csv) = (self.session(), Csv::for_file());
        let snapshot = session.latest()?;
        csv.row(["at", "action", "id", "room", "seat"]);
        for entry in session.log(&snapshot)?.map_or(Ok(Vec::new()), |log| log.entries_after(0))? {
            csv.row([&*entry.at, entry.action.name(), &entry.who.id, &entry.who.room, &entry.who.seat]);
        }
        Ok(csv.into_bytes())
    }

    /// Of this sitting, as its door desk has it.
    pub fn attendance(&self, zone: &TimeZone, has_courses: bool) -> Result<AttendanceList, Error> {
        let (snapshot, present) = self.latest_with_present()?;
        let mut records = snapshot.records(self.sitting_name(), &present, zone);
        records.iter_mut().filter(|_| !has_courses).for_each(|record| record.course.clear());
        Ok(AttendanceList::new(records))
    }

    /// For a download, so that it is not taken for another sitting's.
    pub fn file_name(&self, stem: &str, ending: &str) -> String {
        let sitting = self.sitting_name().and_then(|name| stems_for(name, "sitting").next());
        format!("{stem}{}.{ending}", sitting.map(|name| format!(" {name}")).unwrap_or_default())
    }
}

impl Schedule {
    pub fn attendance(&self, zone: &TimeZone) -> Result<AttendanceList, Error> {
        let mut records = Vec::new();
        for sitting in &self.sittings {
            let snapshot = sitting.snapshot.as_ref().map_err(Error::clone)?;
            let present = sitting.workspace.session().present(snapshot)?;
            records.extend(snapshot.records(sitting.name.as_deref(), &present, zone));
        }
        Ok(AttendanceList::new(records))
    }
}

impl Snapshot {
    /// Exams that are sat back to back have a record each.
    fn records(&self, sitting: Option<&str>, present: &Present, zone: &TimeZone) -> Vec<Record> {
        let (mut records, sitting, courses) = (Vec::new(), sitting.unwrap_or_default(), self.event().courses());
        for who in self.desk_rows(present).iter().map(super::DeskRow::entry) {
            let since = present.get(&who.id).map(|attendee| &attendee.since);
            let status = match since {
                Some(_) => Status::Present,
                None if present.is_empty() => Status::Unknown,
                None => Status::Absent,
            };
            let checked_in_at = since.map(|since| on_the_clock(since, zone)).unwrap_or_default();
            let own = self.loaded.find_exactly(&who.id).map_or(&[""][..], |person| &courses[person]);
            let record = Record { course: String::new(), sitting: sitting.to_owned(), who, status, checked_in_at };
            records.extend(own.iter().map(|&course| Record { course: course.to_owned(), ..record.clone() }));
        }
        records
    }
}
