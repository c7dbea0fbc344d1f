//! More columns for the roster from another file, matched by id or by another column.

mod doubts;
mod earlier;
mod index;
mod names;
mod timetable;

pub use names::NameColumns;
pub use timetable::courses_in;

use doubts::Doubts;
use index::{Found, Index};
use names::names_in;

use super::roles::Roles;
use super::rows::{Draft, Roster};
use super::selection::Ignored;
use super::status::Statuses;
use crate::error::{Cure, Error};
use crate::event::is_placeholder;
use crate::formats::remarks::Remarks;
use crate::formats::settings::{JoinSpec, Settings, Unmatched};
use crate::formats::table::{Listing, Row, Table, flaw, id_flaw};
use crate::message::{Key, message};
use crate::text::{has_alike, key, quoted, spaced};

pub(super) struct Join<'a> {
    spec: &'a JoinSpec,
    settings: &'a Settings,
    listing: Listing<'a>,
    /// One, or those of a name.
    ids: Vec<usize>,
    /// The roster's columns that `ids` are matched with; none for the roster's id.
    matches: Vec<usize>,
    /// The values that `where` lets through.
    only: Vec<(usize, Vec<String>)>,
    /// Its place among the roster's sources.
    source: usize,
    /// For each of its columns but the id, that column and the roster's.
    targets: Vec<(usize, usize)>,
    /// The roster's column that `marks` names.
    mark: Option<usize>,
}

impl<'a> Join<'a> {
    /// Adds the file's columns to the roster.
    pub fn new(
        roster: &mut Roster,
        settings: &'a Settings,
        spec: &'a JoinSpec,
        table: &'a Table,
    ) -> Result<Self, Error> {
        let names = spec.id_columns(settings.roster()?);
        let mut listing = Listing::new(table, &names)?;
        // A timetable has a day once, beside the first of its hours.
        if let ([day, _, ..], [_, ..]) = (&settings.roster()?.sitting.0[..], &spec.matches.0[..])
            && let Some(column) = listing.find(day).filter(|_| !has_alike(&roster.columns, day))
        {
            listing.fill_down(column);
        }
        let ids = names.iter().map(|name| listing.require(name)).collect::<Result<Vec<_>, _>>()?;
        let matches =
            spec.matches.0.iter().map(|name| settings.column(&roster.columns, name)).collect::<Result<_, _>>()?;
        let only = spec
            .only
            .iter()
            .map(|(name, values)| Ok((listing.require(name)?, values.0.iter().map(|value| key(value)).collect())));
        let only = only.collect::<Result<_, Error>>()?;
        let targets = roster.add_source(&listing, |column| !ids.contains(&column));
        let mark = spec.marks.as_ref().map(|name| {
            let known = roster.columns.iter().position(|own| key(own) == key(&name.0));
            roster.columns.extend(known.is_none().then(|| name.0.clone()));
            known.unwrap_or(roster.columns.len() - 1)
        });
        Ok(Self { spec, settings, mark, listing, ids, matches, only, source: roster.sources.len() - 1, targets })
    }

    fn skips_unmatched(&self) -> bool {
        self.spec.unmatched.0 == Unmatched::Skip
    }

    /// Those that `where` lets through.
    fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let passes = |&row: &Row<'a>| {
            self.only.iter().all(|(column, wanted)| wanted.contains(&key(self.listing.get(row, *column))))
        };
        self.listing.rows().filter(passes)
    }

    fn id(&self, row: Row<'a>) -> String {
        spaced(self.ids.iter().map(|&column| self.listing.get(row, column)).filter(|part| !part.is_empty()))
    }

    pub fn apply(&self, roster: &mut Roster, ignored: &Ignored, remarks: &mut Remarks) -> Vec<Error> {
        let (index, mut errors, mut doubts) =
            (Index::new(roster, &self.matches), self.lost_keys(roster), Doubts::default());
        let (decisions, earlier) = (self.decisions(roster), self.earlier_owners(roster, &index, remarks));
        let is_denied = |row| decisions.iter().any(|&column| Statuses::is_denial(self.listing.get(row, column)));
        for row in self.rows() {
            let id = self.id(row);
            let found = match earlier.get(&key(&id)) {
                Some(Some(now)) => index.find(roster, now, None),
                Some(None) => {
                    doubts.skipped.push(row);
                    continue;
                }
                None => index.find(roster, &id, self.listing.plain(row, self.ids[0])),
            };
            // A year or a count may be the same as an id.
            let is_left_out = |name: &str| (id.is_empty() || !name.contains(char::is_numeric)) && ignored.has(name);
            if is_denied(row) {
                doubts.denied.push(row);
            } else if let Found::Rows(people) = found {
                let own = self.of_its_sitting(roster, people, row);
                doubts.matched.push((row, people[0]));
                doubts.of_other_sittings.extend(own.is_empty().then_some((row, people[0])));
                for &person in if own.is_empty() { people } else { &own } {
                    let own_columns = &roster.sources[roster.rows[person].lines[0].0].1;
                    errors.extend(self.merge(&roster.roles, own_columns, &mut roster.rows[person], row));
                }
            } else if ignored.has_id(&id) || names_in(row).any(|name| is_left_out(&name)) {
                // The settings leave it out.
            } else if let Some(flaw) = id_flaw(&id) {
                errors.push(self.listing.error(row, self.ids[0], flaw));
            } else if self.skips_unmatched() && matches!(found, Found::Nobody) {
                doubts.skipped.push(row);
            } else {
                errors.push(self.unmatched(row, matches!(found, Found::Several)));
            }
        }
        remarks.add(self.remarks(roster, &doubts).of(&self.settings.owner_of(self.spec)));
        errors
    }

    /// In a file of needs, the columns that say whether each was granted, unless `where` goes by them.
    fn decisions(&self, roster: &Roster) -> Vec<usize> {
        let is_need = |target: usize| roster.roles.of_seat_needs().any(|need| need == target);
        let has_needs = self.targets.iter().map(|&(_, target)| target).chain(self.mark).any(is_need);
        let is_decision = |&&(column, target): &&(usize, usize)| {
            !is_need(target)
                && self.only.iter().all(|&(used, _)| used != column)
                && Statuses::heads_decisions(&self.listing.columns[column])
        };
        self.targets.iter().filter(|_| has_needs).filter(is_decision).map(|&(column, _)| column).collect()
    }

    /// Those of a person's rows that a joined row is about: all, unless it names a sitting or an exam.
    fn of_its_sitting(&self, roster: &Roster, rows: &[usize], row: Row<'a>) -> Vec<usize> {
        let named = self
            .targets
            .iter()
            .filter(|&&(column, target)| roster.roles.names_exam(target) && !self.listing.get(row, column).is_empty());
        let is_then = |&own: &usize| {
            named.clone().all(|&(column, target)| {
                let own = &roster.rows[own];
                own.fields[target].is_empty() || has_alike(own.readings(target), self.listing.get(row, column))
            })
        };
        rows.iter().copied().filter(is_then).collect()
    }

    /// The roster's values to match that have been lost.
    fn lost_keys(&self, roster: &Roster) -> Vec<Error> {
        let lost = |row: &Draft| {
            self.matches
                .iter()
                .find_map(|&column| Some(roster.error(&row.lines[..1], column, id_flaw(&row.fields[column])?)))
        };
        roster.rows.iter().filter_map(lost).collect()
    }

    fn unmatched(&self, row: Row<'a>, is_ambiguous: bool) -> Error {
        let id = &*self.id(row);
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
        self.listing.error(row, self.ids[0], message).with_cure(Cure::Ignore { who: who.to_owned() })
    }

    /// Adds a row's values to a person's, whose own sheet has `own_columns`.
    fn merge(&self, roles: &Roles, own_columns: &[Option<usize>], person: &mut Draft, row: Row<'a>) -> Vec<Error> {
        let mut errors = Vec::new();
        person.lines.push((self.source, row.line()));
        self.mark.into_iter().for_each(|column| person.fields[column] = "yes".into());
        for &(column, target) in &self.targets {
            let (old, new) = (&mut person.fields[target], self.listing.get(row, column));
            let is_single = roles.single.contains(&target);
            // An office's sheet has its own Course or Section, which is about other exams too.
            let roster_decides = roles.names_person(target)
                || roles.names_exam(target)
                || (is_single && self.skips_unmatched() && own_columns.get(target).is_some_and(Option::is_some));
            if new.is_empty() || (roster_decides && !old.is_empty()) || has_alike(old.split("; "), new) {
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
}
