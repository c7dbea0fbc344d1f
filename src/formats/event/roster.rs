//! Reads the roster's rows, with joined files and latecomers.

use rustc_hash::FxHashSet;

use super::remarks::Remarks;
use super::roles::Roles;
use super::rows::{Draft, Roster};
use super::settings::Settings;
use super::value::Text;
use super::{guess, late};
use crate::error::{Code, Error, Origin};
use crate::formats::source::Files;
use crate::formats::table::{self, Listing, MAX_PEOPLE, Purpose};
use crate::text::{key, number, quoted};

pub(super) fn read(settings: &Settings, files: &dyn Files, remarks: &mut Remarks) -> Result<Roster, Error> {
    let spec = settings.spec.roster.as_ref().ok_or_else(|| {
        settings.error("", "expected a [roster] with its file and columns").with_code(Code::Incomplete)
    })?;
    let table = |file: &str, sheet: Option<&Text>| {
        table::read(&files.read(file)?, Text::of(sheet), settings.charset, Purpose::People)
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
    late::add_to(&mut roster, settings, files)?;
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
