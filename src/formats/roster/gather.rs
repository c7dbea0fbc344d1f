//! Reads the roster's rows from its sheets, with joined files and latecomers.

use super::join::Join;
use super::late;
use super::misread::MisreadSittings;
use super::roles::Roles;
use super::rows::{Draft, Roster};
use super::selection::Ignored;
use crate::error::{Code, Error};
use crate::event::Field;
use crate::formats::remarks::Remarks;
use crate::formats::settings::{RosterSpec, Settings, Spec};
use crate::formats::source::Files;
use crate::formats::table::{Listing, MAX_PEOPLE};
use crate::message::{Key, Origin, message};
use crate::text::{key, number};

/// The column that says which sheet a row is on, where there are several.
const SHEET: &str = "Sheet";

/// The people whose rows can be read, and what is wrong with the others.
pub fn gather(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<(Roster, Vec<Error>), Error> {
    let spec = settings.roster()?;
    let tables = if let Some(given) = &spec.given {
        vec![given.clone()]
    } else {
        let source = files.read(&spec.file)?;
        remarks.notes.extend(settings.unread_sheets(spec, &source));
        settings.roster_tables(spec, &source)?
    };
    let joined = spec.join.iter().map(|join| settings.joined_table(join, files)).collect::<Result<Vec<_>, _>>()?;

    let (mut roster, sheets) =
        (Roster::default(), tables.iter().map(|table| spec.listing(table)).collect::<Result<Vec<_>, _>>()?);
    let targets: Vec<_> = sheets.iter().map(|sheet| roster.add_source(sheet, |_| true)).collect();
    let adds_sheet = sheets.len() > 1 && roster.columns.iter().all(|column| key(column) != key(SHEET));
    let sheet_column = adds_sheet.then_some(roster.columns.len());
    roster.columns.extend(sheet_column.map(|_| SHEET.to_owned()));
    let joins = spec.join.iter().zip(&joined).map(|(join, table)| Join::new(&mut roster, settings, join, table));
    let joins = joins.collect::<Result<Vec<_>, _>>()?;
    roster.roles = Roles::new(settings, spec, &roster.columns)?;
    let of_joins = joins.iter().zip(&spec.join).map(|(join, own)| (&join.listing, settings.owner_of(own)));
    for (listing, owner) in of_joins.chain(sheets.iter().map(|sheet| (sheet, spec.owner()))) {
        remarks.add(listing.remarks().of(&owner));
    }
    require_columns_on_each_sheet(&roster, &sheets)?;
    refuse_too_many(spec, &sheets)?;
    let rows = tables.iter().map(|table| table.rows().count()).sum();
    let widest = tables.iter().map(AsRef::as_ref).chain(&joined).max_by_key(|table| table.width);
    widest.map_or(Ok(()), |table| table.require_room_for(rows, roster.columns.len()))?;

    roster.rows.reserve(rows);
    let mut misread = MisreadSittings::new(settings, files);
    for (source, (sheet, targets)) in sheets.iter().zip(&targets).enumerate() {
        roster.add_rows(source, sheet, targets, sheet_column, &mut misread);
    }
    drop(sheets);
    drop(tables);
    if !roster.roles.sitting.is_empty() {
        roster.find_sittings(settings, files)?;
    }
    late::add_to(&mut roster, settings, files)?;
    let (ignored, mut errors) = (Ignored::new(&spec.ignore.0), Vec::new());
    for join in &joins {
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

/// The roster's own people, whatever is wrong with the joined files or the rules; nobody if it cannot be read.
pub fn alone(settings: &Settings, files: &dyn Files) -> Roster {
    let (mut plain, Spec { encoding, roster, .. }) = (settings.clone(), &settings.spec);
    plain.spec =
        Spec { encoding: *encoding, roster: roster.as_ref().map(RosterSpec::without_details), ..Spec::default() };
    gather(&plain, files, &mut Remarks::default()).unwrap_or_default().0
}

pub fn require_people(settings: &Settings, roster: &Roster) -> Result<(), Error> {
    let origin = &roster.sources[0].0;
    match roster.rows.len() {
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
        self.spec.roster.as_ref().filter(|roster| !roster.file.is_empty()).ok_or_else(missing)
    }
}

/// A sheet whose header differs from the others' would lose its people's ids, names, needs or groups.
fn require_columns_on_each_sheet(roster: &Roster, sheets: &[Listing]) -> Result<(), Error> {
    let (roles, is_on) =
        (&roster.roles, |sheet: &Listing, column: usize| sheet.find(&roster.columns[column]).is_some());
    let is_of_the_roster = |&column: &usize| sheets.iter().any(|sheet| is_on(sheet, column));
    let grouped = roles.single.iter().filter(|&&column| Some(column) != roles.room && Some(column) != roles.seat);
    for sheet in sheets {
        let id = roles.id.first().filter(|_| !roles.id.iter().any(|&column| is_on(sheet, column)));
        let required = id
            .into_iter()
            .chain(&roles.name)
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
        let column = sheet.find(spec.identifying()[0]).filter(|_| spec.only.is_empty());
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
        sheet_column: Option<usize>,
        in_use: &mut MisreadSittings,
    ) {
        for row in sheet.rows() {
            let (mut fields, mut plain) = (vec![Field::default(); self.columns.len()].into_boxed_slice(), Vec::new());
            for &(column, target) in targets {
                fields[target] = sheet.get(row, column).into();
                plain.extend(sheet.plain(row, column).map(|value| (target, value.to_owned())));
            }
            if let Some(column) = sheet_column {
                fields[column] = sheet.table.origin.sheet.as_deref().unwrap_or_default().into();
            }
            let mut draft = Draft {
                id: self.roles.id(&fields),
                fields,
                plain,
                lines: vec![(source, row.line())],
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
