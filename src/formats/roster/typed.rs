//! The people under `[[roster.person]]`, who are in no file.

use super::rows::Roster;
use crate::error::Error;
use crate::formats::settings::{RosterSpec, Settings};
use crate::formats::table::{Purpose, Table, TableOptions};
use crate::text::{has_alike, key, quoted, suggestion};

/// With a column for each of their keys, and a row for each of them on the line of its heading.
pub(super) fn table(settings: &Settings, spec: &RosterSpec) -> Result<Option<Table>, Error> {
    let mut columns: Vec<&String> = spec.person.iter().flat_map(|person| person.keys()).collect();
    columns.sort_by_key(|name| key(name));
    columns.dedup_by_key(|name| key(name));
    let mut table = Table::new(settings.origin.clone(), Purpose::People, &TableOptions::default());
    columns.iter().enumerate().try_for_each(|(x, name)| table.push(0, x, 1, name))?;
    let headings =
        settings.text.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with("[[roster.person]]"));
    let lines = headings.map(|(_, line)| line).chain(std::iter::repeat(1));
    for ((person, line), y) in spec.person.iter().zip(lines).zip(1..) {
        for (x, column) in columns.iter().enumerate() {
            let value = person.iter().find(|(name, _)| key(name) == key(column));
            table.push(y, x, line, value.map_or("", |(_, value)| &value.0))?;
        }
    }
    Ok((!columns.is_empty()).then_some(table))
}

impl Roster {
    /// Their keys are the roster's columns, or new ones for needs and notes. Any other is a slip.
    pub(super) fn require_typed_columns(
        &self,
        settings: &Settings,
        spec: &RosterSpec,
        source: usize,
    ) -> Result<(), Error> {
        let is_known = |column: usize| {
            let mut others = self.sources.iter().enumerate().filter(|&(other, _)| other != source);
            others.any(|(_, (_, places))| places.get(column).is_some_and(Option::is_some))
                || self.roles.of_needs_and_notes().any(|used| used == column)
        };
        let is_typed = |name: &String| has_alike(spec.person.iter().flat_map(|person| person.keys()), name);
        let known =
            || (0..self.columns.len()).filter(|&column| is_known(column)).map(|column| self.columns[column].as_str());
        match self.columns.iter().enumerate().find(|&(column, name)| !is_known(column) && is_typed(name)) {
            Some((_, name)) => Err(settings
                .error(name, format!("the roster has no column {}; {}", quoted(name), suggestion(name, known())))),
            None => Ok(()),
        }
    }
}
