//! The keys under `[roster]` for an export.

use rustc_hash::FxHashSet;

use super::columns::{Arranged, Columns, add_new};
use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::formats::roster::{
    StartColumns, columns_of, course_column, is_adjusted_length, length_columns, own_addresses,
};
use crate::formats::source::Source;
use crate::formats::table::{self, Listing, Purpose, Row, Table, TableOptions};
use crate::formats::time::Name;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::text::{list, quoted, tidy};

#[derive(Clone, Default)]
pub struct Guess {
    /// The system that it was exported from, if that is known.
    pub system: Option<&'static str>,
    /// None are named if the file has only one.
    pub sheets: Vec<String>,
    pub charset: Charset,
    pub columns: Vec<String>,
    pub id: Vec<String>,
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

/// Each used sheet's table, if it can be read; or the one table of any other file.
pub(super) fn tables(source: &Source, charset: Charset) -> Result<Vec<(Option<String>, Table)>, Error> {
    let sheets = table::sheet_names(source)?;
    let read = |sheet: Option<&String>| {
        let options = TableOptions { sheet: sheet.cloned(), charset, ..TableOptions::default() };
        Ok((options.sheet.clone(), table::read(source, &options, Purpose::People)?))
    };
    if sheets.len() < 2 { Ok(vec![read(None)?]) } else { sheets.iter().map(|sheet| read(Some(sheet))).collect() }
}

/// Of a workbook, it takes the sheet that looks most like a roster, and each other that has more people in the same
/// columns. `charset` is the file's own encoding, and `default` the event's. A `chosen` sheet is taken alone.
pub fn roster(source: &Source, charset: Charset, default: Charset, chosen: Option<&str>) -> Result<Guess, Error> {
    let mut tables = tables(source, charset.or(default))?;
    tables.retain(|(sheet, _)| chosen.is_none() || sheet.as_deref() == chosen);
    if tables.is_empty() {
        return Err(source.origin().error("has no such sheet with a list on it"));
    }
    let listings = tables.iter().map(|(_, table)| Listing::new(table, &[])).collect::<Result<Vec<_>, _>>()?;
    let guesses: Vec<Guess> = listings.iter().map(of_listing).collect();
    let found =
        |index: &usize| usize::from(!guesses[*index].id.is_empty()) + usize::from(!guesses[*index].name.is_empty());
    let is_other_list = |index: usize| {
        let (name, words) = (Phrase::of(tables[index].0.as_deref().unwrap_or_default()), &WORDS.values);
        words.withdrawn.is_within(&name) || words.other_lists.is_within(&name) || words.staff.has(&name)
    };
    let main = (0..guesses.len())
        .rev()
        .max_by_key(|index| (found(index) > 0 && !is_other_list(*index), found(index)))
        .unwrap_or(0);
    let mut guess = Guess { charset, ..guesses[main].clone() };
    if found(&main) == 0 {
        guess.name.extend(guess.columns.first().cloned());
        let row = list(guess.columns.iter().map(|column| quoted(column)), 5);
        let advice = "if that row is a person, add a header with Name and Id above it, and start again";
        guess.doubts.push(message!(
            "no column of the roster is called a name or an id, so {row} is taken as its header; {advice}"
        ));
    }
    let mut people = identities(&listings[main], &guess).unwrap_or_default();
    for (index, sheet) in tables.iter().enumerate().filter_map(|(index, (sheet, _))| Some((index, sheet.as_ref()?))) {
        // A sheet of mostly the same people is another view of them, such as their needs.
        let more =
            identities(&listings[index], &guess).filter(|more| 2 * more.difference(&people).count() > more.len());
        if index == main || (more.is_some() && !is_other_list(index)) {
            people.extend(more.into_iter().flatten());
            guess.add_sheet(sheet, &guesses[index]);
        }
    }
    Ok(guess)
}

/// Who is on a sheet, if it has the guess's columns.
fn identities(listing: &Listing, guess: &Guess) -> Option<FxHashSet<Vec<String>>> {
    let find = |names: &[String]| names.iter().map(|name| listing.find(name)).collect::<Option<Vec<usize>>>();
    let (id, name) = (find(&guess.id)?, find(&guess.name)?);
    let identity = |row: Row| id.iter().chain(&name).map(|&column| listing.get(row, column).to_owned()).collect();
    Some(listing.rows().map(identity).collect())
}

impl Guess {
    fn add_sheet(&mut self, sheet: &str, own: &Self) {
        self.sheets.push(sheet.to_owned());
        add_new(&mut self.columns, &own.columns);
        add_new(&mut self.ignore, &own.ignore);
        self.arranged.add(&own.arranged);
    }
}

fn of_listing(listing: &Listing) -> Guess {
    let (mut columns, export) = (Columns::of(listing), listing.export);
    let mut doubts = Vec::from_iter(export.and_then(|export| export.caveat.as_ref()).map(Message::from));
    let mut name = columns.name_columns();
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
    let only: Vec<_> = columns.students().or_else(|| columns.coming()).into_iter().chain(blank).collect();
    columns.rows.retain(|&row| {
        let is_wanted = |(column, values): &(usize, Vec<String>)| {
            values.iter().any(|value| value.eq_ignore_ascii_case(listing.get(row, *column)))
        };
        (name.is_empty() || !name_of(row).is_empty()) && !ignore.contains(&name_of(row)) && only.iter().all(is_wanted)
    });
    let id = columns.id_columns(&name, &mut doubts);
    if name.is_empty() && !id.is_empty() {
        name.extend(columns.unheaded_name().filter(|column| !id.contains(column)));
        if name.is_empty() && columns.headers.len() > id.len() {
            doubts.push(message!(
                "no column of the roster looks like a name, so lists show the id; if one is, choose it as {}",
                Key::Name.in_full()
            ));
        }
    }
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
    let first = |words| columns.named(words).first().map(|&column| columns.name(column));
    let names = |indexes: Vec<usize>| indexes.into_iter().map(|column| columns.name(column)).collect();
    Guess {
        system: export
            .filter(|export| id.iter().all(|&column| !export.not_id.has(&columns.headers[column])))
            .map(|export| export.system.as_str()),
        columns: listing.columns.clone(),
        id: names(id),
        name: names(name),
        course: sitting.first().and_then(|_| course_column(&columns.headers, &rows)).map(|column| columns.name(column)),
        times: columns.times(&sitting),
        sitting: names(sitting),
        // A roster's remarks are about anything, and are not for the door.
        arranged: Arranged { notes: Vec::new(), ..columns.arranged() },
        room: first(&WORDS.headers.room),
        seat: first(&WORDS.headers.seat),
        only: only.into_iter().map(|(column, values)| (columns.name(column), values)).collect(),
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

    fn times(&self, sitting: &[usize]) -> Option<Times> {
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
