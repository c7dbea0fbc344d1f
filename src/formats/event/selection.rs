//! Which rows are people of this event, such that nobody is lost in silence.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::remarks::Remarks;
use super::rows::{Draft, Roster};
use crate::error::{Cure, Error};
use crate::event::Lookup;
use crate::text::{called, count, key, list, quoted};

impl Roster {
    /// Keeps the rows that are people of this event. The first `listed` are the roster's, the others latecomers'.
    pub fn select(
        &mut self,
        listed: usize,
        ignored: &FxHashSet<String>,
        errors: &mut Vec<Error>,
        remarks: &mut Remarks,
    ) {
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
                ("", _) => errors.push(
                    self.error(
                        &row.lines,
                        id_column,
                        format!("{0} has no id: add one, or add {0} to `ignore`", quoted(&row.name)),
                    )
                    .with_cure(Cure::Ignore { who: row.name.clone() }),
                ),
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
