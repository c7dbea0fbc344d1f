//! `late.csv`: people who come on top of the roster. Its columns are `id`, `name` and any of the roster's.

use super::roles::Roles;
use super::rows::{Draft, Roster};
use crate::error::Error;
use crate::event::Field;
use crate::formats::settings::Settings;
use crate::formats::source::Files;
use crate::formats::table::{self, Csv, Listing, Purpose, Table, TableOptions, unguard};
use crate::text::{key, quoted, suggestion, tidy};

/// `folder` is that of a sitting.
fn read(settings: &Settings, files: &dyn Files, folder: Option<&str>) -> Result<Option<Table>, Error> {
    let options = settings.or_default(TableOptions::default());
    let table = files.late(folder)?.map(|source| table::read(&source, &options, Purpose::People)).transpose()?;
    Ok(table.filter(|table| table.rows().next().is_some()))
}

fn listing(table: &Table) -> Result<Listing<'_>, Error> {
    Listing::new(table, &["id", "name"])
}

/// Fills the roster's own id and name columns for a latecomer, so that exports have them.
fn fill_in(roles: &Roles, id: &str, name: &str, fields: &mut [Field]) {
    if let Some(&first) = roles.name.first().filter(|_| roles.name.iter().all(|&column| fields[column].is_empty())) {
        fields[first] = name.into();
    }
    if let Some(&column) = roles.id.first() {
        fields[column] = id.into();
    }
}

/// The event's latecomers, or those of each of its sittings.
pub(super) fn add_to(roster: &mut Roster, settings: &Settings, files: &dyn Files) -> Result<(), Error> {
    if !settings.spec.has_sittings() {
        return add_file(roster, settings, files, None);
    }
    (0..roster.sittings.len()).try_for_each(|sitting| add_file(roster, settings, files, Some(sitting)))
}

fn add_file(roster: &mut Roster, settings: &Settings, files: &dyn Files, sitting: Option<usize>) -> Result<(), Error> {
    let Some(table) = read(settings, files, sitting.map(|sitting| &*roster.sittings[sitting].folder))? else {
        return Ok(());
    };
    let listing = listing(&table)?;
    table.require_room_for(roster.rows.len() + table.rows().count(), roster.columns.len())?;
    let name = listing.find("name");
    let id = listing.require("id").or_else(|error| name.filter(|_| roster.roles.id.is_empty()).ok_or(error))?;
    let mut own_column = vec![None; roster.columns.len()];
    for (column, title) in
        listing.columns.iter().enumerate().filter(|&(column, _)| column != id && Some(column) != name)
    {
        let title = unguard(title);
        let Some(target) = roster.columns.iter().position(|known| key(known) == key(title)) else {
            let message = format!(
                "the roster has no column {}; {}",
                quoted(title),
                suggestion(title, roster.columns.iter().map(String::as_str))
            );
            return Err(listing.error(listing.header, column, message));
        };
        own_column[target] = Some(column);
    }
    for row in listing.rows() {
        let get = |column: Option<usize>| column.map_or("", |column| unguard(listing.get(row, column)));
        let mut fields: Box<[Field]> = own_column.iter().map(|&column| get(column).into()).collect();
        let name = Some(Field::from(tidy(get(name))))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| roster.roles.name(&fields));
        let id =
            if roster.roles.id.is_empty() && get(Some(id)).is_empty() { name.clone() } else { get(Some(id)).into() };
        fill_in(&roster.roles, &id, &name, &mut fields);
        roster.rows.push(Draft {
            id,
            name,
            fields,
            lines: vec![(roster.sources.len(), row.line())],
            is_late: true,
            sitting,
            ..Draft::default()
        });
    }
    roster.sources.push((
        table.origin.clone(),
        own_column.iter().map(|column| column.map(|column| listing.place(column))).collect(),
    ));
    Ok(())
}

/// The file with new values in the row of the id `old`, or else in a new row. With no values, that row goes. All else
/// is kept, and so are the row's earlier values in the columns `added`.
pub fn edited(
    settings: &Settings,
    (files, folder): (&dyn Files, Option<&str>),
    old: Option<&str>,
    values: Option<&[(&str, &str)]>,
    added: &[&str],
) -> Result<Vec<u8>, Error> {
    let table = read(settings, files, folder)?;
    let listing = table.as_ref().map(listing).transpose()?;
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for (row, width) in table.iter().flat_map(|table| table.rows().map(|row| (row, table.width))) {
        rows.push((0..width).map(|column| unguard(row.get(column))).collect());
    }
    let header =
        listing.map_or(0, |listing| listing.table.rows().take_while(|row| row.y() < listing.header.y()).count());
    rows.resize(rows.len().max(1), Vec::new());
    let column_of = |title: &str| rows[header].iter().position(|known| key(known) == title);
    let naming = [column_of("id"), column_of("name")];
    let is_old = |row: &Vec<&str>| {
        let id = naming.into_iter().flatten().map(|column| tidy(row[column])).find(|id| !id.is_empty());
        id.is_some_and(|id| old.is_some_and(|old| tidy(old) == id))
    };
    let place = (header + 1..rows.len()).find(|&place| is_old(&rows[place]));
    let mut rows: Vec<Vec<String>> = rows.into_iter().map(|row| row.into_iter().map(str::to_owned).collect()).collect();
    let (mut row, mut written) = (place.map(|place| rows.remove(place)).unwrap_or_default(), Vec::new());
    for &(title, value) in values.unwrap_or_default() {
        let column = (0..rows[header].len())
            .find(|column| key(&rows[header][*column]) == key(title) && !written.contains(column));
        let column = column.unwrap_or_else(|| {
            rows[header].push(title.to_owned());
            rows[header].len() - 1
        });
        row.resize(row.len().max(column + 1), String::new());
        let earlier = row[column]
            .split("; ")
            .filter(|own| !own.is_empty() && *own != value && added.iter().any(|added| key(added) == key(title)));
        row[column] = earlier.chain([value]).collect::<Vec<_>>().join("; ");
        written.push(column);
    }
    if values.is_some() {
        rows.insert(place.unwrap_or(rows.len()), row);
    }
    let (mut csv, width) = (Csv::for_file(), rows[header].len());
    for mut row in rows {
        row.resize(width, String::new());
        csv.row(row.iter().map(String::as_str));
    }
    Ok(csv.into_bytes())
}
