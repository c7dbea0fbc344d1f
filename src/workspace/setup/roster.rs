//! The roster and its joined files as they are read, with each problem on its row.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::error::{Cure, Diagnostic, Error};
use crate::event::{Person, Venue};
use crate::formats::event::PartialReading;
use crate::formats::remarks::Remarks;
use crate::formats::roster::address_column;
use crate::formats::source::Files;
use crate::formats::table::{Listing, sheet_names};
use crate::formats::week::Sitting;
use crate::message::{Message, Origin};
use crate::text::has_alike;
use crate::workspace::state::{Reading, Workspace};

/// Beyond these, only rows with a problem are shown.
const ROWS_SHOWN: usize = 300;
const PROBLEMS_SHOWN: usize = 2000;
/// A column with more different values than this is not one to choose from.
const MOST_VALUES: usize = 300;

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RosterView {
    /// The roster's sheets, then the joined files.
    files: Vec<FileView>,
    /// The people, unless there are problems.
    count: Option<usize>,
    /// A few names and ids, as they are read.
    first_people: Vec<String>,
    problems: Vec<RosterProblem>,
    warnings: Vec<Message>,
    /// Of the roster and the joined files together.
    columns: Vec<String>,
    /// The one that the mail merge has by default.
    address_column: Option<String>,
    /// Everyone who can be read, even while other rows have problems.
    people: Vec<PersonRead>,
    /// The needs that no seat is tagged with, even while there is no room.
    unknown_needs: Vec<String>,
    /// Of all seats.
    tags: BTreeSet<String>,
    sittings: Vec<String>,
    /// Each sitting as it was read.
    week: Vec<String>,
    /// Those that have a sitting with a start, in words that `closed` takes.
    days: Vec<String>,
    questions: Vec<Diagnostic>,
    conflicts: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PersonRead {
    id: String,
    name: String,
    needs: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RosterProblem {
    at: Diagnostic,
    text: Message,
}

/// One that cannot be read has only its name.
#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FileView {
    name: String,
    /// The file as problems name it.
    origin: String,
    sheet: Option<String>,
    /// Which joined file it is, unless it is the roster.
    join: Option<usize>,
    columns: Vec<String>,
    rows: Vec<RowView>,
    total: usize,
    /// For each column, its different values, if they are few.
    values: Vec<Option<Vec<String>>>,
    /// All of the workbook's, read or not.
    sheets: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RowView {
    line: usize,
    cells: Vec<String>,
}

impl Workspace {
    pub fn roster(&self) -> Result<RosterView, Error> {
        let settings = self.settings_or_blank()?;
        let Some(roster) = &settings.spec.roster else { return Ok(RosterView::default()) };
        let mut view = RosterView::of(settings.read_partly(&self.folder));
        // What lies in the folder is weighed against the whole event, which takes a second reading.
        let may_have_leftovers = !view.sittings.is_empty() || !self.folder.sharers().is_empty();
        if let Some(Ok(reading)) = may_have_leftovers.then(|| Reading::of(&self.folder)) {
            view.questions.clone_from(&reading.remarks.questions);
        }
        let troubled: FxHashSet<usize> = view.problems.iter().filter_map(|problem| problem.at.at.line).collect();
        match settings.roster_tables(roster, &self.folder, &mut Remarks::default()) {
            Ok(tables) => view.files.extend(
                tables
                    .iter()
                    .map(|(file, table)| FileView::new(file, None, roster.listing(table).ok().as_ref(), &troubled)),
            ),
            Err(_) => view.files.extend(roster.files.iter().map(|file| FileView::new(file, None, None, &troubled))),
        }
        for (index, join) in roster.join.iter().enumerate() {
            let table = settings.joined_table(join, &self.folder).ok();
            let listing = table.as_ref().and_then(|table| Listing::new(table, &join.id_columns(roster)).ok());
            view.files.push(FileView::new(&join.file, Some(index), listing.as_ref(), &troubled));
        }
        for file in &mut view.files {
            file.blank_columns(&settings.spec.print.hide.0);
            file.sheets = self.folder.read(&file.name).and_then(|source| sheet_names(&source)).unwrap_or_default();
        }
        Ok(view)
    }
}

impl RosterView {
    fn of(reading: PartialReading) -> Self {
        let people = everyone(&reading);
        let first_people = reading.first_people();
        let address_column = address_column(&reading.columns, &reading.people).map(|own| reading.columns[own].clone());
        let PartialReading { columns, week, rooms, mut problems, unknown_needs, remarks, .. } = reading;
        let need = |unknown: &Diagnostic| match &unknown.cure {
            Some(Cure::Need { need, .. }) => Some(need.clone()),
            _ => None,
        };
        if !rooms.is_empty() {
            problems.extend_from_slice(&unknown_needs);
        }
        let mut days: Vec<String> =
            week.sittings.iter().filter_map(|own| Some(own.slot.as_ref()?.day.clone())).collect();
        days.dedup();
        days.retain(|day| !day.is_empty());
        let shown = problems.iter().take(PROBLEMS_SHOWN);
        Self {
            files: Vec::new(),
            count: problems.is_empty().then_some(people.len()),
            first_people,
            problems: shown.map(|at| RosterProblem { text: at.into(), at: at.clone() }).collect(),
            warnings: [remarks.warnings, remarks.notes].concat(),
            columns,
            address_column,
            people,
            unknown_needs: unknown_needs.iter().filter_map(need).collect(),
            tags: rooms
                .iter()
                .flat_map(Venue::all_tags)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(str::to_owned)
                .collect(),
            sittings: week.sittings.iter().map(|sitting| sitting.name.text.clone()).collect(),
            week: week.sittings.iter().map(Sitting::in_words).collect(),
            days,
            questions: remarks.questions,
            conflicts: week.known_conflicts().len(),
        }
    }
}

/// Each with the needs and notes of all their sittings.
fn everyone(reading: &PartialReading) -> Vec<PersonRead> {
    let (mut people, mut places) = (Vec::new(), FxHashMap::default());
    for person @ Person { id, name, .. } in &reading.people {
        let notes = &person.requests().notes;
        let needs = &person.shown_needs().map(str::to_owned).collect();
        let place = *places.entry(id).or_insert(people.len());
        if place == people.len() {
            people.push(PersonRead {
                id: id.to_string(),
                name: name.to_string(),
                needs: Vec::new(),
                notes: Vec::new(),
            });
        }
        let own = &mut people[place];
        for (known, more) in [(&mut own.needs, needs), (&mut own.notes, notes)] {
            known.extend(more.iter().filter(|text| !known.contains(text)).cloned().collect::<Vec<_>>());
        }
    }
    people
}

fn values(listing: &Listing, column: usize) -> Option<Vec<String>> {
    let mut found = BTreeSet::new();
    for row in listing.rows() {
        if found.insert(listing.get(row, column)) && found.len() > MOST_VALUES {
            return None;
        }
    }
    Some(found.into_iter().map(str::to_owned).collect())
}

impl FileView {
    fn blank_columns(&mut self, hidden: &[String]) {
        let is_hidden = |column: &usize| has_alike(hidden, &self.columns[*column]);
        for column in (0..self.columns.len()).filter(is_hidden) {
            self.values[column] = None;
            self.rows.iter_mut().for_each(|row| "(hidden)".clone_into(&mut row.cells[column]));
        }
    }

    /// `troubled` are the lines that have a problem.
    fn new(file: &str, join: Option<usize>, listing: Option<&Listing>, troubled: &FxHashSet<usize>) -> Self {
        let named = Self { name: file.to_owned(), join, ..Self::default() };
        let Some(listing) = listing else { return named };
        let shown =
            listing.rows().enumerate().filter(|(index, row)| *index < ROWS_SHOWN || troubled.contains(&row.line()));
        let rows = shown.take(10 * ROWS_SHOWN).map(|(_, row)| RowView {
            line: row.line(),
            cells: (0..listing.columns.len()).map(|column| listing.get(row, column).to_owned()).collect(),
        });
        let Origin { file: origin, sheet } = listing.table.origin.clone();
        Self {
            origin,
            sheet,
            columns: listing.columns.clone(),
            rows: rows.collect(),
            values: (0..listing.columns.len()).map(|column| values(listing, column)).collect(),
            total: listing.rows().count(),
            ..named
        }
    }
}
