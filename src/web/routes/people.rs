//! The roster and its joined files as they are read, with each problem on its row.

use axum::extract::State;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Answer, Shared, answer, settings};
use crate::error::Error;
use crate::formats::event::value::Text;
use crate::formats::event::{Settings, guess};
use crate::formats::listing::Listing;
use crate::formats::table::{Purpose, Table};
use crate::text::key;

/// Beyond these, only rows with a problem are sent.
const ROWS_SHOWN: usize = 300;

pub async fn read(State(app): Shared) -> Answer {
    answer(move || {
        let settings = settings::current(&app)?;
        let Some(roster) = &settings.spec.roster else {
            return Ok(json!({"files": [], "problems": [], "warnings": []}));
        };
        let (count, warnings, problems) = match settings.count_people() {
            Ok((count, remarks)) => (Some(count), [remarks.warnings, remarks.notes].concat(), Vec::new()),
            Err(error) => (None, Vec::new(), error.diagnostics),
        };
        let troubled: FxHashSet<usize> = problems.iter().filter_map(|problem| problem.line).collect();
        let joined = roster.join.iter().map(|join| (&join.file, &join.sheet, &join.id));
        let files = [(&roster.file, &roster.sheet, &roster.id)].into_iter().chain(joined).map(|(file, sheet, id)| {
            preview(&settings, file, sheet.as_ref(), id.as_ref(), &troubled)
                .unwrap_or_else(|_| json!({"name": file, "columns": [], "rows": []}))
        });
        let problems: Vec<Value> =
            problems.iter().take(2000).map(|problem| json!({"at": problem, "text": problem.to_string()})).collect();
        Ok(json!({"files": files.collect::<Vec<_>>(), "count": count, "problems": problems, "warnings": warnings}))
    })
    .await
}

fn preview(
    settings: &Settings,
    file: &str,
    sheet: Option<&Text>,
    id: Option<&Text>,
    troubled: &FxHashSet<usize>,
) -> Result<Value, Error> {
    let table = Table::read(&settings.folder.path(file), Text::of(sheet), settings.charset, Purpose::People)?;
    let listing = id.map_or_else(|| guess::listing(&table), |id| Listing::new(&table, |name| name == key(&id.0)))?;
    let shown = listing.rows().enumerate().filter(|(index, row)| *index < ROWS_SHOWN || troubled.contains(&row.line()));
    let rows = shown.take(10 * ROWS_SHOWN).map(|(_, row)| {
        json!({"line": row.line(), "cells": (0..listing.columns.len()).map(|column| listing.get(row, column)).collect::<Vec<_>>()})
    });
    Ok(
        json!({"name": file, "origin": table.origin.file, "columns": listing.columns, "rows": rows.collect::<Vec<_>>(), "total": listing.rows().count()}),
    )
}
