//! An event's settings as typed values. `event.toml` has them key by key.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::rules::RulesSpec;
use super::staff::StaffSpec;
use super::time::TimeSpec;
use super::value::{self, Spacing, Text, Texts, Unmatched, Word};
use crate::error::Error;
use crate::event::{EventKind, Public};
use crate::formats::encoding::Charset;
use crate::formats::room::{Benches, Description, Layout, RoundTables};
use crate::formats::table::{Listing, Table, TableOptions};
use crate::message::Owner;
use crate::room::{Front, Scale};
use crate::text::has_alike;

/// Columns, each with the values that a row may have in it.
pub type Filter = BTreeMap<String, Texts>;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Spec {
    pub title: Option<Text>,
    pub kind: Word<EventKind>,
    /// Of every text file that names none.
    #[serde(deserialize_with = "value::encoding")]
    pub encoding: Charset,
    /// The folder for what hallplan writes.
    #[serde(deserialize_with = "value::some_file")]
    pub state: Option<String>,
    pub roster: Option<RosterSpec>,
    /// What people wrote, and the tags that it means.
    pub needs: BTreeMap<String, Texts>,
    pub rooms: Vec<RoomSpec>,
    pub time: TimeSpec,
    pub rules: RulesSpec,
    pub print: PrintSpec,
    pub staff: Option<StaffSpec>,
    /// Sittings that have been renamed, each with the folder that it had.
    #[serde(deserialize_with = "value::folders")]
    pub folders: BTreeMap<String, String>,
    /// Statements that settle questions.
    pub answers: BTreeMap<String, bool>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [roster], with file = \"…\" under it")]
pub struct RosterSpec {
    #[serde(rename = "file", deserialize_with = "value::files")]
    pub files: Vec<String>,
    pub sheet: Texts,
    /// Sheets of people that may or may not belong, and are asked about.
    pub unsure_sheets: Texts,
    header: Option<bool>,
    /// The columns of each list, where several stand beside each other.
    pub side_by_side: Option<usize>,
    #[serde(deserialize_with = "value::encoding")]
    pub encoding: Charset,
    #[serde(deserialize_with = "value::separator")]
    separator: Option<u8>,
    pub(super) skip_hidden: Option<bool>,
    pub id: Texts,
    pub name: Texts,
    pub needs: Texts,
    pub flags: BTreeMap<String, Texts>,
    pub avoid: Texts,
    pub notes: Texts,
    pub room: Option<Text>,
    pub seat: Option<Text>,
    pub sitting: Texts,
    pub course: Option<Text>,
    #[serde(rename = "where")]
    pub only: Filter,
    pub unless: Filter,
    pub ignore: Texts,
    pub person: Vec<BTreeMap<String, Text>>,
    pub join: Vec<JoinSpec>,
    /// The people of a program that has no file for them. `files` is then what messages call them.
    #[serde(skip)]
    pub given: Option<Arc<Table>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the heading [[roster.join]], with file = \"…\" under it")]
pub struct JoinSpec {
    #[serde(deserialize_with = "value::file")]
    pub file: String,
    pub sheet: Option<Text>,
    #[serde(default, deserialize_with = "value::encoding")]
    encoding: Charset,
    #[serde(default, deserialize_with = "value::separator")]
    separator: Option<u8>,
    #[serde(default)]
    pub(super) skip_hidden: Option<bool>,
    #[serde(default)]
    id: Texts,
    #[serde(default, rename = "match")]
    pub matches: Texts,
    #[serde(default, rename = "where")]
    pub only: Filter,
    #[serde(default)]
    pub unmatched: Word<Unmatched>,
    /// A column to add, with a yes for everybody whom the file has.
    pub marks: Option<Text>,
    /// Those who had some of its ids, before a new roster gave them to others.
    #[serde(default)]
    pub earlier_names: BTreeMap<String, Text>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [[rooms]], with file = \"…\" under it")]
pub struct RoomSpec {
    #[serde(deserialize_with = "value::some_file")]
    pub file: Option<String>,
    #[serde(deserialize_with = "value::tables")]
    tables: Option<Vec<RoundTables>>,
    #[serde(deserialize_with = "value::size")]
    size: Option<[u32; 2]>,
    #[serde(deserialize_with = "value::benches")]
    benches: Option<Benches>,
    #[serde(deserialize_with = "value::seats")]
    seats: Option<u32>,
    pub layout: Option<Word<Layout>>,
    #[serde(deserialize_with = "value::scale")]
    pub scale: Option<Scale>,
    pub sheet: Option<Text>,
    #[serde(deserialize_with = "value::encoding")]
    encoding: Charset,
    #[serde(deserialize_with = "value::separator")]
    separator: Option<u8>,
    pub(super) skip_hidden: Option<bool>,
    pub seat_mark: Option<Text>,
    pub front: Option<Word<Front>>,
    pub pitch: Option<Texts>,
    pub name: Option<Text>,
    pub building: Option<Text>,
    pub tags: Texts,
    pub seat_tags: BTreeMap<String, Texts>,
    pub block: Texts,
    pub spacing: Option<Spacing>,
    #[serde(deserialize_with = "value::people")]
    pub max: Option<usize>,
    pub only: BTreeMap<String, Texts>,
    pub sittings: Texts,
    #[serde(deserialize_with = "value::days")]
    pub closed: Vec<String>,
    pub private: bool,
    /// The text of a map that a program gives in place of a file.
    #[serde(skip)]
    pub map: Option<String>,
    /// Of its heading in the settings.
    #[serde(skip)]
    pub line: Option<usize>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [print], with its keys under it")]
pub struct PrintSpec {
    pub public: Word<Public>,
    pub show: Texts,
    pub count: Option<Texts>,
    pub hide: Texts,
    pub merge: Option<Texts>,
}

impl Spec {
    pub fn staff_file(&self) -> Option<&String> {
        self.staff.as_ref()?.file.as_ref()
    }

    pub fn has_sittings(&self) -> bool {
        self.rules.rounds.is_some() || self.roster.as_ref().is_some_and(|roster| !roster.sitting.0.is_empty())
    }
}

impl RosterSpec {
    pub fn options(&self, sheet: Option<String>) -> TableOptions {
        TableOptions {
            sheet,
            charset: self.encoding,
            separator: self.separator,
            skip_hidden: self.skip_hidden == Some(true),
        }
    }

    pub fn owner(&self) -> Owner {
        Owner::File { name: self.files.first().cloned().unwrap_or_default(), join: None }
    }

    /// The columns of the id and then the name; at least one.
    pub fn identifying(&self) -> Vec<&str> {
        let named: Vec<&str> = self.id.0.iter().chain(&self.name.0).map(String::as_str).collect();
        if named.is_empty() { vec!["name"] } else { named }
    }

    /// Only what says who is on it.
    pub fn without_details(&self) -> Self {
        let Self { files, sheet, header, encoding, separator, skip_hidden, id, name, sitting, person, .. } =
            self.clone();
        let is_identifying = |column: &String| has_alike(self.identifying(), column);
        let person = person
            .into_iter()
            .map(|own| {
                own.into_iter().filter(|(column, _)| is_identifying(column) || sitting.0.contains(column)).collect()
            })
            .collect();
        let side_by_side = self.side_by_side;
        Self {
            files,
            sheet,
            header,
            side_by_side,
            encoding,
            separator,
            skip_hidden,
            id,
            name,
            sitting,
            person,
            ..Self::default()
        }
    }

    /// Whether it says how a file is read.
    pub fn has_file(&self) -> bool {
        !(self.files.is_empty() && self.sheet.0.is_empty() && self.encoding.is_none() && self.separator.is_none())
    }

    pub fn listing<'a>(&self, table: &'a Table) -> Result<Listing<'a>, Error> {
        if self.header == Some(false) {
            Listing::without_header(table)
        } else {
            Listing::new(table, &self.identifying())
        }
    }
}

impl JoinSpec {
    pub fn options(&self) -> TableOptions {
        let sheet = self.sheet.clone().map(|sheet| sheet.0);
        TableOptions {
            sheet,
            charset: self.encoding,
            separator: self.separator,
            skip_hidden: self.skip_hidden == Some(true),
        }
    }

    /// By default they are called as the roster's columns that they match.
    pub fn id_columns<'a>(&'a self, roster: &'a RosterSpec) -> Vec<&'a str> {
        let own = [&self.id, &self.matches].into_iter().find(|names| !names.0.is_empty());
        let of_roster = || vec![roster.id.0.first().or(roster.name.0.first()).map_or("id", String::as_str)];
        own.map_or_else(of_roster, |names| names.0.iter().map(String::as_str).collect())
    }
}

impl RoomSpec {
    pub fn with_map(self, name: &str, map: &str) -> Self {
        Self { name: Some(Text(name.to_owned())), map: Some(map.to_owned()), ..self }
    }

    /// What it says of the room in place of a file. There should be one at most.
    pub fn descriptions(&self) -> Vec<Description<'_>> {
        let tables = self.tables.as_deref().map(Description::Tables);
        [
            tables,
            self.size.map(Description::Size),
            self.benches.map(Description::Benches),
            self.seats.map(Description::Capacity),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn options(&self) -> TableOptions {
        let sheet = self.sheet.clone().map(|sheet| sheet.0);
        TableOptions {
            sheet,
            charset: self.encoding,
            separator: self.separator,
            skip_hidden: self.skip_hidden == Some(true),
        }
    }
}
