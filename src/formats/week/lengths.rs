//! How long each row's exam is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::SignedDuration;
use rustc_hash::FxHashMap;

use super::{Reader, UNKNOWN_LENGTH};
use crate::error::{Answer, Error};
use crate::event::{Field, hour_of};
use crate::formats::roster::Lengths;
use crate::formats::time::{Calendar, LENGTHS, Unit, clock, length};
use crate::message::Key;
use crate::text::{called, count, quoted};

/// Reading stops at so many.
const MOST_ERRORS: usize = 20;

/// What a row's cells give: by `duration`, and by `end`.
type Given = [Option<SignedDuration>; 2];

/// How many rows have each length.
pub(super) type Tally = BTreeMap<SignedDuration, usize>;

pub(super) fn commonest(tally: &Tally) -> Option<SignedDuration> {
    tally.iter().min_by_key(|&(_, rows)| Reverse(rows)).map(|(&length, _)| length)
}

impl Reader<'_> {
    /// A row's sitting and course.
    pub(super) fn exam_of(&self, row: usize) -> (Option<usize>, Option<&Field>) {
        let row = &self.roster.rows[row];
        (row.sitting, self.roster.roles.course.map(|column| &row.fields[column]).filter(|course| !course.is_empty()))
    }

    /// A row has none if its sitting has no start, or if nothing gives lengths.
    pub(super) fn lengths(
        &self,
        from: Lengths,
        questions: &mut Vec<Error>,
    ) -> Result<Vec<Option<SignedDuration>>, Error> {
        let given = self.given(from)?;
        questions.extend(self.about_disagreement(from, &given));
        let own: Vec<Option<SignedDuration>> = given.iter().map(|[duration, end]| *duration.max(end)).collect();
        let (mut of_exam, mut of_sitting) = (FxHashMap::default(), FxHashMap::default());
        for (row, length) in own.iter().enumerate().filter_map(|(row, length)| Some((row, (*length)?))) {
            *of_exam.entry(self.exam_of(row)).or_insert_with(BTreeMap::new).entry(length).or_insert(0) += 1;
            of_sitting
                .entry(self.exam_of(row).0)
                .and_modify(|longest| *longest = length.max(*longest))
                .or_insert(length);
        }
        let mut lacking = Vec::new();
        let length = |(row, own): (usize, Option<SignedDuration>)| {
            let (when, exam) = (Some(self.when_is(row)).filter(|when| when.start.is_some())?, self.exam_of(row));
            let of_course = || exam.1.and(of_exam.get(&exam)).and_then(commonest);
            own.or_else(of_course).or(when.length).or(from.for_all).or_else(|| {
                from.columns().next()?;
                lacking.extend((!self.roster.rows[row].is_late).then_some(row));
                Some(of_sitting.get(&exam.0).copied().unwrap_or(UNKNOWN_LENGTH))
            })
        };
        let lengths = own.into_iter().enumerate().map(length).collect();
        questions.extend(lacking.first().zip(from.columns().next()).map(|(&row, column)| {
            let (first, rows) = (&self.roster.rows[row], count(lacking.len(), "row"));
            let who = called(&first.name, &first.id);
            self.error(
                row,
                column,
                format!("how long is the exam of {who}? Fill in the cell, which is empty in {rows}"),
            )
        }));
        Ok(lengths)
    }

    fn given(&self, from: Lengths) -> Result<Vec<Given>, Error> {
        let unit = from.duration.and_then(|column| Unit::in_header(&self.roster.columns[column]));
        let (mut known, mut errors) = (FxHashMap::default(), Vec::new());
        let mut read = |row: usize, column: usize| {
            let (start, cell) = (
                self.when_is(row).start?,
                Some(self.roster.rows[row].time_in(column)).filter(|cell| !cell.is_empty())?,
            );
            *known.entry((column, start, cell)).or_insert_with(|| {
                let (found, expected) = if Some(column) == from.duration {
                    let shown = &self.roster.rows[row].fields[column];
                    (
                        length(cell, unit).or_else(|| length(shown, unit)).filter(|length| !length.is_zero()),
                        LENGTHS.to_owned(),
                    )
                } else {
                    let found = clock(cell).and_then(|end| Calendar::length_until(start, end));
                    (found, format!("a time after the start, {}", hour_of(start)))
                };
                let error = || self.error(row, column, format!("found {}, expected {expected}", quoted(cell)));
                errors.extend((found.is_none() && errors.len() < MOST_ERRORS).then(error));
                found
            })
        };
        let given = (0..self.roster.rows.len()).map(|row| [from.duration, from.end].map(|column| read(row, column?)));
        let given = given.collect();
        Error::gather(errors).map(|()| given)
    }

    fn about_disagreement(&self, from: Lengths, given: &[Given]) -> Option<Error> {
        let row = given.iter().position(|[duration, end]| duration.is_some() && end.is_some() && duration != end)?;
        let [duration, end] = [from.duration?, from.end?].map(|column| quoted(&self.roster.columns[column]));
        let question = self.error(row, from.end?, format!("{duration} and {end} do not agree: which is right?"));
        let answers = [(duration, Key::End), (end, Key::Duration)];
        Some(question.asking(answers.map(|(by, other)| Answer::new(format!("Go by {by}"), other.set(())))))
    }
}
