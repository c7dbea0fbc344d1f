//! People who are given one by one, as the table and the `[roster]` that the readers take.

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::formats::roster::holds_no_needs;
use crate::formats::settings::{RosterSpec, Settings, Text};
use crate::formats::table::{Purpose, Table, TableOptions};
use crate::message::{Key, Origin, message};
use crate::text::{key, list, quoted};

/// What messages call the table.
const FILE: &str = "people";

#[derive(Clone, Default)]
pub(super) struct People {
    columns: Vec<String>,
    places: FxHashMap<String, usize>,
    /// Each value after its column, in their order.
    rows: Vec<Vec<(usize, String)>>,
}

impl People {
    pub fn add(&mut self, values: impl Iterator<Item = (String, String)>) {
        let mut place = |column: String| {
            *self.places.entry(column).or_insert_with_key(|column| {
                self.columns.push(column.clone());
                self.columns.len() - 1
            })
        };
        let mut row: Vec<_> = values.map(|(column, value)| (place(column), value)).collect();
        row.sort_by_key(|&(column, _)| column);
        self.rows.push(row);
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Makes them the roster. A column that is called as one of its keys means what that key says.
    pub fn add_to(&self, settings: &mut Settings) -> Result<(), Error> {
        let (stated, roster) = (settings.keys()["roster"].clone(), settings.spec.roster.get_or_insert_default());
        if roster.has_file() {
            return Err(Error::new(message!(
                "the people are given one by one, so {} cannot have {} or say how one is read",
                Key::Roster,
                Key::RosterFile
            )));
        }
        let called =
            |meaning: &str| match self.columns.iter().filter(|column| key(column) == meaning).collect::<Vec<_>>()[..] {
                [first, second, ..] => Err(Error::new(format!(
                    "the people have both {} and {}: write them alike",
                    quoted(first),
                    quoted(second)
                ))),
                ref own => Ok(own.first().map(|&column| column.clone())),
            };
        let RosterSpec { id, name, needs, avoid, notes, room, seat, .. } = roster;
        for (meaning, columns) in [("id", id), ("name", name), ("needs", needs), ("avoid", avoid), ("notes", notes)] {
            columns.0.extend(called(meaning)?.filter(|_| stated[meaning].is_null()));
        }
        for (meaning, column) in [("room", room), ("seat", seat)] {
            *column = column.take().or(called(meaning)?.map(Text));
        }
        self.require_ids(roster)?;
        (roster.files, roster.given) = (vec![FILE.to_owned()], Some(self.table()?.into()));
        // To name other columns as the needs is to say that this one holds none.
        let set_aside = called("needs")?.filter(|_| !stated["needs"].is_null());
        settings.spec.answers.extend(set_aside.map(|column| (holds_no_needs(&column), true)));
        Ok(())
    }

    /// In an export such a row is a gap or a total, but here it was meant as somebody.
    fn require_ids(&self, roster: &RosterSpec) -> Result<(), Error> {
        let named: Vec<String> = roster.identifying().into_iter().map(key).collect();
        let identifies: Vec<bool> = self.columns.iter().map(|column| named.contains(&key(column))).collect();
        if !identifies.contains(&true) {
            let columns = list(self.columns.iter().map(|column| quoted(column)), 20);
            let advice = message!("say which it is with {} or {}", Key::Id, Key::Name.in_full());
            return Err(Error::new(message!("the people have no id or name among the columns {columns}: {}", advice)));
        }
        let is_known = |row: &Vec<(usize, String)>| {
            row.iter().any(|(column, text)| identifies[*column] && !text.trim().is_empty())
        };
        match self.rows.iter().position(|row| !is_known(row)) {
            Some(row) => Err(Origin::of(FILE.as_ref()).error_on(row + 2, "the person has no id or name")),
            None => Ok(()),
        }
    }

    fn table(&self) -> Result<Table, Error> {
        let mut table = Table::new(Origin::of(FILE.as_ref()), Purpose::People, &TableOptions::default());
        self.columns.iter().enumerate().try_for_each(|(x, column)| table.push(0, x, 1, column))?;
        for (row, y) in self.rows.iter().zip(1..) {
            if let Some([(column, _), _]) = row.array_windows().find(|[a, b]| a.0 == b.0) {
                return Err(table
                    .origin
                    .error_on(y + 1, format!("the person has {} twice", quoted(&self.columns[*column]))));
            }
            row.iter().try_for_each(|(x, value)| table.push(y, *x, y + 1, value))?;
        }
        Ok(table)
    }
}
