//! The tables that the settings name, each read with its own options.

use super::Settings;
use super::spec::{JoinSpec, RosterSpec};
use crate::error::{Answer, Error};
use crate::formats::remarks::Remarks;
use crate::formats::source::{Files, Source};
use crate::formats::table::{self, Listing, Purpose, Table, TableOptions};
use crate::formats::timetable_grid;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Owner, message};
use crate::text::{has_alike, list, quoted};

impl Settings {
    /// A file's own options, with the event's encoding if it has none.
    pub fn or_default(&self, own: TableOptions) -> TableOptions {
        TableOptions { charset: own.charset.or(self.spec.encoding), ..own }
    }

    fn people_table(&self, source: &Source, owner: &Owner, own: TableOptions) -> Result<Table, Error> {
        table::read(source, &self.or_default(own), Purpose::People).map_err(|error| error.of(owner))
    }

    /// One for each of the roster's sheets, after its file. Of several files, each gives those sheets that it has.
    pub fn roster_tables<'a>(
        &self,
        roster: &'a RosterSpec,
        files: &dyn Files,
        remarks: &mut Remarks,
    ) -> Result<Vec<(&'a str, Table)>, Error> {
        let (mut tables, wanted) = (Vec::new(), &roster.sheet.0);
        for file in &roster.files {
            let source = files.read(file)?;
            let used = if wanted.is_empty() { Vec::new() } else { table::sheet_names(&source)? };
            let sheets = wanted.iter().filter(|sheet| roster.files.len() == 1 || has_alike(&used, sheet));
            let mut sheets: Vec<Option<String>> = sheets.cloned().map(Some).collect();
            sheets.resize(sheets.len().max(1), None);
            for sheet in sheets {
                let table = self.people_table(&source, &roster.owner(), roster.options(sheet))?;
                let stacked = roster.side_by_side.map(|width| Listing::new(&table, &[])?.stacked(width)).transpose()?;
                tables.push((file.as_str(), stacked.unwrap_or(table)));
            }
            self.about_unread_sheets(roster, (file, &source), used, remarks);
        }
        let read: Vec<String> = tables.iter().filter_map(|(_, table)| table.origin.sheet.clone()).collect();
        match wanted.iter().find(|sheet| !has_alike(&read, sheet)) {
            Some(sheet) => Err(self.error(sheet, format!("none of the roster's files has a sheet {}", quoted(sheet)))),
            None => Ok(tables),
        }
    }

    /// A timetable that is a grid comes as a list.
    pub fn joined_table(&self, join: &JoinSpec, files: &dyn Files) -> Result<Table, Error> {
        let table = self.people_table(&files.read(&join.file)?, &self.owner_of(join), join.options())?;
        let id = join.id_columns(self.roster()?)[0];
        let has_id = Listing::new(&table, &[id]).is_ok_and(|listing| listing.find(id).is_some());
        if has_id { Ok(table) } else { timetable_grid::as_list(&table, id).unwrap_or(Ok(table)) }
    }

    /// `join` is one of its own.
    pub fn owner_of(&self, join: &JoinSpec) -> Owner {
        let place = self.spec.roster.iter().flat_map(|roster| &roster.join).position(|own| std::ptr::eq(own, join));
        Owner::File { name: join.file.clone(), join: place }
    }

    pub fn pairs_table(&self, files: &dyn Files) -> Result<Option<Table>, Error> {
        let read = |file| table::read(&files.read(file)?, &self.or_default(TableOptions::default()), Purpose::People);
        self.spec.rules.pairs.as_deref().map(read).transpose()
    }

    pub fn staff_table(&self, files: &dyn Files) -> Option<Result<Table, Error>> {
        let options = self.or_default(self.spec.staff.as_ref()?.options());
        self.spec.staff_file().map(|file| table::read(&files.read(file)?, &options, Purpose::People))
    }

    /// The columns of those joined files that can be read.
    pub fn joined_columns(&self, files: &dyn Files) -> Vec<String> {
        let Some(roster) = &self.spec.roster else { return Vec::new() };
        let columns = |join: &JoinSpec| {
            let own = Listing::new(&self.joined_table(join, files).ok()?, &join.id_columns(roster)).ok()?.columns;
            Some(own.into_iter().chain(join.marks.clone().map(|name| name.0)))
        };
        roster.join.iter().filter_map(columns).flatten().collect()
    }

    /// Names those of a workbook's sheets that the event does not use, though they seem to list people.
    fn about_unread_sheets(
        &self,
        roster: &RosterSpec,
        (file, source): (&String, &Source),
        mut sheets: Vec<String>,
        remarks: &mut Remarks,
    ) {
        let joined = roster.join.iter().filter(|join| join.file == *file).filter_map(|join| join.sheet.as_ref());
        let rooms = self.spec.rooms.iter().filter(|room| room.file.as_ref() == Some(file));
        let rooms = rooms.filter_map(|room| room.sheet.as_ref());
        let staff =
            self.spec.staff.iter().filter(|staff| staff.file.as_ref() == Some(file)).flat_map(|staff| &staff.sheet);
        let used: Vec<String> =
            joined.chain(rooms).chain(staff).map(|sheet| &sheet.0).chain(&roster.sheet.0).cloned().collect();
        let is_only = sheets.len() == 1;
        sheets.retain(|sheet| !is_only && !has_alike(&used, sheet));
        let (unsure, mut others): (Vec<String>, _) =
            sheets.into_iter().partition(|sheet| has_alike(&roster.unsure_sheets.0, sheet));
        remarks.ask(unsure.iter().map(|sheet| {
            source.origin().error(format!("do the people on the sheet {} need seats?", quoted(sheet))).asking([
                Answer::new("They do", Key::Sheet.add(sheet.as_str())),
                Answer::stating("They do not", format!("no seat for the sheet {sheet}")),
            ])
        }));
        let (words, values) = (&WORDS.room_list, &WORDS.values);
        others.retain(|sheet| [&words.name, &values.staff].iter().all(|own| !own.has(&Phrase::of(sheet))));
        others.retain(|sheet| {
            let table = self.people_table(source, &roster.owner(), roster.options(Some(sheet.clone())));
            let has_people = |listing: Listing| {
                let has_all = roster.identifying().iter().all(|name| listing.find(name).is_some());
                (has_all && listing.rows().next().is_some()) || listing.may_hold_people()
            };
            table.is_ok_and(|table| Listing::new(&table, &roster.identifying()).is_ok_and(has_people))
        });
        let (unread, key) = (list(others.iter().map(|sheet| quoted(sheet)), 10), Key::Sheet.in_full());
        let note = message!("the people on {unread} are not read; to seat them too, add the sheet to {}", key);
        remarks.notes.extend((!unread.is_empty()).then(|| source.origin().remark(note)));
    }
}
