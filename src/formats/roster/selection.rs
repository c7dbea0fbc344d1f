//! Which rows are people of this event, such that nobody is lost in silence.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Draft, Roster};
use crate::error::{Answer, Cure, Error};
use crate::event::{Field, Lookup};
use crate::formats::remarks::Remarks;
use crate::formats::table::{flaw, id_flaw};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::text::names::{could_be_one_person, words};
use crate::text::{called, count, key, list, quoted};

/// The ids and names under `ignore`.
pub(super) struct Ignored<'a> {
    texts: &'a [String],
    keys: FxHashSet<String>,
    loose_forms: FxHashSet<String>,
    /// The loose forms of those that have left something out.
    used: RefCell<FxHashSet<String>>,
}

impl<'a> Ignored<'a> {
    pub fn new(texts: &'a [String]) -> Self {
        let loose_forms = texts.iter().map(|text| Lookup::loose_form(text)).collect();
        Self { texts, keys: texts.iter().map(|text| key(text)).collect(), loose_forms, used: RefCell::default() }
    }

    pub fn has(&self, text: &str) -> bool {
        !self.keys.is_empty() && self.keys.contains(&key(text)) && self.has_id(text)
    }

    /// As [`Self::has`], whatever its leading zeros.
    pub fn has_id(&self, id: &str) -> bool {
        let found = self.keys.iter().next().and_then(|_| self.loose_forms.get(&Lookup::loose_form(id)));
        self.used.borrow_mut().extend(found.cloned());
        found.is_some()
    }

    pub fn idle(&self) -> Vec<String> {
        self.texts.iter().filter(|text| !self.used.borrow().contains(&Lookup::loose_form(text))).cloned().collect()
    }
}

type IdInSitting = (Option<usize>, Field);

/// The rows that have been kept so far.
#[derive(Default)]
pub(super) struct Kept {
    pub rows: Vec<Draft>,
    pub by_id: FxHashMap<IdInSitting, usize>,
    /// The rows whose id was there already, each with its error.
    pub repeats: Vec<(Draft, Error)>,
    /// The roster's own people by their loose ids, once there is a latecomer to look for.
    listed: Option<FxHashMap<IdInSitting, Vec<usize>>>,
}

impl Roster {
    /// Keeps the rows that are people of this event.
    pub(super) fn select(&mut self, ignored: &Ignored, errors: &mut Vec<Error>, remarks: &mut Remarks) {
        let (mut kept, mut left_out, mut filtered) = (Kept::default(), Vec::new(), BTreeMap::new());
        for row in self.rows.iter_mut().filter(|row| !row.is_late) {
            row.name = self.roles.name(&row.fields);
        }
        self.leave_out_captions(ignored, remarks);
        kept.by_id.reserve(self.rows.len());
        kept.rows.reserve(self.rows.len());
        for row in std::mem::take(&mut self.rows) {
            if self.ids_of(&row).chain([row.name.as_str()]).any(|text| ignored.has(text)) {
                left_out.push(called(&row.name, &row.id));
            } else if let Some((is_unless, column)) = self.filtering_column(&row) {
                errors.extend(flaw(&row.fields[column]).map(|flaw| self.error(&row.lines, column, flaw)));
                *filtered.entry((is_unless, column, row.fields[column].clone())).or_insert(0) += 1;
            } else if let Err(error) = self.refuse_lost_values(&row).and_then(|()| self.keep(row, &mut kept, remarks)) {
                errors.push(error);
            }
        }
        errors.extend(self.settle_repeats(&mut kept, ignored, remarks));
        if !left_out.is_empty() {
            remarks.notes.push(message!("{} leaves out {}", Key::Ignore, list(left_out, 10)));
        }
        for (is_unless, setting) in [(false, Key::Where), (true, Key::Unless)] {
            let parts = filtered.iter().filter(|(own, _)| own.0 == is_unless).map(|((_, column, value), &rows)| {
                format!("{} with {} {}", count(rows, "row"), self.columns[*column], quoted(value))
            });
            let parts = list(parts, 10);
            remarks.notes.extend((!parts.is_empty()).then(|| message!("{} leaves out {parts}", setting)));
        }
        (self.rows, self.idle_ignores) = (kept.rows, ignored.idle());
        remarks.ask(self.about_idle_ignores());
    }

    /// One that is somebody's name in another order, or their id but for its zeros, was likely meant for them.
    fn about_idle_ignores(&self) -> Option<Error> {
        let forms = |id: &str, name: &str| [Lookup::loose_form(id), words(name).join(" ")];
        let idle: FxHashMap<String, &String> =
            self.idle_ignores.iter().flat_map(|text| forms(text, text).map(|form| (form, text))).collect();
        // Most names are ruled out by their length, which is quick.
        let may_be = |row: &Draft| self.idle_ignores.iter().any(|text| text.len().abs_diff(row.name.len()) < 4);
        let meant = |row: &Draft| {
            let forms = forms(&row.id, if may_be(row) { &row.name } else { "" });
            forms.iter().filter(|form| !form.is_empty()).find_map(|form| idle.get(form)).copied()
        };
        let (row, text) = self.rows.iter().take_while(|_| !idle.is_empty()).find_map(|row| Some((row, meant(row)?)))?;
        let who = called(&row.name, &row.id);
        let question = message!("{} has {}, which matches nobody: is {who} meant?", Key::Ignore, quoted(text));
        Some(self.error_at_id(row, question).asking([
            Answer::new("Leave them out", Key::Ignore.add(row.id.as_str())),
            Answer::stating("It is somebody else", format!("{text} is not {}", row.id)),
        ]))
    }

    /// A row's id, and then the same with no format if that differs.
    pub fn ids_of<'a>(&self, row: &'a Draft) -> impl Iterator<Item = &'a str> + use<'a> {
        let column = (!row.plain.is_empty() && !self.roles.id.is_empty()).then(|| self.roles.id_column(&row.fields));
        [row.id.as_str()].into_iter().chain(column.into_iter().flat_map(|column| row.readings(column).skip(1)))
    }

    /// Whether it is `unless` or `where` that leaves a row out, and by which column. Of values that joined files add up, any one will do.
    fn filtering_column(&self, row: &Draft) -> Option<(bool, usize)> {
        let passes = |column: usize, wanted: &[String]| {
            row.readings(column).chain(row.fields[column].split("; ")).any(|value| wanted.contains(&key(value)))
        };
        let by_where =
            self.roles.only.iter().find(|(column, wanted)| !row.is_late && !row.is_typed && !passes(*column, wanted));
        let by_unless =
            || self.roles.unless.iter().find(|(column, values)| self.has_cell(row, *column) && passes(*column, values));
        by_where.map(|&(column, _)| (false, column)).or_else(|| by_unless().map(|&(column, _)| (true, column)))
    }

    fn refuse_lost_values(&self, row: &Draft) -> Result<(), Error> {
        let id = id_flaw(&row.id).map(|flaw| (self.roles.id_column(&row.fields), flaw));
        let mut others = self.roles.name.iter().copied().chain(self.roles.of_arrangements());
        let lost = id.or_else(|| others.find_map(|column| Some((column, flaw(&row.fields[column])?))));
        lost.map_or(Ok(()), |(column, flaw)| Err(self.error(&row.lines, column, flaw)))
    }

    fn keep(&self, row: Draft, kept: &mut Kept, remarks: &mut Remarks) -> Result<(), Error> {
        if let Some(listed) = self.listed_as(&row, kept) {
            // A row with no name is what the door adds to the needs of somebody on the roster.
            kept.rows[listed].add(&row, self.roles.of_seat_needs().filter(|_| row.name.is_empty()));
            return Ok(());
        }
        let error = |message: Message| self.error_at_id(&row, message);
        match (row.id.as_str(), self.in_sitting(&kept.by_id, row.sitting, row.id.clone()).copied()) {
            ("", _) if !row.name.is_empty() => {
                let message = message!("{0} has no id: add one, or add {0} to {1}", quoted(&row.name), Key::Ignore);
                return Err(error(message).with_cure(Cure::Ignore { who: row.name.to_string() }));
            }
            ("", _)
                if let Some(need) = self
                    .roles
                    .of_seat_needs()
                    .map(|column| &row.fields[column])
                    .find(|cell| WORDS.mentions_need(&Phrase::of(cell))) =>
            {
                let question = message!("whose need is {}? The row has no id or name: fill them in", quoted(need));
                let after = kept.rows.last().map_or("the header", |last| &last.id);
                let answer = Answer::stating("It is nobody's", format!("nobody needs {need} after {after}"));
                remarks.ask([error(question).asking([answer])]);
            }
            // Exports have such rows between the header and the people.
            ("", _) if kept.rows.last().is_none_or(|last| last.lines[0].0 != row.lines[0].0 && !row.is_late) => {}
            ("", _) => {
                remarks.notes.push(error("the row has no id or name, and is left out".into()).into());
            }
            (id, _)
                if row.sitting.is_none()
                    && let Some(&empty) = self.roles.sitting.iter().find(|&&column| row.fields[column].is_empty()) =>
            {
                let message = format!("{} has no sitting: fill it in, or remove the row", called(&row.name, id));
                return Err(self.error(&row.lines[..1], empty, message));
            }
            (id, Some(first)) if row.is_late && !kept.rows[first].is_late => {
                let (late, owner) = (quoted(&row.name), called(&kept.rows[first].name, id));
                let question = message!(
                    "{late} has the id of {owner}: are they one person? If not, undo any check-in, and add {late} again with another id"
                );
                let answer = Answer::stating("They are one", format!("the latecomer {} is {id}", row.name));
                remarks.ask([error(question).asking([answer])]);
            }
            // The roster has caught up with the settings.
            (_, Some(first))
                if row.is_typed
                    && !self.roles.id.is_empty()
                    && could_be_one_person(&kept.rows[first].name, &row.name)
                    && self
                        .roles
                        .course
                        .is_none_or(|course| key(&kept.rows[first].fields[course]) == key(&row.fields[course])) =>
            {
                kept.rows[first].add(&row, self.roles.of_needs_and_notes());
            }
            (id, Some(first)) if self.may_be_other_exam(&kept.rows[first], &row) => {
                let mut exam = self.roles.course.into_iter().chain(self.roles.lengths.columns());
                if exam.all(|column| key(&kept.rows[first].fields[column]) == key(&row.fields[column])) {
                    let message = format!("{} stands twice for one exam, and gets one seat", called(&row.name, id));
                    remarks.notes.push(error(message.into()).into());
                    kept.rows[first].add(&row, self.roles.of_needs_and_notes());
                } else {
                    kept.rows.push(row);
                }
            }
            (_, Some(first))
                if (row.continues || self.is_in_two_files(&kept.rows[first], &row))
                    && self.roles.single.iter().all(|&column| {
                        row.fields[column].is_empty() || row.fields[column] == kept.rows[first].fields[column]
                    }) =>
            {
                kept.rows[first].add(&row, self.roles.of_needs_and_notes());
            }
            (id, Some(first)) => {
                let error = error(self.stands_twice(id, &kept.rows[first], &row));
                kept.repeats.push((row, error));
            }
            (_, None) => {
                kept.by_id.insert((row.sitting, row.id.clone()), kept.rows.len());
                kept.rows.push(row);
            }
        }
        Ok(())
    }

    /// As where a list of late entries repeats somebody.
    fn is_in_two_files(&self, first: &Draft, again: &Draft) -> bool {
        let file = |row: &Draft| (row.lines[0].0 < self.sheets).then(|| &self.sources[row.lines[0].0].0.file);
        file(first).zip(file(again)).is_some_and(|(a, b)| a != b)
            && !self.roles.id.is_empty()
            && !again.name.is_empty()
            && could_be_one_person(&first.name, &again.name)
    }

    /// Whether an id that stands twice in one sitting is one person, whose rows say which exam each is for.
    fn may_be_other_exam(&self, first: &Draft, again: &Draft) -> bool {
        self.roles.course.is_some()
            && again.sitting.is_some()
            && !again.is_late
            && could_be_one_person(&first.name, &again.name)
    }

    /// Of rounds, only a latecomer's row has a sitting: the others are in them all.
    fn in_sitting<'a, T>(
        &self,
        by_id: &'a FxHashMap<IdInSitting, T>,
        sitting: Option<usize>,
        id: Field,
    ) -> Option<&'a T> {
        let in_all = (sitting.is_some() && self.roles.sitting.is_empty()).then(|| by_id.get(&(None, id.clone())));
        in_all.flatten().or_else(|| by_id.get(&(sitting, id)))
    }

    /// A latecomer's row on the roster, if they have one. At the door, an id is often typed without its leading zeros.
    fn listed_as(&self, late: &Draft, kept: &mut Kept) -> Option<usize> {
        let Kept { rows, listed, .. } = Some(kept).filter(|_| late.is_late)?;
        let listed = listed.get_or_insert_with(|| {
            let mut listed: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for (place, row) in rows.iter().enumerate() {
                self.ids_of(row)
                    .for_each(|id| listed.entry((row.sitting, Lookup::loose_form(id).into())).or_default().push(place));
            }
            listed
        });
        let alike = self.in_sitting(listed, late.sitting, Lookup::loose_form(&late.id).into())?.iter().copied();
        alike
            .filter(|&place| could_be_one_person(&rows[place].name, &late.name))
            .min_by_key(|&place| rows[place].id != late.id)
    }
}
