//! A timetable that is a grid of days by slots, whose cells list courses.

use super::table::{Purpose, Row, Table, TableOptions};
use super::time::{Name, clock};
use super::words::{Phrase, WORDS};
use crate::error::Error;
use crate::text::tidy;

/// The list's column that has a day and a slot.
pub const SITTING: &str = "Sitting";
/// A title may stand above the grid.
const HEADER_WITHIN: usize = 10;

fn day(row: Row<'_>, column: usize) -> Option<&str> {
    // A workbook's own date is certain, whatever its format shows.
    let text = row.plain(column).filter(|plain| plain.contains('-')).unwrap_or(row.get(column));
    Name::read(text).day.map(|_| text)
}

fn slot(row: Row<'_>, column: usize) -> Option<&str> {
    let (text, phrase) = (row.get(column), Phrase::of(row.get(column)));
    let is_numbered =
        WORDS.headers.sitting.is_within(&phrase) && phrase.words().nth(1).is_some_and(|word| word.len() <= 3);
    let name = Name::read(text);
    let is_hour = text.contains([':', '.', '-', ' ']) && name.rest.len() <= 2 && clock(text).is_some();
    (name.day.is_none() && (name.part_of_day.is_some() || is_hour || is_numbered)).then_some(text)
}

type Label = for<'a> fn(Row<'a>, usize) -> Option<&'a str>;

/// The row that labels the columns, and the column that labels the rows.
struct Grid<'a> {
    header: Row<'a>,
    columns: Vec<(usize, &'a str)>,
    side: usize,
    has_days_down: bool,
}

impl<'a> Grid<'a> {
    fn find(table: &'a Table) -> Option<Self> {
        let rows = table.rows().take(HEADER_WITHIN);
        rows.flat_map(|header| [(header, true), (header, false)])
            .find_map(|(header, down)| Self::under(table, header, down))
    }

    fn labels(has_days_down: bool) -> [Label; 2] {
        if has_days_down { [slot, day] } else { [day, slot] }
    }

    fn under(table: &'a Table, header: Row<'a>, has_days_down: bool) -> Option<Self> {
        let [across, down] = Self::labels(has_days_down);
        let columns: Vec<_> = header.cells().take(400).filter_map(|(at, _)| Some((at, across(header, at)?))).collect();
        let body = || table.rows().filter(|row| row.y() > header.y()).take(200);
        let labelled = |side: usize| body().filter(|&row| down(row, side).is_some()).count();
        let filled = |side: usize| body().filter(|row| !row.get(side).is_empty()).count();
        // Of a date and a weekday, the date says more.
        let merit = |&side: &usize| {
            body().filter_map(|row| down(row, side)).filter(|text| text.contains(char::is_numeric)).count()
        };
        let sides =
            (0..columns.first()?.0.min(10)).filter(|&side| labelled(side) > 0 && 2 * labelled(side) > filled(side));
        let side = sides.rev().max_by_key(merit)?;
        // A list has hours or days on every line, and its first line would pass for a header.
        let is_list = down(header, side).is_some();
        let has_labels_under = body().any(|row| {
            columns.iter().all(|&(at, _)| across(row, at).is_some() && Name::read(row.get(at)).rest.is_empty())
        });
        let others = header.cells().filter(|&(at, _)| at > side && columns.iter().all(|own| own.0 != at)).count();
        (!is_list && !has_labels_under && others <= columns.len()).then_some(Self {
            header,
            columns,
            side,
            has_days_down,
        })
    }
}

/// The same with a line for each cell, under the columns `course` and [`SITTING`]. `None` if it is no grid.
pub fn as_list(table: &Table, course: &str) -> Option<Result<Table, Error>> {
    let Grid { header, columns, side, has_days_down } = Grid::find(table)?;
    let mut list = Table::new(table.origin.clone(), Purpose::People, &TableOptions::default());
    let mut fill = || {
        list.push(0, 0, header.line(), course)?;
        list.push(0, 1, header.line(), SITTING)?;
        let (mut label, mut y) = ("", 0);
        for row in table.rows().filter(|row| row.y() > header.y()) {
            // A day that has several lines is written on the first.
            if !row.get(side).is_empty() {
                label = Grid::labels(has_days_down)[1](row, side).unwrap_or(row.get(side));
            }
            for &(column, heading) in &columns {
                let (cell, [first, second]) =
                    (row.get(column), if has_days_down { [label, heading] } else { [heading, label] });
                if !cell.is_empty() {
                    y += 1;
                    list.push(y, 0, row.line(), cell)?;
                    list.push(y, 1, row.line(), &tidy(&format!("{first} {second}")))?;
                }
            }
        }
        Ok(())
    };
    Some(fill().map(|()| list))
}
