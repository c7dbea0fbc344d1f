//! A joined file that gives each course its sitting, and so each of the roster's rows.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Join;
use super::index::Kind;
use crate::error::{Answer, Error};
use crate::event::is_placeholder;
use crate::formats::remarks::Remarks;
use crate::formats::roster::rows::{Draft, Roster};
use crate::formats::table::{MAX_PEOPLE, Row};
use crate::formats::words::WORDS;
use crate::text::{count, exact_list, gist, key, list, number, quoted};

/// The forms by which the courses in a cell are matched, each with the course as it is written. A cell may list
/// several, and a code may have its title beside it.
pub fn courses_in(cell: &str) -> Vec<(&str, Vec<String>)> {
    let is_code = |word: &&str| word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
    let course = |part: &'_ str| {
        let words: Vec<&str> = part.split(|mark: char| mark.is_whitespace() || "():".contains(mark)).collect();
        let spaced_code = part.split([':', '(', '–']).next().and_then(|start| start.split(" - ").next());
        [part]
            .into_iter()
            .chain(spaced_code.filter(is_code))
            .chain(words.into_iter().filter(is_code))
            .map(gist)
            .collect()
    };
    // "MA101/PH102" are two, where "8300/1H" is one.
    let is_whole = |part: &str| part.trim().len() > 3 && part.contains(char::is_alphabetic);
    let parts = cell
        .split([';', ',', '\n', '&', '|'])
        .flat_map(|part| part.splitn(if part.split('/').all(is_whole) { usize::MAX } else { 1 }, '/'))
        .map(str::trim)
        .filter(|part| !part.is_empty() && !is_placeholder(part));
    parts.map(|part| (part, course(part))).collect()
}

/// The timetable's rows by course.
struct Courses<'a> {
    /// By a whole cell or a whole course, and else by a code in one.
    whole: FxHashMap<String, Vec<Row<'a>>>,
    by_code: FxHashMap<String, Vec<Row<'a>>>,
}

impl<'a> Courses<'a> {
    fn of(join: &Join<'a>) -> Self {
        let (mut whole, mut by_code) = <(FxHashMap<_, Vec<Row>>, FxHashMap<_, Vec<Row>>)>::default();
        let add = |rows: &mut Vec<Row<'a>>, row: Row<'a>| {
            rows.extend(rows.last().is_none_or(|last| last.y() != row.y()).then_some(row));
        };
        for row in join.rows() {
            let cell = join.listing.get(row, join.ids[0]);
            add(whole.entry(gist(cell)).or_default(), row);
            for (place, form) in courses_in(cell).into_iter().flat_map(|(_, forms)| forms.into_iter().enumerate()) {
                add(if place == 0 { &mut whole } else { &mut by_code }.entry(form).or_default(), row);
            }
        }
        Self { whole, by_code }
    }

    /// A cell as it is shown, unless only its plain value is a course, as a file's name is without its ending.
    fn reading_of<'r>(&self, person: &'r Draft, column: usize) -> &'r str {
        let is_course = |text: &&str| self.find(text).iter().any(|(_, rows)| !rows.is_empty());
        let has_two = person.readings(column).nth(1).is_some();
        has_two.then(|| person.readings(column).find(is_course)).flatten().unwrap_or(&person.fields[column])
    }

    /// The courses in one of the roster's cells, each with its rows.
    fn find<'c>(&self, cell: &'c str) -> Vec<(&'c str, Vec<Row<'a>>)> {
        let rows = |form: &String| {
            let mut rows: Vec<Row> =
                [&self.whole, &self.by_code].into_iter().filter_map(|own| own.get(form)).flatten().copied().collect();
            rows.sort_by_key(|row| row.y());
            rows.dedup_by_key(|row| row.y());
            Some(rows).filter(|rows| !rows.is_empty())
        };
        let parts = courses_in(cell)
            .into_iter()
            .map(|(course, forms)| (course, forms.iter().find_map(rows).unwrap_or_default()));
        let parts: Vec<_> = parts.collect();
        // "Design, Art & Music" is one course, where "MA1; PH1" is two.
        let is_list = parts.iter().filter(|(course, _)| course.contains(char::is_numeric)).count() > 1
            || cell.contains([';', '\n']);
        match self.whole.get(&gist(cell)) {
            Some(rows) if parts.len() > 1 && !is_list => vec![(cell, rows.clone())],
            _ => parts,
        }
    }
}

/// What the timetable does not settle.
#[derive(Default)]
struct Gaps<'a> {
    /// Each course that it lacks, with its number of rows in the roster.
    lacking: BTreeMap<String, usize>,
    /// Each that it has at several times, with the row of the second.
    repeated: BTreeMap<String, Row<'a>>,
    taken: BTreeSet<String>,
}

impl<'a> Join<'a> {
    /// Whether it has a column for the sitting which the roster itself lacks.
    pub(in crate::formats::roster) fn is_timetable(&self, roster: &Roster) -> bool {
        self.targets.iter().any(|&(_, target)| roster.roles.sitting.contains(&target) && !roster.is_own(target))
            && Kind::of(roster, &self.matches) == Kind::Shared
    }

    /// Leaves a row for each person and exam. Returns what is wrong with single rows.
    pub(in crate::formats::roster) fn apply_timetable(
        &self,
        roster: &mut Roster,
        remarks: &mut Remarks,
    ) -> Result<Vec<Error>, Error> {
        let (courses, mut errors, mut gaps) = (Courses::of(self), self.lost_keys(roster), Gaps::default());
        let (people, mut known) = (std::mem::take(&mut roster.rows), FxHashMap::default());
        // A column that is named after a course has a tick for those who sit it.
        let is_course = |name: &&String| courses.find(name).iter().any(|(_, rows)| !rows.is_empty());
        let ticked: Vec<Option<String>> =
            roster.columns.iter().map(|name| Some(name).filter(is_course).cloned()).collect();
        for person in &people {
            let mut has_course = false;
            for &column in &self.matches {
                let cell = match ticked[column].as_deref() {
                    Some(course) if WORDS.answer(&person.fields[column]) == Some(true) => course,
                    Some(_) if WORDS.answer(&person.fields[column]) == Some(false) => "",
                    _ => courses.reading_of(person, column),
                };
                let exams =
                    known.entry(cell).or_insert_with(|| self.exams(roster, &courses, cell, &mut gaps, &mut errors));
                for (course, rows) in &*exams {
                    has_course = true;
                    if rows.is_empty() && person.is_typed {
                        errors.push(roster.error(
                            &person.lines,
                            column,
                            format!("the timetable has no {}", quoted(course)),
                        ));
                    } else if rows.is_empty() {
                        *gaps.lacking.entry((*course).to_owned()).or_default() += 1;
                    } else {
                        let exam = self.with_exam(roster, person, course, rows, &mut errors);
                        roster.rows.push(exam);
                    }
                }
            }
            // It is then refused for having no sitting, unless it is left out.
            roster.rows.extend((!has_course).then(|| person.clone()));
            if roster.rows.len() > MAX_PEOPLE {
                return Err(self
                    .listing
                    .table
                    .origin
                    .error(format!("the exams are past the limit of {} people", number(MAX_PEOPLE))));
            }
        }
        remarks.add(self.about_gaps(&gaps).of(&self.settings.owner_of(self.spec)));
        Ok(errors)
    }

    /// Each course of a cell once for each of its sittings, with the timetable's rows for that; with none if it has none.
    fn exams<'c>(
        &self,
        roster: &Roster,
        courses: &Courses<'a>,
        cell: &'c str,
        gaps: &mut Gaps<'a>,
        errors: &mut Vec<Error>,
    ) -> Vec<(&'c str, Vec<Row<'a>>)> {
        let when = || {
            self.targets.iter().filter(|(_, target)| roster.roles.sitting.contains(target)).map(|&(column, _)| column)
        };
        let mut exams = Vec::new();
        for (course, rows) in courses.find(cell) {
            let mut by_sitting: BTreeMap<Vec<String>, Vec<Row>> = BTreeMap::new();
            for &row in &rows {
                if let Some(column) = when().find(|&column| self.listing.get(row, column).is_empty()) {
                    let message =
                        format!("{course} has no {}: fill it in, or remove the line", self.listing.columns[column]);
                    errors.push(self.listing.error(row, column, message));
                } else {
                    by_sitting
                        .entry(when().map(|column| key(self.listing.get(row, column))).collect())
                        .or_default()
                        .push(row);
                }
            }
            gaps.taken.insert(gist(course));
            gaps.repeated.extend(by_sitting.values().nth(1).map(|rows| (course.to_owned(), rows[0])));
            exams.extend(rows.is_empty().then(|| (course, Vec::new())));
            exams.extend(by_sitting.into_values().map(|rows| (course, rows)));
        }
        exams
    }

    fn with_exam(
        &self,
        roster: &Roster,
        person: &Draft,
        course: &str,
        rows: &[Row<'a>],
        errors: &mut Vec<Error>,
    ) -> Draft {
        let (mut exam, own_columns) = (person.clone(), &roster.sources[person.lines[0].0].1);
        exam.fields[self.matches[0]] = course.into();
        errors.extend(rows.iter().flat_map(|&row| self.merge(&roster.roles, own_columns, &mut exam, row)));
        // A timetable's "Name" is its course's.
        roster.roles.name.iter().for_each(|&column| exam.fields[column].clone_from(&person.fields[column]));
        exam
    }

    fn about_gaps(&self, Gaps { lacking, repeated, taken }: &Gaps<'a>) -> Remarks {
        let (mut remarks, origin) = (self.listing.remarks(), &self.listing.table.origin);
        let courses = list(lacking.iter().map(|(course, &rows)| format!("{course} ({})", count(rows, "person"))), 30);
        let note = origin.remark(format!("it lacks these courses, so they have no exam: {courses}"));
        remarks.notes.extend((!lacking.is_empty()).then_some(note));
        if let Some((course, &row)) = repeated.first_key_value() {
            let courses = list(repeated.keys().map(|course| quoted(course)), 10);
            let question = format!(
                "does everybody in {course} sit each of its exams? It has several times for {courses}. If not, keep one, or name the groups apart"
            );
            let answer =
                Answer::stating("They sit them all", format!("several exams in {}", exact_list(repeated.keys())));
            remarks.ask([self.listing.error(row, self.ids[0], question).asking([answer])]);
        }
        let listed = self
            .rows()
            .flat_map(|row| courses_in(self.listing.get(row, self.ids[0])).into_iter().map(move |own| (row, own)));
        let untaken: Vec<_> = listed
            .filter(|(_, (_, forms))| !lacking.is_empty() && forms.iter().all(|form| !taken.contains(form)))
            .collect();
        for course in lacking.keys().take(100) {
            if let Some((row, (other, _))) = untaken.iter().find(|(_, (other, _))| may_be_a_slip(course, other)) {
                let question = format!("is {} the roster's {}? If so, write them alike", quoted(other), quoted(course));
                let answer = Answer::stating(format!("{course} has no exam"), format!("{course} has no exam"));
                remarks.ask([self.listing.error(*row, self.ids[0], question).asking([answer])]);
            }
        }
        remarks
    }
}

/// Codes that differ only in their numbers are other courses, unless two digits have changed places.
fn may_be_a_slip(course: &str, other: &str) -> bool {
    let [course, other] = [course, other].map(|text| key(text).replace(|mark: char| !mark.is_alphanumeric(), ""));
    let letters = |text: &str| text.replace(char::is_numeric, "");
    let is_close =
        course.starts_with(&other) || other.starts_with(&course) || strsim::osa_distance(&course, &other) == 1;
    let has_same_marks = course.len() == other.len()
        && course.chars().all(|mark| course.matches(mark).count() == other.matches(mark).count());
    course.len().min(other.len()) >= 4 && (letters(&course) != letters(&other) || has_same_marks) && is_close
}
