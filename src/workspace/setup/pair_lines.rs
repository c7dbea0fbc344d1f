//! The pairs file as lines of text. A change goes to a new file, so that it can be undone.

use crate::error::Error;
use crate::formats::event::PAIR_COLUMNS;
use crate::formats::settings::{Editor, Settings};
use crate::formats::source::Files;
use crate::formats::table::{Csv, Listing, unguard};
use crate::text::key;
use crate::workspace::state::{Folder, UPLOADS};

/// A pairs file's own columns in their usual order, and then any others.
pub(super) struct Lines {
    columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Lines {
    pub fn read(settings: &Settings, files: &dyn Files) -> Result<Self, Error> {
        let mut columns = PAIR_COLUMNS.map(str::to_owned).to_vec();
        let Some(table) = settings.pairs_table(files)? else { return Ok(Self { columns, rows: Vec::new() }) };
        let listing = Listing::new(&table, &PAIR_COLUMNS)?;
        let others =
            (0..listing.columns.len()).filter(|&other| !PAIR_COLUMNS.contains(&&*key(&listing.columns[other])));
        columns.extend(others.clone().map(|other| listing.columns[other].clone()));
        let places: Vec<_> = PAIR_COLUMNS.iter().map(|name| listing.find(name)).chain(others.map(Some)).collect();
        let cell = |row, place: &Option<usize>| place.map_or("", |place| unguard(listing.get(row, place))).to_owned();
        let rows = listing.rows().map(|row| places.iter().map(|place| cell(row, place)).collect()).collect();
        Ok(Self { columns, rows })
    }

    /// With what `successor` gives in place of an id; `None` if it gives nothing for any.
    pub fn with_people(mut self, successor: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let mut has_changed = false;
        for cell in self.rows.iter_mut().flat_map(|row| &mut row[..2]) {
            if let Some(new) = successor(cell) {
                (*cell, has_changed) = (new, true);
            }
        }
        has_changed.then_some(self)
    }

    pub fn save(&self, editor: &mut Editor, drafts: &mut Folder) -> Result<(), Error> {
        let file = (!self.rows.is_empty()).then(|| drafts.add(UPLOADS, "pairs", "csv", self.to_bytes()));
        editor.set(&["rules"], "pairs", file.map(Into::into))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut csv = Csv::for_file();
        for row in [&self.columns].into_iter().chain(&self.rows) {
            csv.row((0..self.columns.len()).map(|column| row.get(column).map_or("", String::as_str)));
        }
        csv.into_bytes()
    }
}
