//! Whether a table is a timetable, and by which columns it gives the roster's rows their sittings.

use rustc_hash::FxHashSet;

use super::columns::Columns;
use super::roster::Times;
use crate::formats::roster::{FILE, SHEET, StartColumns, courses_in};
use crate::formats::table::{Listing, Row, Table};
use crate::formats::timetable_grid;
use crate::formats::words::{Phrase, WORDS};
use crate::text::key;

/// What a grid's cells are called.
const COURSE: &str = "Course";

pub struct Timetable {
    /// The columns that could name the courses, each with the forms by which those are matched.
    courses: Vec<(String, FxHashSet<String>)>,
    sitting: Vec<String>,
    times: Option<Times>,
    room: Option<String>,
}

/// The keys for a timetable.
pub struct TimetableGuess {
    pub id: String,
    /// The roster's columns of courses.
    pub matches: Vec<String>,
    pub sitting: Vec<String>,
    pub times: Option<Times>,
    /// Its column of each exam's room.
    pub room: Option<String>,
}

fn forms(cell: &str) -> impl Iterator<Item = String> {
    courses_in(cell).into_iter().flat_map(|(_, forms)| forms)
}

impl Timetable {
    /// A grid of days by slots, or a list that has a line for each course and says nothing of people.
    pub fn of(table: &Table) -> Option<Self> {
        let listing = Listing::new(table, &[]).ok()?;
        let columns = Columns::of(&listing);
        if columns.has_people() {
            return None;
        }
        Self::of_list(&columns).or_else(|| {
            let list = timetable_grid::as_list(table, COURSE)?.ok()?;
            Self::of_list(&Columns::of(&Listing::under_first_row(&list).ok()?))
        })
    }

    fn of_list(columns: &Columns) -> Option<Self> {
        let (words, listing) = (&WORDS.headers, columns.listing);
        let rows: Vec<_> = columns.rows.iter().map(|&row| ("", move |column| listing.get(row, column))).collect();
        let sitting = StartColumns::find(&columns.headers, &rows).or_slot(&columns.headers, &rows);
        let is_called = |column: usize| {
            words.course.is_within(&columns.headers[column]) || words.plain_id.has(&columns.headers[column])
        };
        let of_course = |column: usize| (columns.name(column), columns.values(column).flat_map(forms).collect());
        let others = || columns.all().filter(|column| !sitting.contains(column) && !columns.is_counter(*column));
        let is_code = |column: usize| columns.called(&Phrase::of("code")) == Some(column);
        let has_course = others().any(|column| words.course.is_within(&columns.headers[column]) || is_code(column));
        (has_course && !sitting.is_empty()).then(|| Self {
            courses: others()
                .filter(|&column| is_called(column) || columns.holds_codes(column))
                .map(of_course)
                .collect(),
            times: columns.times(&sitting),
            sitting: columns.names(&sitting),
            room: others()
                .find(|&column| {
                    WORDS.room_list.name.has(&columns.headers[column]) && !words.name.has(&columns.headers[column])
                })
                .map(|column| columns.name(column)),
        })
    }

    /// How many of some values name one of the courses under its column at this place, if at least a third do.
    fn matched<'a>(&self, place: usize, values: impl Iterator<Item = &'a str>) -> usize {
        let (mut all, mut matched) = (0, 0);
        for value in values.filter(|value| !value.is_empty()) {
            all += 1;
            matched += usize::from(forms(value).any(|form| self.courses[place].1.contains(&form)));
        }
        if 3 * matched >= all { matched } else { 0 }
    }

    /// Whether a column's values are its courses.
    pub fn has_courses_of(&self, listing: &Listing, column: usize) -> bool {
        let values = || listing.rows().take(Columns::SAMPLE).map(|row| listing.get(row, column));
        (0..self.courses.len()).any(|place| self.matched(place, values()) > 0)
    }

    /// `None` if none of the roster's columns has its courses. A sheet or a file may be named after its course.
    pub fn guess(&self, roster: &[Listing], has_files: bool) -> Option<TimetableGuess> {
        let mut names: Vec<&str> = roster.iter().flat_map(|own| &own.columns).map(String::as_str).collect();
        names.extend((roster.len() > 1).then_some(SHEET).into_iter().chain(has_files.then_some(FILE)));
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(key(name)));
        let matched = |place: usize, name: &str| self.matched(place, roster.iter().flat_map(|own| sample(own, name)));
        let pairs = (0..self.courses.len()).flat_map(|place| names.iter().map(move |&name| (place, name)));
        let best = pairs.rev().max_by_key(|&(place, name)| matched(place, name));
        let Some((place, best)) = best.filter(|&(place, name)| matched(place, name) > 0) else {
            return self.by_ticks(roster, &names);
        };
        // "Subject 1" and "Subject 2" each name an exam, where a code and a title name the same.
        let courses = |name: &str| {
            let cells = roster.iter().flat_map(|own| sample(own, name));
            cells.map(|cell| forms(cell).find(|form| self.courses[place].1.contains(form))).collect::<Vec<_>>()
        };
        let is_another =
            |name: &&&str| ![SHEET, FILE].contains(name) && matched(place, name) > 0 && courses(name) != courses(best);
        let columns = [best].into_iter().chain(names.iter().filter(is_another).copied()).map(str::to_owned).collect();
        Some(self.with_columns(place, columns))
    }

    /// The roster has a column for each course, with a tick for those who sit it.
    fn by_ticks(&self, roster: &[Listing], names: &[&str]) -> Option<TimetableGuess> {
        let has_ticks =
            |name: &str| roster.iter().flat_map(|own| sample(own, name)).all(|cell| WORDS.answer(cell).is_some());
        (0..self.courses.len()).find_map(|place| {
            let columns = names.iter().filter(|name| self.matched(place, [**name].into_iter()) > 0 && has_ticks(name));
            let columns: Vec<String> = columns.map(|&name| name.to_owned()).collect();
            (!columns.is_empty()).then(|| self.with_columns(place, columns))
        })
    }

    fn with_columns(&self, place: usize, matches: Vec<String>) -> TimetableGuess {
        let Self { courses, sitting, times, room } = self;
        TimetableGuess {
            id: courses[place].0.clone(),
            matches,
            sitting: sitting.clone(),
            times: times.clone(),
            room: room.clone(),
        }
    }
}

/// A list's first values under a name, which may be that of its sheet or its file.
fn sample<'a>(listing: &'a Listing, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let (origin, column) = (&listing.table.origin, listing.find(name));
    let of_origin =
        [(SHEET, origin.sheet.as_deref()), (FILE, Some(origin.file_stem()))].into_iter().find(|(own, _)| *own == name);
    let otherwise = of_origin.and_then(|(_, value)| value).unwrap_or_default();
    listing
        .rows()
        .take(Columns::SAMPLE)
        .map(move |row: Row| column.map_or(otherwise, |column| listing.get(row, column)))
}

impl Columns<'_> {
    /// Whether a header says that its rows are people. Beside the codes of courses, "Name" is the course's.
    pub(super) fn has_people(&self) -> bool {
        let words = &WORDS.headers;
        let has = |words| !self.asking(words).is_empty();
        let has_each_once = |column: usize| self.values(column).collect::<FxHashSet<_>>().len() == self.rows.len();
        let is_of_courses = self.all().any(|column| {
            words.course.is_within(&self.headers[column])
                && words.plain_id.is_within(&self.headers[column])
                && has_each_once(column)
        });
        let has_plain = |words| self.named(words).into_iter().any(|column| !self.is_counter(column));
        has(&words.id)
            || [&words.full_name, &words.given_name, &words.family_name, &words.login].into_iter().any(has_plain)
            || (!is_of_courses
                && (has_plain(&words.email)
                    || has_plain(&words.name)
                    || self.called(&Phrase::of("id")).is_some_and(|id| !self.is_counter(id))))
    }
}
