//! Which rows are people of this event, such that nobody is lost in silence.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{Draft, Roster};
use super::when::columns_of;
use crate::error::{Cure, Error};
use crate::event::{Field, Lookup};
use crate::formats::remarks::Remarks;
use crate::formats::table::{flaw, id_flaw};
use crate::formats::words::Phrase;
use crate::message::{Key, Message, message};
use crate::text::names::could_be_one_person;
use crate::text::{called, count, key, list, quoted};

/// The ids and names under `ignore`.
pub(super) struct Ignored {
    keys: FxHashSet<String>,
    loose_forms: FxHashSet<String>,
}

impl Ignored {
    pub fn new(texts: &[String]) -> Self {
        let loose_forms = texts.iter().map(|text| Lookup::loose_form(text)).collect();
        Self { keys: texts.iter().map(|text| key(text)).collect(), loose_forms }
    }

    pub fn has(&self, text: &str) -> bool {
        !self.keys.is_empty() && self.keys.contains(&key(text))
    }

    /// As [`Self::has`], whatever its leading zeros.
    pub fn has_id(&self, id: &str) -> bool {
        !self.keys.is_empty() && self.loose_forms.contains(&Lookup::loose_form(id))
    }
}

type IdInSitting = (Option<usize>, Field);

/// The rows that have been kept so far.
#[derive(Default)]
struct Kept {
    rows: Vec<Draft>,
    by_id: FxHashMap<IdInSitting, usize>,
    /// The rows whose id was there already, each with its error.
    repeats: Vec<(Draft, Error)>,
    /// The roster's own people by their loose ids, once there is a latecomer to look for.
    listed: Option<FxHashMap<IdInSitting, Vec<usize>>>,
}

impl Roster {
    /// Keeps the rows that are people of this event.
    pub(super) fn select(&mut self, ignored: &Ignored, errors: &mut Vec<Error>, remarks: &mut Remarks) {
        let (mut kept, mut left_out, mut filtered) = (Kept::default(), Vec::new(), BTreeMap::new());
        kept.by_id.reserve(self.rows.len());
        kept.rows.reserve(self.rows.len());
        for mut row in std::mem::take(&mut self.rows) {
            if !row.is_late {
                row.name = self.roles.name(&row.fields);
            }
            if self.ids_of(&row).chain([row.name.as_str()]).any(|text| ignored.has(text)) {
                left_out.push(called(&row.name, &row.id));
            } else if let Some(column) = self.filtering_column(&row) {
                errors.extend(flaw(&row.fields[column]).map(|flaw| self.error(&row.lines, column, flaw)));
                *filtered.entry((column, row.fields[column].clone())).or_insert(0) += 1;
            } else if let Err(error) = self.refuse_lost_values(&row).and_then(|()| self.keep(row, &mut kept, remarks)) {
                errors.push(error);
            }
        }
        errors.extend(self.about_repeats(&kept));
        if !left_out.is_empty() {
            remarks.notes.push(message!("{} leaves out {}", Key::Ignore, list(left_out, 10)));
        }
        if !filtered.is_empty() {
            let parts = filtered.iter().map(|((column, value), &rows)| {
                format!("{} with {} {}", count(rows, "row"), self.columns[*column], quoted(value))
            });
            remarks.notes.push(message!("{} leaves out {}", Key::Where, list(parts, 10)));
        }
        self.rows = kept.rows;
    }

    /// A row's id, and then the same with no format if that differs.
    pub fn ids_of<'a>(&self, row: &'a Draft) -> impl Iterator<Item = &'a str> + use<'a> {
        let column = (!row.plain.is_empty() && !self.roles.id.is_empty()).then(|| self.roles.id_column(&row.fields));
        [row.id.as_str()].into_iter().chain(column.into_iter().flat_map(|column| row.readings(column).skip(1)))
    }

    /// The column by which `where` leaves a row out. Of values that joined files add up, any one will do.
    fn filtering_column(&self, row: &Draft) -> Option<usize> {
        let passes = |column: usize, wanted: &[String]| {
            row.readings(column).chain(row.fields[column].split("; ")).any(|value| wanted.contains(&key(value)))
        };
        self.roles
            .only
            .iter()
            .find(|(column, wanted)| !row.is_late && !passes(*column, wanted))
            .map(|&(column, _)| column)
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
        if let Some(&column) =
            self.roles.name.iter().chain(&self.roles.id).find(|&&column| row.fields[column].contains('\n'))
        {
            let cure = "if it swallows other people, remove the stray quotes";
            let message = format!("{} runs over several lines; {cure}", quoted(&row.fields[column]));
            remarks.warnings.push(self.error(&row.lines, column, message).into());
        }
        let error = |message: Message| self.error(&row.lines[..1], self.roles.id_column(&row.fields), message);
        match (row.id.as_str(), kept.by_id.get(&(row.sitting, row.id.clone())).copied()) {
            ("", _) if !row.name.is_empty() => {
                let message = message!("{0} has no id: add one, or add {0} to {1}", quoted(&row.name), Key::Ignore);
                return Err(error(message).with_cure(Cure::Ignore { who: row.name.to_string() }));
            }
            // Exports have such rows between the header and the people.
            ("", _) if kept.rows.last().is_none_or(|last| last.lines[0].0 != row.lines[0].0 && !row.is_late) => {}
            ("", _) => {
                remarks.warnings.push(error("the row has no id or name, and is left out".into()).into());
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
                let message = message!(
                    "{late} has the id of {owner}, who takes over the seat and any check-in; if they are two people, undo that check-in, and add {late} again with another id"
                );
                remarks.warnings.push(error(message).into());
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

    /// Whether an id that stands twice in one sitting is one person, whose rows say which exam each is for.
    fn may_be_other_exam(&self, first: &Draft, again: &Draft) -> bool {
        self.roles.course.is_some()
            && again.sitting.is_some()
            && !again.is_late
            && could_be_one_person(&first.name, &again.name)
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
        let alike = listed.get(&(late.sitting, Lookup::loose_form(&late.id).into()))?.iter().copied();
        alike
            .filter(|&place| could_be_one_person(&rows[place].name, &late.name))
            .min_by_key(|&place| rows[place].id != late.id)
    }

    /// One error for all, if the rows seem to be those of several sittings.
    fn about_repeats(&self, kept: &Kept) -> Vec<Error> {
        let each = || kept.repeats.iter().map(|(_, error)| error.clone()).collect();
        let Some((first, _)) = kept.repeats.first().filter(|_| self.roles.sitting.is_empty()) else { return each() };
        let rows = kept.rows.iter().chain(kept.repeats.iter().map(|(row, _)| row));
        let rows: Vec<_> =
            rows.map(|row| (row.id.as_str(), move |column: usize| row.fields[column].as_str())).collect();
        let columns = columns_of(&self.columns.iter().map(|name| Phrase::of(name)).collect::<Vec<_>>(), &rows);
        let names: Vec<String> = columns.into_iter().map(|column| self.columns[column].clone()).collect();
        let answer = match &names[..] {
            [] => return each(),
            [name] => Key::Sitting.set(name.as_str()),
            _ => Key::Sitting.set(names),
        };
        let message = message!(
            "the id {} stands twice, and {} in all repeat an id. If there is a row for each person and sitting, {}",
            quoted(&first.id),
            count(kept.repeats.len(), "row"),
            answer
        );
        vec![self.error(&first.lines[..1], self.roles.id_column(&first.fields), message)]
    }

    fn stands_twice(&self, id: &str, first: &Draft, again: &Draft) -> Message {
        let (source, line) = first.lines[0];
        let (origin, name) = (&self.sources[source].0, &first.name);
        let sheet = origin.sheet.as_ref().filter(|_| source != again.lines[0].0).map(|sheet| format!(" of {sheet:?}"));
        if let Some(sitting) = again.sitting {
            let (who, sitting) = (called(&again.name, id), quoted(&self.sittings[sitting].text));
            let first = origin.place(line, None) + &sheet.unwrap_or_default();
            let cure = if self.roles.course.is_none() && could_be_one_person(name, &again.name) {
                message!(
                    "if the rows are for two exams, choose the column that names them as {}; else remove one",
                    Key::Course.in_full()
                )
            } else {
                "give each person one row and an id of their own".into()
            };
            return message!("{who} stands twice in the sitting {sitting}, here and on {first}: {}", cure);
        }
        let cure = if self.roles.id.is_empty() {
            message!("choose a column as {} to tell namesakes apart", Key::Id)
        } else {
            "give each person one row and an id of their own".into()
        };
        message!(
            "the id {} stands twice, here and on {}{}: {}",
            quoted(id),
            origin.place(line, None),
            sheet.unwrap_or_default(),
            cure
        )
    }
}
