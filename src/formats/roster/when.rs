//! Which of the roster's columns say when each row's exam is.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::formats::time::{Name, Unit, clock, length};
use crate::formats::words::{Export, Phrase, Phrases, WORDS};

/// The columns that say when each row is, if some are called so and nearly nobody is there twice at one time.
///
/// Each row is an id and its cells.
pub fn columns_of<'a>(headers: &[Phrase], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Vec<usize> {
    let repeats = |columns: &[usize]| {
        let mut seen = FxHashSet::default();
        let at = |cell: &dyn Fn(usize) -> &'a str| columns.iter().map(|&column| cell(column)).collect::<Vec<_>>();
        rows.iter().filter(|(id, cell)| !seen.insert((*id, at(cell)))).count()
    };
    let values = |columns: &[usize]| {
        let cells = rows.iter().map(|(_, cell)| columns.iter().map(|&column| cell(column)).collect::<Vec<_>>());
        cells.collect::<FxHashSet<_>>().len()
    };
    let (words, twice) = (&WORDS.headers, repeats(&[]));
    let sitting = called(headers, rows, &words.sitting, |cell| !cell.is_empty());
    let start @ StartColumns { date, time } = StartColumns::find(headers, rows);
    let is_named = sitting.is_some_and(|column| words.sitting.place(&headers[column]) == Some(0));
    // "AM" alone tells some of a person's rows apart, but is not one sitting.
    let is_dated = |sitting: usize| date.is_none_or(|date| values(&[date, sitting]) == values(&[sitting]));
    let by_name = sitting.map(|sitting| date.filter(|_| !is_dated(sitting)).into_iter().chain([sitting]).collect());
    let mut by_time = start.all();
    let is_timetable = by_time.len() == 2;
    // A form's export says when each answer was given.
    by_time.retain(|_| is_timetable || Export::with_header(headers).is_none());
    let mut choices = [(by_name.unwrap_or_default(), is_named), (by_time, is_timetable)];
    if time.is_some() && !is_named {
        choices.reverse();
    }
    // Somebody who has two exams at once stands twice at one time.
    let course = course_column(headers, rows);
    let will_do = |(columns, is_sure): &(Vec<usize>, bool)| {
        // A time stamp differs from row to row, and a term's name never does.
        let is_usable = (2..=(rows.len() * 2 / 3).max(3)).contains(&values(columns));
        if twice > 0 {
            let exam: Vec<usize> = columns.iter().copied().chain(course.filter(|_| *is_sure)).collect();
            !columns.is_empty() && 10 * repeats(&exam) < twice
        } else {
            *is_sure && is_usable && values(columns) < rows.len().max(3)
        }
    };
    choices.into_iter().find(will_do).map(|(columns, _)| columns).unwrap_or_default()
}

/// The column of the day and that of the hour, as far as there are any. One may have both.
#[derive(Clone, Copy)]
pub struct StartColumns {
    date: Option<usize>,
    time: Option<usize>,
}

impl StartColumns {
    pub fn find<'a>(headers: &[Phrase], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Self {
        Self {
            // A weekday may stand beside the date, and comes round again.
            date: called(headers, rows, &WORDS.headers.date, |cell| cell.contains(char::is_numeric))
                .or_else(|| called(headers, rows, &WORDS.headers.date, |cell| !cell.is_empty())),
            time: called(headers, rows, &WORDS.headers.time, is_hour),
        }
    }

    /// Those of a timetable, where a slot such as "FN" may stand for the hour.
    pub fn or_slot<'a>(self, headers: &[Phrase], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Vec<usize> {
        let slot = || called(headers, rows, &WORDS.headers.sitting, |cell| !cell.is_empty());
        Self { time: self.time.filter(|_| self.time != self.date).or_else(slot), ..self }.all()
    }

    pub fn all(self) -> Vec<usize> {
        self.date.into_iter().chain(self.time.filter(|_| self.time != self.date)).collect()
    }
}

fn is_hour(cell: &str) -> bool {
    clock(cell).is_some() || Name::read(cell).part_of_day.is_some()
}

/// The first column that has one of the words in its header, and cells that mostly fit.
fn called<'a>(
    headers: &[Phrase],
    rows: &[(&str, impl Fn(usize) -> &'a str)],
    wanted: &Phrases,
    fits: fn(&str) -> bool,
) -> Option<usize> {
    let is_called = |header: &Phrase| wanted.is_within(header) && !WORDS.headers.other_time.is_within(header);
    let sample = || rows.iter().take(500);
    let mostly_fits = |column: usize| 2 * sample().filter(|(_, cell)| fits(cell(column))).count() > sample().len();
    (0..headers.len()).find(|&column| is_called(&headers[column]) && mostly_fits(column))
}

/// Whether a header says that its lengths or ends have each person's extra time in them.
pub fn is_adjusted_length(header: &str) -> bool {
    let (words, header) = (&WORDS.headers, Phrase::of(header));
    let is_length = words.duration.is_within(&header) || words.end.is_within(&header);
    is_length && words.adjusted.is_within(&header) && !words.not_length.is_within(&header)
}

/// The column that seems to have each row's length, and the one that has its end. `cells` gives a column's.
pub fn length_columns<'a, I: Iterator<Item = &'a str>>(
    columns: &[String],
    cells: impl Fn(usize) -> I,
) -> [Option<usize>; 2] {
    let called = |words: &Phrases, fits: &dyn Fn(&str, &str) -> bool| {
        let is_called = |header: &Phrase| words.is_within(header) && !WORDS.headers.not_length.is_within(header);
        let mostly_fits = |column: usize| {
            let values: FxHashSet<&str> = cells(column).take(2000).filter(|cell| !cell.is_empty()).collect();
            2 * values.iter().filter(|cell| fits(cell, &columns[column])).count() > values.len()
        };
        let places = columns.iter().map(|name| Phrase::of(name)).enumerate().filter(|(_, header)| is_called(header));
        places
            .filter(|&(column, _)| mostly_fits(column))
            .min_by_key(|(column, header)| (is_adjusted_length(&columns[*column]), words.place_within(header)))
            .map(|(column, _)| column)
    };
    [
        called(&WORDS.headers.duration, &|cell, header| length(cell, Unit::in_header(header)).is_some()),
        called(&WORDS.headers.end, &|cell, _| clock(cell).is_some()),
    ]
}

/// The column that names each row's exam: of those that are called so, the one that tells a person's rows apart best.
/// A degree is called a course too.
pub fn course_column<'a>(headers: &[Phrase], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Option<usize> {
    let words = &WORDS.headers;
    let is_called = |&column: &usize| {
        let others = [
            &words.date,
            &words.time,
            &words.duration,
            &words.end,
            &words.room,
            &words.seat,
            &words.sitting,
            &words.id,
        ];
        words.course.is_within(&headers[column]) && !others.iter().any(|other| other.is_within(&headers[column]))
    };
    let exams = |column: usize| rows.iter().map(|(id, cell)| (id, cell(column))).collect::<FxHashSet<_>>().len();
    let merit = |&column: &usize| {
        (Reverse(exams(column)), !words.course.has(&headers[column]), words.course.place_within(&headers[column]))
    };
    let repeats = rows.len() - rows.iter().map(|(id, _)| id).collect::<FxHashSet<_>>().len();
    (0..headers.len()).filter(is_called).min_by_key(merit).filter(|&column| 2 * (rows.len() - exams(column)) <= repeats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exams_own_date_and_start_name_a_sitting() {
        let rows = [
            "1,4/1/27,9:00,11:00,yes,1/1/05,Main",
            "2,4/1/27,9:00,12:00,no,2/1/05,Resit",
            "1,5/1/27,9:00,11:00,yes,1/1/05,Main",
        ];
        let titles = ["Id", "Exam date", "Start time", "End time", "Extra time", "Date of birth", "Session"];
        for turn in 0..titles.len() {
            let place = move |column: usize| (column + turn) % titles.len();
            let headers: Vec<Phrase> = (0..titles.len()).map(|column| Phrase::of(titles[place(column)])).collect();
            let rows = rows.map(|row| (&row[..1], move |column: usize| row.split(',').nth(place(column)).unwrap()));
            assert!(columns_of(&headers, &rows).into_iter().map(place).eq([1, 2]), "turn {turn}");
        }
    }
}
