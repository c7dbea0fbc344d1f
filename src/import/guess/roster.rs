//! The keys under `[roster]` for an export.

use rustc_hash::FxHashSet;

use super::columns::{Arranged, Columns, add_new};
use crate::formats::encoding::Charset;
use crate::formats::roster::{
    StartColumns, Statuses, columns_of, course_column, is_adjusted_length, length_columns, own_addresses,
};
use crate::formats::table::{Listing, Row};
use crate::formats::time::Name;
use crate::formats::words::{Phrase, WORDS};
use crate::message::Message;
use crate::text::{has_alike, key, tidy};

#[derive(Clone, Default)]
pub struct Guess {
    /// The system that it was exported from, if that is known.
    pub system: Option<&'static str>,
    pub files: Vec<String>,
    pub lacks_header: bool,
    pub side_by_side: Option<usize>,
    pub unsure_sheets: Vec<String>,
    /// None are named if the file has only one.
    pub sheets: Vec<String>,
    pub charset: Charset,
    pub columns: Vec<String>,
    pub id: Vec<String>,
    /// Every column that could be the id, likeliest first.
    pub id_candidates: Vec<String>,
    /// Whether a header says which column is the id or the name.
    pub has_known_header: bool,
    pub name: Vec<String>,
    pub arranged: Arranged,
    pub room: Option<String>,
    pub seat: Option<String>,
    pub sitting: Vec<String>,
    pub course: Option<String>,
    /// If the sittings have starts.
    pub times: Option<Times>,
    /// Columns, each with the values that those who come have in it.
    pub only: Vec<(String, Vec<String>)>,
    /// The same for those who do not.
    pub unless: Vec<(String, Vec<String>)>,
    pub ignore: Vec<String>,
    /// The likeliest column for a rule that keeps people apart.
    pub group: Option<String>,
    /// What a mail merge needs.
    pub email: Vec<String>,
    pub doubts: Vec<Message>,
}

/// The columns for `[time]`.
#[derive(Clone)]
pub struct Times {
    pub duration: Option<String>,
    pub end: Option<String>,
    pub extra: Vec<String>,
}

impl Guess {
    /// Adds a list of more people, whose columns of ids and names may be called otherwise.
    pub fn add(&mut self, own: &Self) {
        let is_new = |name: &&String| !has_alike(&self.columns, name);
        let [id, name, columns] =
            [&own.id, &own.name, &own.columns].map(|names| names.iter().filter(is_new).cloned().collect::<Vec<_>>());
        self.id.extend(id.into_iter().filter(|_| !self.id.is_empty()).collect::<Vec<_>>());
        self.name.extend(name);
        self.columns.extend(columns);
        add_new(&mut self.files, &own.files);
        add_new(&mut self.sheets, &own.sheets);
        add_new(&mut self.ignore, &own.ignore);
        self.arranged.add(&own.arranged);
        for (column, values) in &own.unless {
            match self.unless.iter_mut().find(|(known, _)| key(known) == key(column)) {
                Some((_, known)) => add_new(known, values),
                None => self.unless.push((column.clone(), values.clone())),
            }
        }
        // What holds for one list's values says nothing of another's, and so is asked.
        if self.only != own.only && self.system.is_none() {
            self.only.clear();
        }
    }
}

pub fn of_listing(listing: &Listing) -> Guess {
    let (mut columns, export) = (Columns::of(listing), listing.export);
    let mut doubts = Vec::from_iter(export.and_then(|export| export.caveat.as_ref()).map(Message::from));
    let mut name = columns.name_columns();
    let has_name_header = !name.is_empty();
    if name.is_empty() {
        name.extend(columns.unheaded_name());
    }
    let name_of = |row: Row| tidy(&name.iter().map(|&column| listing.get(row, column)).collect::<Vec<_>>().join(" "));
    let mut ignore = export.map(|export| export.ignore.clone()).unwrap_or_default();
    if let Some(dummies) = export.and_then(|export| export.dummies.as_ref())
        && let Some(column) = columns.called(&dummies.column)
    {
        let found =
            columns.rows.iter().filter(|&&row| dummies.include(listing.get(row, column))).map(|&row| name_of(row));
        ignore.extend(found.filter(|dummy| !dummy.is_empty() && !ignore.contains(dummy)).collect::<Vec<_>>());
    }
    let blank =
        export.iter().flat_map(|export| columns.named(&export.blank)).map(|column| (column, vec![String::new()]));
    let only: Vec<_> = columns.students().into_iter().chain(columns.coming()).chain(blank).collect();
    let mut unless = columns.refusals();
    unless.retain(|(column, _)| only.iter().all(|(used, _)| used != column));
    columns.rows.retain(|&row| {
        let has_value = |(column, values): &(usize, Vec<String>)| has_alike(values, listing.get(row, *column));
        (name.is_empty() || !name_of(row).is_empty())
            && !ignore.contains(&name_of(row))
            && only.iter().all(has_value)
            && !unless.iter().any(has_value)
    });
    let candidates = columns.id_candidates(&name);
    let id = columns.id_columns(&candidates, &mut doubts);
    let cells = |row| move |column| listing.get(row, column);
    let rows =
        columns.rows.iter().filter_map(|&row| Some((listing.get(row, *id.first().or(name.last())?), cells(row))));
    let rows: Vec<_> = rows.collect();
    let (mut sitting, email) = (columns_of(&columns.headers, &rows), own_addresses(&listing.columns, &rows));
    if sitting.is_empty() {
        sitting = StartColumns::find(&columns.headers, &rows).all();
        if !columns.is_timetable(&sitting) {
            sitting.clear();
        }
    }
    let first =
        |words| columns.named(words).into_iter().find(|column| !id.contains(column)).map(|column| columns.name(column));
    let names = |indexes: Vec<usize>| columns.names(&indexes);
    let mut arranged = columns.arranged();
    // A system's own column of notes is its teachers', and not for the door.
    arranged.notes.retain(|name| export.is_none() || WORDS.headers.care.is_within(&Phrase::of_header(name)));
    let is_known = |&column: &usize| WORDS.headers.likeness(&columns.headers[column]) > 0;
    Guess {
        system: export
            .filter(|export| id.iter().all(|&column| !export.not_id.has(&columns.headers[column])))
            .map(|export| export.system.as_str()),
        columns: listing.columns.clone(),
        has_known_header: has_name_header || id.iter().any(is_known),
        id_candidates: names(candidates),
        room: first(&WORDS.headers.room),
        seat: first(&WORDS.headers.seat).or_else(|| first(&WORDS.headers.table)),
        id: names(id.clone()),
        name: names(name),
        course: sitting.first().and_then(|_| course_column(&columns.headers, &rows)).map(|column| columns.name(column)),
        times: columns.times(&sitting),
        sitting: names(sitting),
        arranged,
        only: only.into_iter().map(|(column, values)| (columns.name(column), values)).collect(),
        unless: unless.into_iter().map(|(column, values)| (columns.name(column), values)).collect(),
        group: columns
            .all()
            .find(|&column| WORDS.headers.group.is_within(&columns.headers[column]))
            .map(|column| columns.name(column)),
        email: names(email.into_iter().collect()),
        ignore,
        doubts,
        ..Guess::default()
    }
}

impl Columns<'_> {
    fn sittings(&self, columns: &[usize]) -> FxHashSet<String> {
        let name =
            |&row: &Row| columns.iter().map(|&column| self.listing.get(row, column)).collect::<Vec<_>>().join(" ");
        self.rows.iter().map(name).collect()
    }

    /// Whether the columns give the starts of exams that have lengths. A form's time stamps are not round. One start
    /// for all needs no sittings, unless somebody has an end of their own.
    fn is_timetable(&self, columns: &[usize]) -> bool {
        let (names, is_round) =
            (self.sittings(columns), |name: &String| Name::read(name).start.is_some_and(|start| start.minute % 5 == 0));
        let is_needed =
            |times: Times| times.duration.or(times.end).is_some() && (names.len() > 1 || !times.extra.is_empty());
        names.iter().all(is_round) && self.times(columns).is_some_and(is_needed)
    }

    pub(super) fn times(&self, sitting: &[usize]) -> Option<Times> {
        self.sittings(sitting).iter().take(100).find(|name| Name::read(name).start.is_some())?;
        let found = length_columns(&self.listing.columns, |column| {
            self.values(column).filter(move |_| !sitting.contains(&column))
        });
        let found = found.map(|column| column.map(|column| self.name(column)));
        // An adjusted length says nothing of the others, unless nothing else does.
        let has_plain = found.iter().flatten().any(|name| !is_adjusted_length(name));
        let [duration, end] = found.map(|name| name.filter(|name| !has_plain || !is_adjusted_length(name)));
        let mut extra = self.extra_time();
        extra.retain(|name| [&duration, &end].iter().all(|own| own.as_ref() != Some(name)));
        Some(Times { duration, end, extra })
    }

    fn distinct(&self, column: usize) -> Vec<&str> {
        let mut seen = FxHashSet::default();
        self.values(column).filter(|value| seen.insert(value.to_lowercase())).collect()
    }

    /// The column of roles in a course, and the students' values. Any unknown role may be somebody who needs a seat.
    fn students(&self) -> Option<(usize, Vec<String>)> {
        let column = *self.named(&WORDS.headers.role).first()?;
        let (students, others): (Vec<&str>, Vec<&str>) =
            self.distinct(column).into_iter().partition(|role| WORDS.values.student.has(&Phrase::of(role)));
        let all_are_known = self.values(column).count() == self.rows.len()
            && others.iter().all(|role| WORDS.values.staff.has(&Phrase::of(role)));
        (all_are_known && !students.is_empty()).then(|| (column, students.into_iter().map(str::to_owned).collect()))
    }

    /// Columns of statuses or replies, each with the values of those who do not come.
    fn refusals(&self) -> Vec<(usize, Vec<String>)> {
        let of_column =
            |column: usize| Some((column, Statuses::of_people(&self.listing.columns[column], self.values(column))?.no));
        self.all().filter_map(of_column).filter(|(_, values)| !values.is_empty()).collect()
    }

    /// A known export's status, and the values of those who come, if anybody has withdrawn.
    fn coming(&self) -> Option<(usize, Vec<String>)> {
        let export = self.listing.export?;
        let column = self.called(export.status.as_ref()?)?;
        let (withdrawn, coming): (Vec<&str>, Vec<&str>) =
            self.distinct(column).into_iter().partition(|status| WORDS.values.withdrawn.has(&Phrase::of(status)));
        let later = export.coming.iter().map(String::as_str).filter(|status| !coming.contains(status));
        (!withdrawn.is_empty()).then(|| (column, coming.iter().copied().chain(later).map(str::to_owned).collect()))
    }
}
