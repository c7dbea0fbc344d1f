//! The roster and its joined files as they are read, with each problem on its row.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::session::Workspace;
use crate::error::{Diagnostic, Error, Origin};
use crate::formats::source::Files;
use crate::formats::table::{Listing, Table};

/// Beyond these, only rows with a problem are shown.
const ROWS_SHOWN: usize = 300;
const PROBLEMS_SHOWN: usize = 2000;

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
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RosterProblem {
    at: Diagnostic,
    text: String,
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RowView {
    line: usize,
    cells: Vec<String>,
}

impl Workspace {
    pub fn roster(&self) -> Result<RosterView, Error> {
        let (settings, mut view) = (self.settings_or_blank()?, RosterView::default());
        let Some(roster) = &settings.spec.roster else { return Ok(view) };
        let mut diagnostics = Vec::new();
        match settings.count_people(&self.folder) {
            Ok((count, remarks)) => {
                (view.count, view.warnings) = (Some(count), [remarks.warnings, remarks.notes].concat());
            }
            Err(error) => diagnostics = error.diagnostics,
        }
        let troubled: FxHashSet<usize> = diagnostics.iter().filter_map(|diagnostic| diagnostic.line).collect();
        let sheets = self.folder.read(&roster.file).and_then(|source| settings.roster_tables(roster, &source));
        let sheets: Vec<Option<Table>> =
            sheets.map_or_else(|_| vec![None], |tables| tables.into_iter().map(Some).collect());
        for table in &sheets {
            let listing = table.as_ref().and_then(|table| roster.listing(table).ok());
            view.files.push(FileView::new(&roster.file, None, listing.as_ref(), &troubled));
        }
        for (index, join) in roster.join.iter().enumerate() {
            let table = settings.joined_table(join, &self.folder).ok();
            let listing = table.as_ref().and_then(|table| Listing::new(table, &[join.id_column(roster)]).ok());
            view.files.push(FileView::new(&join.file, Some(index), listing.as_ref(), &troubled));
        }
        view.first_people = settings.first_people(&self.folder);
        view.problems =
            diagnostics.into_iter().take(PROBLEMS_SHOWN).map(|at| RosterProblem { text: at.to_string(), at }).collect();
        Ok(view)
    }
}

impl FileView {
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
            total: listing.rows().count(),
            ..named
        }
    }
}
