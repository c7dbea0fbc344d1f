//! Sittings that format 2 named after dates and times that it misread. Those that are in use keep their names, and so
//! their folders and rooms.

use rustc_hash::FxHashMap;

use super::folders::in_format_2;
use super::rows::Draft;
use crate::formats::settings::Settings;
use crate::formats::source::Files;
use crate::text::key;

pub(super) struct MisreadSittings<'a> {
    settings: &'a Settings,
    files: &'a dyn Files,
    is_in_use: FxHashMap<String, bool>,
}

impl<'a> MisreadSittings<'a> {
    pub fn new(settings: &'a Settings, files: &'a dyn Files) -> Self {
        Self { settings, files, is_in_use: FxHashMap::default() }
    }

    /// `misread` has the row's cells that were read otherwise, each after its column. Both readings match from now on.
    pub fn apply(&mut self, row: &mut Draft, misread: &[(usize, &str)], sitting_columns: &[usize]) {
        let as_it_was =
            |&column: &usize| misread.iter().find(|own| own.0 == column).map_or(&*row.fields[column], |own| own.1);
        let name = sitting_columns.iter().map(as_it_was).collect::<Vec<_>>().join(" ");
        let is_in_use = *self.is_in_use.entry(name).or_insert_with_key(|name| {
            let mut of_rooms = self.settings.spec.rooms.iter().flat_map(|room| &room.sittings.0);
            self.files.has_folder(&in_format_2(name)) || of_rooms.any(|own| key(own) == key(name))
        });
        for &(column, text) in misread {
            let other = if is_in_use && sitting_columns.contains(&column) {
                std::mem::replace(&mut row.fields[column], text.into()).into()
            } else {
                text.to_owned()
            };
            row.plain.push((column, other));
        }
    }
}
