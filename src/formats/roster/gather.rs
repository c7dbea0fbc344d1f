//! Reads the roster's rows from its sheets, with joined files and latecomers.

use super::join::Join;
use super::late;
use super::misread::MisreadSittings;
use super::roles::Roles;
use super::rows::{Draft, Roster};
use super::selection::Ignored;
use super::typed;
use crate::error::{Code, Error};
use crate::event::Field;
use crate::formats::remarks::Remarks;
use crate::formats::settings::{RosterSpec, Settings, Spec};
use crate::formats::source::Files;
use crate::formats::table::{Listing, MAX_PEOPLE};
use crate::message::{Key, Origin, message};
use crate::text::{has_alike, number};

/// The columns that say which sheet and which file a row is from, where there are several.
pub const SHEET: &str = "Sheet";
pub const FILE: &str = "File";

/// The people whose rows can be read, and what is wrong with the others.
pub fn gather(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<(Roster, Vec<Error>), Error> {
    let spec = settings.roster()?;
    let tables = match &spec.given {
        Some(given) => vec![given.clone()],
        None => settings.roster_tables(spec, files, remarks)?.into_iter().map(|(_, table)| table.into()).collect(),
    };
    let joined = spec.join.iter().map(|join| settings.joined_table(join, files)).collect::<Result<Vec<_>, _>>()?;
    let typed = typed::table(settings, spec)?;

    let mut sheets = tables.iter().map(|table| spec.listing(table)).collect::<Result<Vec<_>, _>>()?;
    let of_files = sheets.len();
    sheets.extend(typed.as_ref().map(Listing::under_first_row).transpose()?);
    let mut roster = Roster { sheets: of_files, ..Roster::default() };
    let targets: Vec<_> = sheets.iter().map(|sheet| roster.add_source(sheet, |_| true)).collect();
    let has_sheets = of_files > 1 && tables.iter().any(|table| table.origin.sheet.is_some());
    let origins = [(SHEET, has_sheets), (FILE, spec.files.len() > 1)].map(|(name, is_wanted)| {
        let is_added = is_wanted && !has_alike(&roster.columns, name);
        roster.columns.extend(is_added.then(|| name.to_owned()));
        is_added.then(|| roster.columns.len() - 1)
    });
    let joins = spec.join.iter().zip(&joined).map(|(join, table)| Join::new(&mut roster, settings, join, table));
    let joins = joins.collect::<Result<Vec<_>, _>>()?;
    roster.roles = Roles::new(settings, spec, &roster.columns)?;
    typed.iter().try_for_each(|_| roster.require_typed_columns(settings, spec, of_files))?;
    sheets[..of_files].iter().for_each(|sheet| remarks.add(sheet.remarks().of(&spec.owner())));
    require_columns_on_each_sheet(&roster, &sheets[..of_files])?;
    refuse_too_many(spec, &sheets)?;
    let rows = tables.iter().map(|table| table.rows().count()).sum();
    let widest = tables.iter().map(AsRef::as_ref).chain(&joined).max_by_key(|table| table.width);
    widest.map_or(Ok(()), |table| table.require_room_for(rows, roster.columns.len()))?;

    roster.rows.reserve(rows);
    let mut misread = MisreadSittings::new(settings, files);
    for (source, (sheet, targets)) in sheets.iter().zip(&targets).enumerate() {
        roster.add_rows(source, sheet, targets, origins, &mut misread);
    }
    roster.rows.iter_mut().rev().take_while(|row| row.lines[0].0 == of_files).for_each(|row| row.is_typed = true);
    drop(sheets);
    drop(tables);
    let (ignored, mut errors) = (Ignored::new(&spec.ignore.0), Vec::new());
    // A timetable says what the sittings are, and so whose `late.csv` there may be.
    let (timetables, others): (Vec<&Join>, Vec<&Join>) = joins.iter().partition(|join| join.is_timetable(&roster));
    for join in timetables {
        errors.extend(join.apply_timetable(&mut roster, remarks)?);
    }
    if let Some(rounds) = settings.spec.rules.rounds {
        roster.name_rounds(rounds, settings, files)?;
    } else if !roster.roles.sitting.is_empty() {
        roster.find_sittings(settings, files)?;
    }
    late::add_to(&mut roster, settings, files)?;
    for join in others {
        errors.extend(join.apply(&mut roster, &ignored, remarks));
    }
    roster.select(&ignored, &mut errors, remarks);
    Ok((roster, errors))
}

pub fn read(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<Roster, Error> {
    let (roster, errors) = gather(settings, files, remarks)?;
    Error::gather(errors)?;
    require_people(settings, &roster).map(|()| roster)
}

/// The roster's own people, whatever is wrong with the rules, or with joined files that it can do without; nobody
/// if it cannot be read.
pub fn alone(settings: &Settings, files: &dyn Files) -> Roster {
    let Spec { encoding, roster, .. } = &settings.spec;
    let read = |roster: RosterSpec| {
        let spec = Spec { encoding: *encoding, roster: Some(roster), ..Spec::default() };
        gather(&Settings { spec, ..settings.clone() }, files, &mut Remarks::default()).ok()
    };
    let with_joins = |roster: &RosterSpec| {
        let mut plain = roster.without_details();
        plain.join.clone_from(&roster.join);
        read(plain)
    };
    roster
        .as_ref()
        .and_then(|roster| read(roster.without_details()).or_else(|| with_joins(roster)))
        .unwrap_or_default()
        .0
}

pub fn require_people(settings: &Settings, roster: &Roster) -> Result<(), Error> {
    let origin = &roster.sources[0].0;
    match roster.rows.len() {
        0 if roster.roles.only.is_empty() && !roster.roles.unless.is_empty() => {
            Err(settings.error("unless", message!("{} leaves out every row of the roster", Key::Unless)))
        }
        0 if roster.roles.only.is_empty() => Err(origin.error("there is nobody under the header")),
        0 => Err(settings.error("where", message!("no row of the roster has the values that {} asks for", Key::Where))),
        people => within_limit(people, origin),
    }
}

impl Settings {
    pub fn roster(&self) -> Result<&RosterSpec, Error> {
        let missing = || {
            self.error("", message!("there is no roster yet: add its file under {}", Key::Roster))
                .with_code(Code::Incomplete)
        };
        self.spec.roster.as_ref().filter(|roster| !roster.files.is_empty()).ok_or_else(missing)
    }
}

/// A sheet whose header differs from the others' would lose its people's ids, names, needs or groups.
fn require_columns_on_each_sheet(roster: &Roster, sheets: &[Listing]) -> Result<(), Error> {
    let (roles, is_on) =
        (&roster.roles, |sheet: &Listing, column: usize| sheet.find(&roster.columns[column]).is_some());
    let is_of_the_roster = |&column: &usize| sheets.iter().any(|sheet| is_on(sheet, column));
    let grouped = roles.single.iter().filter(|&&column| Some(column) != roles.room && Some(column) != roles.seat);
    let names_on = |sheet: &Listing| roles.name.iter().copied().filter(|&name| is_on(sheet, name)).collect::<Vec<_>>();
    let mut names: Vec<Vec<usize>> = sheets.iter().map(names_on).collect();
    names.sort_unstable();
    names.dedup();
    // One sheet may call "Name" what another calls "Student".
    let has_own_names = names.iter().all(|own| !own.is_empty()) && names.concat().len() <= roles.name.len();
    for sheet in sheets {
        let id = roles.id.first().filter(|_| !roles.id.iter().any(|&column| is_on(sheet, column)));
        let required = id
            .into_iter()
            .chain(roles.name.iter().filter(|_| !has_own_names))
            .chain(&roles.sitting)
            .chain(grouped.clone())
            .chain(roles.only.iter().map(|(column, _)| column));
        required
            .copied()
            .filter(is_of_the_roster)
            .try_for_each(|column| sheet.require(&roster.columns[column]).map(drop))?;
    }
    Ok(())
}

/// Where nobody is filtered out, too many are known before any of them takes memory.
fn refuse_too_many(spec: &RosterSpec, sheets: &[Listing]) -> Result<(), Error> {
    let named = |sheet: &Listing| {
        let column = sheet.find(spec.identifying()[0]).filter(|_| spec.only.is_empty() && spec.unless.is_empty());
        column.map_or(0, |column| sheet.rows().filter(|&row| !sheet.get(row, column).is_empty()).count())
    };
    within_limit(sheets.iter().map(named).sum::<usize>().saturating_sub(spec.ignore.0.len()), &sheets[0].table.origin)
}

fn within_limit(people: usize, origin: &Origin) -> Result<(), Error> {
    if people > MAX_PEOPLE {
        return Err(origin.error(format!("{} people are past the limit of {}", number(people), number(MAX_PEOPLE))));
    }
    Ok(())
}

impl Roster {
    fn add_rows(
        &mut self,
        source: usize,
        sheet: &Listing,
        targets: &[(usize, usize)],
        [sheet_column, file_column]: [Option<usize>; 2],
        in_use: &mut MisreadSittings,
    ) {
        let (file, stem) = (sheet.table.origin.file_name(), sheet.table.origin.file_stem());
        let id = targets.iter().find(|(_, target)| self.roles.id.first().or(self.roles.name.first()) == Some(target));
        for row in sheet.rows() {
            let (mut fields, mut plain) = (vec![Field::default(); self.columns.len()].into_boxed_slice(), Vec::new());
            for &(column, target) in targets {
                fields[target] = sheet.get(row, column).into();
                plain.extend(sheet.plain(row, column).map(|value| (target, value.to_owned())));
            }
            if let Some(column) = sheet_column {
                fields[column] = sheet.table.origin.sheet.as_deref().unwrap_or_default().into();
            }
            if let Some(column) = file_column {
                fields[column] = file.into();
                plain.push((column, stem.to_owned()));
            }
            let mut draft = Draft {
                id: self.roles.id(&fields),
                fields,
                plain,
                lines: vec![(source, row.line())],
                continues: id.is_some_and(|&(column, _)| sheet.holder(row, column).y() != row.y()),
                ..Draft::default()
            };
            let misread: Vec<_> =
                targets.iter().filter_map(|&(column, target)| Some((target, sheet.misread(row, column)?))).collect();
            if !misread.is_empty() {
                in_use.apply(&mut draft, &misread, &self.roles.sitting);
            }
            self.rows.push(draft);
        }
    }
}
