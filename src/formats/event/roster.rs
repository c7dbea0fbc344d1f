//! The roster's rows, with joined files and latecomers, such that nobody is lost in silence.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::people::Roles;
use super::value::Text;
use super::{Remarks, Settings, guess, late};
use crate::error::{Error, Origin};
use crate::event::Lookup;
use crate::formats::listing::Listing;
use crate::formats::table::{MAX_PEOPLE, Purpose, Table};
use crate::text::{called, count, key, list, number, quoted};

pub(super) struct Roster {
    pub columns: Vec<String>,
    pub roles: Roles,
    pub rows: Vec<Draft>,
    /// Each file that rows or values came from, with the place in it of each of the roster's columns.
    pub sources: Vec<(Origin, Vec<Option<usize>>)>,
}

/// A person's values, and where they were read.
pub(super) struct Draft {
    pub id: String,
    pub name: String,
    pub fields: Vec<String>,
    /// The source and line of the row itself, then of each joined row.
    pub lines: Vec<(usize, usize)>,
}

pub(super) fn read(settings: &Settings, remarks: &mut Remarks) -> Result<Roster, Error> {
    let spec = settings
        .spec
        .roster
        .as_ref()
        .ok_or_else(|| settings.error("", "expected a [roster] with its file and columns"))?;
    let table = |file: &str, sheet: Option<&Text>| {
        Table::read(&settings.folder.path(file), Text::of(sheet), settings.charset, Purpose::People)
    };
    let main = table(&spec.file, spec.sheet.as_ref())?;
    let joined = spec.join.iter().map(|join| table(&join.file, join.sheet.as_ref())).collect::<Result<Vec<_>, _>>()?;

    let named: FxHashSet<String> = spec.id.iter().map(|id| &id.0).chain(&spec.name.0).map(|name| key(name)).collect();
    let main = Listing::new(&main, |name| named.contains(name) || (named.is_empty() && name == "name"))?;
    let mut roster =
        Roster { columns: main.columns.clone(), roles: Roles::default(), rows: Vec::new(), sources: Vec::new() };
    roster
        .sources
        .push((main.table.origin.clone(), (0..main.columns.len()).map(|column| Some(main.place(column))).collect()));
    let joins = spec
        .join
        .iter()
        .zip(&joined)
        .map(|(join, table)| roster.add_columns(spec, join, table))
        .collect::<Result<Vec<_>, _>>()?;
    roster.roles = Roles::new(settings, spec, &roster.columns)?;
    remarks.warnings.extend(joins.iter().map(|join| &join.listing).chain([&main]).flat_map(Listing::doubts));
    if let Some(unused) =
        roster.columns.iter().find(|column| guess::is_needs(column)).filter(|_| spec.needs.0.is_empty())
    {
        remarks.warnings.push(format!(
            "the column {0} is not used; if it holds needs, add needs = {0} under [roster]",
            quoted(unused)
        ));
    }

    // Where nobody is filtered out, too many are known before any of them takes memory.
    let identifying = roster
        .roles
        .id
        .or(roster.roles.name.first().copied())
        .filter(|&column| column < main.columns.len() && spec.only.is_empty());
    let named = identifying.map_or(0, |column| main.rows().filter(|&row| !main.get(row, column).is_empty()).count());
    within_limit(named.saturating_sub(spec.ignore.0.len()), &main.table.origin)?;
    for row in main.rows() {
        let mut fields: Vec<String> = (0..main.columns.len()).map(|column| main.get(row, column).to_owned()).collect();
        fields.resize(roster.columns.len(), String::new());
        roster.rows.push(Draft {
            id: roster.roles.id(&fields),
            name: String::new(),
            fields,
            lines: vec![(0, row.line())],
        });
    }
    let listed = roster.rows.len();
    late::add_to(&mut roster, settings)?;
    let ignored: FxHashSet<String> = spec.ignore.0.iter().map(|text| key(text)).collect();
    let mut errors = Vec::new();
    for join in &joins {
        errors.extend(roster.join(join, &ignored));
    }
    roster.select(listed, &ignored, &mut errors, remarks);
    Error::gather(errors)?;
    match roster.rows.len() {
        0 if spec.only.is_empty() => Err(main.table.origin.error("there is nobody under the header")),
        0 => Err(settings.error("where", "no row of the roster has the values that `where` asks for")),
        people => within_limit(people, &main.table.origin).map(|()| roster),
    }
}

fn within_limit(people: usize, origin: &Origin) -> Result<(), Error> {
    if people > MAX_PEOPLE {
        return Err(origin.error(format!("{} people are past the limit of {}", number(people), number(MAX_PEOPLE))));
    }
    Ok(())
}

impl Roster {
    /// An error in one of a person's values, in the last of their files that has the column.
    pub fn error(&self, lines: &[(usize, usize)], column: usize, message: String) -> Error {
        let place =
            |&(source, line): &(usize, usize)| Some((source, line, self.sources[source].1.get(column).copied()??));
        match lines.iter().rev().find_map(place) {
            Some((source, line, column)) => self.sources[source].0.error_at(line, column, message),
            None => self.sources[lines[0].0].0.error_on(lines[0].1, message),
        }
    }

    /// Keeps the rows that are people of this event. The first `listed` are the roster's, the others latecomers'.
    fn select(&mut self, listed: usize, ignored: &FxHashSet<String>, errors: &mut Vec<Error>, remarks: &mut Remarks) {
        let (mut kept, mut seen): (Vec<Draft>, FxHashMap<String, usize>) = Default::default();
        let (mut ignoring, mut filtered, mut on_roster) = (Vec::new(), BTreeMap::new(), None);
        let id_column = self.roles.id.or(self.roles.name.first().copied()).unwrap_or(0);
        for (index, mut row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            let is_late = index >= listed;
            if !is_late {
                row.name = self.roles.name(&row.fields);
            }
            let is_ignored =
                !ignored.is_empty() && [&row.id, &row.name].iter().any(|text| ignored.contains(&key(text)));
            if is_ignored {
                ignoring.push(called(&row.name, &row.id));
                continue;
            }
            let unwanted = self
                .roles
                .only
                .iter()
                .find(|(column, wanted)| !is_late && !wanted.contains(&key(&row.fields[*column])));
            if let Some(&(column, _)) = unwanted {
                *filtered.entry((column, row.fields[column].clone())).or_insert(0) += 1;
                continue;
            }
            // At the door, an id is often typed without its leading zeros.
            let identity = |row: &Draft| (Lookup::loose_form(&row.id), key(&row.name));
            if is_late
                && on_roster
                    .get_or_insert_with(|| kept.iter().map(identity).collect::<FxHashSet<_>>())
                    .contains(&identity(&row))
            {
                continue;
            }
            if let Some(&column) =
                self.roles.name.iter().chain(&self.roles.id).find(|&&column| row.fields[column].contains('\n'))
            {
                let message = format!(
                    "{} runs over several lines; if it swallows other people, remove the stray quotes",
                    quoted(&row.fields[column])
                );
                remarks.warnings.push(self.error(&row.lines, column, message).to_string());
            }
            match (row.id.as_str(), seen.get(&row.id).map(|&first| kept[first].lines[0])) {
                // Exports have such rows between the header and the people.
                ("", _) if row.name.is_empty() && kept.is_empty() => {}
                ("", _) if row.name.is_empty() => remarks.warnings.push(
                    self.error(&row.lines, id_column, "the row has no id or name, and is left out".to_owned())
                        .to_string(),
                ),
                ("", _) => errors.push(self.error(
                    &row.lines,
                    id_column,
                    format!("{0} has no id: add one, or add {0} to `ignore`", quoted(&row.name)),
                )),
                (_, Some((source, _))) if is_late && source == 0 => {}
                (id, Some((source, line))) => {
                    let what = if self.roles.id.is_some() {
                        "give each person one row and an id of their own"
                    } else {
                        "name an `id` column to tell namesakes apart"
                    };
                    let first = self.sources[source].0.place(line, None);
                    row.lines.truncate(1);
                    errors.push(self.error(
                        &row.lines,
                        id_column,
                        format!("the id {} stands twice, here and on {first}: {what}", quoted(id)),
                    ));
                }
                (_, None) => {
                    seen.insert(row.id.clone(), kept.len());
                    kept.push(row);
                }
            }
        }
        if !ignoring.is_empty() {
            remarks.notes.push(format!("`ignore` leaves out {}", list(ignoring, 10)));
        }
        if !filtered.is_empty() {
            let parts = filtered.iter().map(|((column, value), &rows)| {
                format!("{} with {} {}", count(rows, "row"), self.columns[*column], quoted(value))
            });
            remarks.notes.push(format!("`where` leaves out {}", list(parts, 10)));
        }
        self.rows = kept;
    }
}
