//! More columns for the roster from another file, matched by id or by another column.

use rustc_hash::{FxHashMap, FxHashSet};

use super::namesakes::{NameColumns, names_in, words_of};
use super::rows::Roster;
use super::selection::Ignored;
use crate::error::{Cure, Error};
use crate::event::{Lookup, is_placeholder};
use crate::formats::remarks::Remarks;
use crate::formats::settings::{JoinSpec, Settings, Unmatched};
use crate::formats::table::{Listing, Row, Table, flaw, id_flaw};
use crate::message::{Key, Message, message};
use crate::text::{called, count, key, list, quoted};

/// Of one kind, for one file.
const MOST_WARNINGS: usize = 10;

pub(super) struct Join<'a> {
    pub listing: Listing<'a>,
    id: usize,
    /// The roster's column that `id` is matched with, if that is not the roster's id.
    matches: Option<usize>,
    skips_unmatched: bool,
    /// Its place among the roster's sources.
    source: usize,
    /// For each of its columns but the id, that column and the roster's.
    targets: Vec<(usize, usize)>,
}

/// The roster's rows by the value that a join looks for.
struct Index {
    lookup: Lookup,
    rows: Vec<Vec<usize>>,
}

impl<'a> Join<'a> {
    /// Adds the file's columns to the roster.
    pub fn new(roster: &mut Roster, settings: &Settings, spec: &JoinSpec, table: &'a Table) -> Result<Self, Error> {
        let name = spec.id_column(settings.roster()?);
        let listing = Listing::new(table, &[name])?;
        let id = listing.require(name)?;
        let matches = spec.matches.as_ref().map(|name| settings.column(&roster.columns, &name.0)).transpose()?;
        let targets = roster.add_source(&listing, |column| column != id);
        let skips_unmatched = spec.unmatched.0 == Unmatched::Skip;
        Ok(Self { listing, id, matches, skips_unmatched, source: roster.sources.len() - 1, targets })
    }

    pub fn apply(&self, roster: &mut Roster, ignored: &Ignored, remarks: &mut Remarks) -> Vec<Error> {
        let (index, mut errors, mut skipped) = (self.index(roster), self.lost_keys(roster), Vec::new());
        let (names, mut misnamed) = (NameColumns::of(&self.listing), Vec::new());
        for row in self.listing.rows() {
            let id = self.listing.get(row, self.id);
            let found = index.lookup.find(id).or_else(|| index.lookup.find(self.listing.plain(row, self.id)?));
            let people = found
                .map(|found| &index.rows[found][..])
                .filter(|rows| rows.iter().all(|&other| roster.rows[other].id == roster.rows[rows[0]].id));
            let is_ambiguous = people.is_none() && (found.is_some() || index.lookup.is_ambiguous(id));
            if let Some(people) = people {
                let person = &roster.rows[people[0]];
                let name = roster.roles.name(&person.fields);
                misnamed.extend(names.other_than(&name, row).map(|other| (row, other, called(&name, &person.id))));
                let own = self.of_its_sitting(roster, people, row, &mut remarks.warnings);
                errors.extend(own.into_iter().flat_map(|person| self.merge(roster, person, row)));
            } else if ignored.has_id(id) || names_in(row).any(|name| ignored.has(&name)) {
                // The settings leave it out.
            } else if let Some(flaw) = id_flaw(id) {
                errors.push(self.listing.error(row, self.id, flaw));
            } else if self.skips_unmatched && !is_ambiguous {
                skipped.push(row);
            } else {
                errors.push(self.unmatched(row, is_ambiguous));
            }
        }
        self.report_skipped(&skipped, roster, remarks);
        for (row, written, person) in misnamed.iter().take(MOST_WARNINGS) {
            let cure = message!("if it is not theirs, correct its id, or the file's {}", Key::Match);
            let message = message!("this row has the name {}, but goes to {person}; {}", quoted(written), cure);
            remarks.warnings.push(self.listing.error(*row, self.id, message).into());
        }
        errors
    }

    /// Those of a person's rows that a joined row is about: all, unless it names one of their sittings.
    fn of_its_sitting(&self, roster: &Roster, rows: &[usize], row: Row, warnings: &mut Vec<Message>) -> Vec<usize> {
        let is_own = |target: usize| roster.sources[0].1.get(target).is_some_and(Option::is_some);
        let named = self.targets.iter().filter(|&&(column, target)| {
            roster.roles.names_exam(target) && is_own(target) && !self.listing.get(row, column).is_empty()
        });
        let is_then = |&own: &usize| {
            named.clone().all(|&(column, target)| {
                roster.rows[own].readings(target).any(|text| key(text) == key(self.listing.get(row, column)))
            })
        };
        let own: Vec<usize> = rows.iter().copied().filter(is_then).collect();
        let Some(&(column, _)) = named.clone().next().filter(|_| own.is_empty()) else { return own };
        let message =
            format!("{} has no such sitting or exam, so this row counts for all of theirs", roster.rows[rows[0]].id);
        warnings.extend((warnings.len() < MOST_WARNINGS).then(|| self.listing.error(row, column, message).into()));
        rows.to_vec()
    }

    /// The roster's values to match that have been lost.
    fn lost_keys(&self, roster: &Roster) -> Vec<Error> {
        let Some(column) = self.matches else { return Vec::new() };
        roster
            .rows
            .iter()
            .filter_map(|row| Some(roster.error(&row.lines[..1], column, id_flaw(&row.fields[column])?)))
            .collect()
    }

    fn index(&self, roster: &Roster) -> Index {
        let (mut places, mut rows, mut aliases) = (FxHashMap::default(), Vec::<Vec<usize>>::new(), Vec::new());
        for (index, row) in roster.rows.iter().enumerate() {
            let readings: Vec<&str> =
                self.matches.map_or_else(|| roster.ids_of(row).collect(), |column| row.readings(column).collect());
            let place = *places.entry(readings[0]).or_insert(rows.len());
            rows.resize(places.len(), Vec::new());
            rows[place].push(index);
            aliases.extend(readings[1..].iter().map(|&plain| (plain.to_owned(), place)));
        }
        let mut values: Vec<(&str, usize)> = places.into_iter().collect();
        values.sort_by_key(|&(_, place)| place);
        Index { lookup: Lookup::new(values.into_iter().map(|(value, _)| value)).with_aliases(&aliases), rows }
    }

    fn unmatched(&self, row: Row, is_ambiguous: bool) -> Error {
        let id = self.listing.get(row, self.id);
        let who = if id.is_empty() { row.cells().next().map_or("", |(_, text)| text) } else { id };
        let cure = message!("correct it, or add {} to {}", quoted(who), Key::Ignore);
        let message = match id {
            "" => message!("the row has no id: {}", cure),
            _ if is_ambiguous => message!("the id {} could be any of several people's: {}", quoted(id), cure),
            _ => message!(
                "the id {} matches nobody on the roster: {}; if the file covers other people too, {}",
                quoted(id),
                cure,
                Key::Unmatched.set("skip")
            ),
        };
        self.listing.error(row, self.id, message).with_cure(Cure::Ignore { who: who.to_owned() })
    }

    /// Adds a row's values to a person's.
    fn merge(&self, roster: &mut Roster, person: usize, row: Row<'a>) -> Vec<Error> {
        let (roles, person, mut errors) = (&roster.roles, &mut roster.rows[person], Vec::new());
        let own_columns = &roster.sources[person.lines[0].0].1;
        person.lines.push((self.source, row.line()));
        for &(column, target) in &self.targets {
            let (old, new) = (&mut person.fields[target], self.listing.get(row, column));
            let is_single = roles.single.contains(&target);
            // An office's sheet has its own Course or Section, which is about other exams too.
            let roster_decides = roles.names_person(target)
                || roles.names_exam(target)
                || (is_single && self.skips_unmatched && own_columns.get(target).is_some_and(Option::is_some));
            if new.is_empty() || (roster_decides && !old.is_empty()) || old.split("; ").any(|had| key(had) == key(new))
            {
                continue;
            }
            if let Some(flaw) = flaw(new).filter(|_| roles.of_arrangements().any(|used| used == target)) {
                errors.push(self.listing.error(row, column, flaw));
            } else if old.is_empty() || (is_single && is_placeholder(old)) {
                *old = new.into();
                person.plain.extend(self.listing.plain(row, column).map(|plain| (target, plain.to_owned())));
            } else if !is_single {
                *old = format!("{old}; {new}").into();
            } else if !is_placeholder(new) {
                let message =
                    format!("found {} for {}, who already has {}: keep one", quoted(new), person.id, quoted(old));
                errors.push(self.listing.error(row, column, message));
            }
        }
        errors
    }

    /// Counts the rows, and warns of those that may be about somebody on the roster after all.
    fn report_skipped(&self, skipped: &[Row], roster: &Roster, remarks: &mut Remarks) {
        let (origin, all) = (&self.listing.table.origin, self.listing.rows().count());
        if skipped.is_empty() {
            return;
        }
        if skipped.len() == all {
            let (rows, column) = (count(all, "row"), quoted(&self.listing.columns[self.id]));
            let message =
                message!("of {rows}, none matches anybody by {column}; look at its id, and at {}", Key::Match);
            remarks.warnings.push(origin.remark(message));
        } else {
            let rows = count(skipped.len(), "row");
            remarks.notes.push(origin.remark(format!("skipped {rows} of people who are not on the roster")));
        }
        let blank = skipped.iter().filter(|&&row| self.listing.get(row, self.id).is_empty());
        let blank = list(blank.map(|row| origin.place(row.line(), None)), MOST_WARNINGS);
        if !blank.is_empty() {
            let column = quoted(&self.listing.columns[self.id]);
            remarks
                .warnings
                .push(origin.remark(format!("rows with no {column} are skipped, whoever they are about: {blank}")));
        }
        let unjoined = roster.rows.iter().filter(|row| row.lines.iter().all(|&(source, _)| source != self.source));
        let by_name: FxHashMap<_, _> = unjoined
            .map(|row| (words_of(&roster.roles.name(&row.fields)), row))
            .filter(|(words, _)| !words.is_empty())
            .collect();
        let mut named = FxHashSet::default();
        for &row in skipped {
            if let Some(person) = names_in(row)
                .find_map(|name| by_name.get(&words_of(&name)))
                .filter(|person| named.len() < MOST_WARNINGS && named.insert(&person.id))
            {
                let (who, id) =
                    (called(&roster.roles.name(&person.fields), &person.id), quoted(self.listing.get(row, self.id)));
                let message = format!(
                    "this row is skipped, since {id} matches nobody, but {who} has its name; if it is theirs, correct it"
                );
                remarks.warnings.push(self.listing.error(row, self.id, message).into());
            }
        }
    }
}
