//! More columns for the roster from another file, matched by id.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::Roster;
use super::spec::{JoinSpec, RosterSpec};
use super::value::Text;
use crate::error::{Cure, Error};
use crate::event::Lookup;
use crate::formats::table::{Listing, Table};
use crate::text::{key, quoted};

pub(super) struct Join<'a> {
    pub listing: Listing<'a>,
    id: usize,
    source: usize,
    /// For each of its columns but the id, that column and the roster's.
    targets: Vec<(usize, usize)>,
}

impl Roster {
    pub fn add_columns<'a>(
        &mut self,
        roster: &RosterSpec,
        join: &JoinSpec,
        table: &'a Table,
    ) -> Result<Join<'a>, Error> {
        let id = Text::of(join.id.as_ref().or(roster.id.as_ref()))
            .or(roster.name.0.first().map(String::as_str))
            .unwrap_or("id");
        let listing = Listing::new(table, |name| name == key(id))?;
        let (id, mut targets, mut places) = (listing.require(id)?, Vec::new(), Vec::new());
        for (column, name) in listing.columns.iter().enumerate() {
            let target = self.columns.iter().position(|known| key(known) == key(name)).unwrap_or(self.columns.len());
            if column != id {
                self.columns.extend((target == self.columns.len()).then(|| name.clone()));
                places.resize(places.len().max(target + 1), None);
                places[target] = Some(listing.place(column));
                targets.push((column, target));
            }
        }
        self.sources.push((table.origin.clone(), places));
        Ok(Join { listing, id, source: self.sources.len() - 1, targets })
    }

    pub fn join(&mut self, join: &Join, ignored: &FxHashSet<String>) -> Vec<Error> {
        let mut rows_of: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        self.rows.iter().enumerate().for_each(|(index, row)| rows_of.entry(row.id.clone()).or_default().push(index));
        let (ids, rows_of): (Vec<String>, Vec<Vec<usize>>) = rows_of.into_iter().unzip();
        let (lookup, mut errors) = (Lookup::new(ids.iter().map(String::as_str)), Vec::new());
        let ignored_loosely: FxHashSet<String> = ignored.iter().map(|text| Lookup::loose_form(text)).collect();
        for row in join.listing.rows() {
            let (id, error) =
                (join.listing.get(row, join.id), |column, message| row.error(join.listing.place(column) - 1, message));
            let Some(found) = lookup.find(id) else {
                let texts: Vec<&str> = row.cells().map(|(_, text)| text).collect();
                let mut names =
                    texts.iter().map(|text| key(text)).chain(texts.windows(2).map(|pair| key(&pair.join(" "))));
                if !(ignored_loosely.contains(&Lookup::loose_form(id)) || names.any(|name| ignored.contains(&name))) {
                    let (what, listed) = match id {
                        "" => ("the row has no id".to_owned(), texts[0]),
                        _ if lookup.is_ambiguous(id) => {
                            (format!("the id {} could be any of several people's", quoted(id)), id)
                        }
                        _ => (format!("the id {} matches nobody on the roster", quoted(id)), id),
                    };
                    let message = format!("{what}: correct it, or add {} to `ignore`", quoted(listed));
                    errors.push(error(join.id, message).with_cure(Cure::Ignore { who: listed.to_owned() }));
                }
                continue;
            };
            for &index in &rows_of[found] {
                let person = &mut self.rows[index];
                person.lines.push((join.source, row.line()));
                for &(column, target) in &join.targets {
                    let (old, new) = (&mut person.fields[target], join.listing.get(row, column));
                    if old.is_empty() {
                        new.clone_into(old);
                    } else if new.is_empty()
                        || self.roles.names_person(target)
                        || old.split("; ").any(|had| key(had) == key(new))
                    {
                        // There is nothing to add.
                    } else if self.roles.single.contains(&target) {
                        errors.push(error(
                            column,
                            format!(
                                "found {} for {}, who already has {}: keep one",
                                quoted(new),
                                person.id,
                                quoted(old)
                            ),
                        ));
                    } else {
                        *old = format!("{old}; {new}");
                    }
                }
            }
        }
        errors
    }
}
