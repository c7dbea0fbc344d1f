//! Rows of a joined file whose ids a new roster has given to other people.

use rustc_hash::FxHashMap;

use super::Join;
use super::index::{Found, Index};
use crate::error::Answer;
use crate::event::Field;
use crate::formats::remarks::Remarks;
use crate::formats::roster::rows::Roster;
use crate::text::names::{could_be_one_person, ids_by_name, words};
use crate::text::{exact_list, key, quoted};

impl Join<'_> {
    /// If the file is about those who had its ids, the id that each of them has now, or none. Else it asks.
    pub(super) fn earlier_owners(
        &self,
        roster: &Roster,
        index: &Index,
        remarks: &mut Remarks,
    ) -> FxHashMap<String, Option<Field>> {
        let name_of = |row: usize| roster.roles.name(&roster.rows[row].fields);
        let changed = self.spec.earlier_names.iter().filter_map(|(id, was)| match index.find(roster, id, None) {
            Found::Rows(rows) => Some((id, was.0.as_str(), name_of(rows[0]))),
            _ => None,
        });
        let changed: Vec<_> = changed.filter(|(_, was, is)| !could_be_one_person(was, is)).collect();
        let Some((id, was, is)) = changed.first() else { return FxHashMap::default() };
        let all = exact_list(changed.iter().map(|(id, was, is)| format!("{id} of {was}, now of {is}")));
        let old = Answer::stating("Those who had the ids", format!("the earlier people are meant by {all}"));
        if !self.settings.has_answer(&old) {
            let new = Answer::stating("Those who have them now", format!("the present people are meant by {all}"));
            let question = format!(
                "whom is this file about? When it was added, {} was the id of {was}, and now it is that of {is}",
                quoted(id)
            );
            remarks.ask([self.listing.table.origin.error(question).asking([old, new])]);
            return FxHashMap::default();
        }
        let ids = ids_by_name(roster.rows.iter().map(|row| (&row.id, roster.roles.name(&row.fields))));
        changed.iter().map(|(id, was, _)| (key(id), ids.get(&words(was)).copied().flatten().cloned())).collect()
    }
}
