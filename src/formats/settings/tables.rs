//! The tables that the settings name, each read with its own options.

use std::sync::Arc;

use super::Settings;
use super::spec::{JoinSpec, RosterSpec};
use crate::error::Error;
use crate::formats::source::{Files, Source};
use crate::formats::table::{self, Listing, Purpose, Table, TableOptions};
use crate::message::{Key, Message, Owner, message};
use crate::text::{key, list, quoted};

impl Settings {
    /// A file's own options, with the event's encoding if it has none.
    pub fn or_default(&self, own: TableOptions) -> TableOptions {
        TableOptions { charset: own.charset.or(self.spec.encoding), ..own }
    }

    fn people_table(&self, source: &Source, owner: &Owner, own: TableOptions) -> Result<Table, Error> {
        table::read(source, &self.or_default(own), Purpose::People).map_err(|error| error.of(owner))
    }

    /// One for each of the roster's sheets.
    pub fn roster_tables(&self, roster: &RosterSpec, source: &Source) -> Result<Vec<Arc<Table>>, Error> {
        let sheets = roster.sheet.0.iter().cloned().map(Some).chain(roster.sheet.0.is_empty().then_some(None));
        sheets.map(|sheet| self.people_table(source, &roster.owner(), roster.options(sheet)).map(Arc::new)).collect()
    }

    pub fn joined_table(&self, join: &JoinSpec, files: &dyn Files) -> Result<Table, Error> {
        self.people_table(&files.read(&join.file)?, &self.owner_of(join), join.options())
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

    /// The columns of those joined files that can be read.
    pub fn joined_columns(&self, files: &dyn Files) -> Vec<String> {
        let Some(roster) = &self.spec.roster else { return Vec::new() };
        let columns = |join: &JoinSpec| {
            Some(Listing::new(&self.joined_table(join, files).ok()?, &[join.id_column(roster)]).ok()?.columns)
        };
        roster.join.iter().filter_map(columns).flatten().collect()
    }

    /// A note of the workbook's sheets that the event does not use, though they seem to list people.
    pub fn unread_sheets(&self, roster: &RosterSpec, source: &Source) -> Option<Message> {
        let joined = roster.join.iter().filter(|join| join.file == roster.file).filter_map(|join| join.sheet.as_ref());
        let rooms = self
            .spec
            .rooms
            .iter()
            .filter(|room| room.file.as_ref() == Some(&roster.file))
            .filter_map(|room| room.sheet.as_ref());
        let used: Vec<String> =
            joined.chain(rooms).map(|sheet| &sheet.0).chain(&roster.sheet.0).map(|sheet| key(sheet)).collect();
        let lists_people = |sheet: &String| {
            let table = self.people_table(source, &roster.owner(), roster.options(Some(sheet.clone())));
            let has_people = |listing: Listing| {
                let has_all = roster.identifying().iter().all(|name| listing.find(name).is_some());
                (has_all && listing.rows().next().is_some()) || listing.may_hold_people()
            };
            table.is_ok_and(|table| roster.listing(&table).is_ok_and(has_people))
        };
        roster.sheet.0.first()?;
        let unread = table::sheet_names(source).ok()?.into_iter().filter(|sheet| !used.contains(&key(sheet)));
        let unread = list(unread.filter(lists_people).map(|sheet| quoted(&sheet)), 10);
        let (key, example) = (Key::Sheet.in_full(), Key::Sheet.example(["Group A", "Group B"]));
        let cure = message!("to seat them too, give each sheet the same header, and add them to {}{}", key, example);
        (!unread.is_empty()).then(|| source.origin().remark(message!("the people on {unread} are not read; {}", cure)))
    }
}
