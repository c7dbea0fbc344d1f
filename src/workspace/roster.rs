//! The roster and its joined files as they are read, with each problem on its row.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::session::Workspace;
use crate::error::{Diagnostic, Error};
use crate::formats::event::value::Text;
use crate::formats::event::{Settings, guess};
use crate::formats::source::Files;
use crate::formats::table::{self, Listing, Purpose};
use crate::text::key;

/// Beyond these, only rows with a problem are shown.
const ROWS_SHOWN: usize = 300;
const PROBLEMS_SHOWN: usize = 2000;

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RosterView {
    /// The roster, then the joined files.
    files: Vec<FileView>,
    /// The people, unless there are problems.
    count: Option<usize>,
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
        let joined = roster.join.iter().map(|join| (&join.file, &join.sheet, &join.id));
        for (file, sheet, id) in [(&roster.file, &roster.sheet, &roster.id)].into_iter().chain(joined) {
            let read = self.file_view(&settings, file, sheet.as_ref(), id.as_ref(), &troubled);
            view.files.push(FileView { name: file.clone(), ..read.unwrap_or_default() });
        }
        view.problems =
            diagnostics.into_iter().take(PROBLEMS_SHOWN).map(|at| RosterProblem { text: at.to_string(), at }).collect();
        Ok(view)
    }

    fn file_view(
        &self,
        settings: &Settings,
        file: &str,
        sheet: Option<&Text>,
        id: Option<&Text>,
        troubled: &FxHashSet<usize>,
    ) -> Result<FileView, Error> {
        let table = table::read(&self.folder.read(file)?, Text::of(sheet), settings.charset, Purpose::People)?;
        let listing =
            id.map_or_else(|| guess::listing(&table), |id| Listing::new(&table, |name| name == key(&id.0)))?;
        let shown =
            listing.rows().enumerate().filter(|(index, row)| *index < ROWS_SHOWN || troubled.contains(&row.line()));
        let rows = shown.take(10 * ROWS_SHOWN).map(|(_, row)| RowView {
            line: row.line(),
            cells: (0..listing.columns.len()).map(|column| listing.get(row, column).to_owned()).collect(),
        });
        let (origin, columns) = (table.origin.file.clone(), listing.columns.clone());
        Ok(FileView { name: String::new(), origin, columns, rows: rows.collect(), total: listing.rows().count() })
    }
}
