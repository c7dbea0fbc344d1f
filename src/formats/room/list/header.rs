//! The header of a seat list, which tells it from a drawing.

use rustc_hash::FxHashSet;

use super::coordinate::number;
use crate::error::Error;
use crate::formats::table::{Row, Table};
use crate::formats::words::{Phrase, Phrases, WORDS};
use crate::room::{Furniture, Length, Scale};
use crate::text::{quoted, tag};

/// Each column that means something, from 0.
pub(super) struct Header<'a> {
    pub cells: Row<'a>,
    pub x: Option<usize>,
    pub y: Option<usize>,
    pub section: Option<usize>,
    pub row: Option<usize>,
    pub table: Option<usize>,
    pub seat: Option<usize>,
    pub label: Option<usize>,
    pub tags: Option<usize>,
    pub kind: Option<usize>,
    /// How many seats with no place a line stands for.
    pub count: Option<usize>,
    pub furniture: Option<usize>,
    /// Only beside `furniture`, since other programs count their angles in other ways.
    pub facing: Option<usize>,
}

/// What the column `furniture` may hold.
pub(in crate::formats::room) const FURNITURE: [(&str, Furniture); 5] = [
    ("row", Furniture::Row),
    ("bench", Furniture::Bench),
    ("desk", Furniture::Bench),
    ("round table", Furniture::RoundTable),
    ("long table", Furniture::LongTable),
];

pub(super) fn furniture(text: &str) -> Option<Furniture> {
    FURNITURE.into_iter().find(|(word, _)| tag(word) == tag(text)).map(|(_, furniture)| furniture)
}

/// What follows the name of an axis in a header, such as the `m` of `x (m)`; empty if nothing does.
fn unit_after(axis: &str, header: &str) -> Option<String> {
    let phrase = WORDS.seats.position.removed_from(&Phrase::of(header));
    match phrase.words().collect::<Vec<_>>()[..] {
        [name] if name == axis => Some(String::new()),
        [name, unit] | [name, "in", unit] if name == axis && !unit.contains(char::is_numeric) => Some(unit.to_owned()),
        _ => None,
    }
}

impl<'a> Header<'a> {
    pub fn find(table: &'a Table) -> Option<Self> {
        /// A title may stand above it.
        const LOOKED_AT: usize = 10;
        table
            .rows()
            .take(LOOKED_AT)
            .filter_map(Self::of)
            .find(|header| header.heads_a_list(table))
            .map(|header| header.with_furniture(table))
    }

    /// A column of that name may be about something else.
    fn with_furniture(self, table: &Table) -> Self {
        let called = |name: &str| self.cells.cells().find(|(_, text)| tag(text) == name).map(|(column, _)| column);
        let is_known = |&column: &usize| self.lines(table).take(200).any(|line| furniture(line.get(column)).is_some());
        let furniture = called("furniture").filter(is_known);
        Self { furniture, facing: furniture.and(called("facing")), ..self }
    }

    fn of(cells: Row<'a>) -> Option<Self> {
        let words = cells.cells().filter(|(_, text)| text.contains(char::is_alphabetic));
        let phrases: Vec<(usize, Phrase)> = words.take(100).map(|(at, text)| (at, Phrase::of(text))).collect();
        let axis = |axis| {
            let naming = phrases.iter().filter(|(_, phrase)| phrase.words().any(|word| word == axis));
            naming.map(|&(at, _)| at).find(|&at| unit_after(axis, cells.get(at)).is_some())
        };
        let column = |words: &Phrases| {
            let places = phrases.iter().filter_map(|(at, phrase)| Some((words.place(phrase)?, *at)));
            places.min().map(|(_, at)| at)
        };
        let words = &WORDS.seats;
        let header = Self {
            cells,
            x: axis("x"),
            y: axis("y"),
            section: column(&words.section),
            row: column(&words.row),
            table: column(&words.table),
            seat: column(&words.seat),
            label: column(&words.label),
            tags: column(&words.tags),
            kind: column(&words.kind),
            count: column(&words.count),
            furniture: None,
            facing: None,
        };
        let mut of_seats = phrases.iter().filter_map(|(_, phrase)| words.seat.place(phrase));
        let has_each_once = of_seats.next().is_none_or(|first| of_seats.all(|other| other != first));
        (has_each_once && (header.x.and(header.y).is_some() || header.has_rows_and_seats())).then_some(header)
    }

    fn has_rows_and_seats(&self) -> bool {
        self.row.or(self.table).and(self.seat.or(self.label)).is_some()
    }

    pub fn known(&self) -> impl Iterator<Item = usize> {
        let Self { x, y, section, row, table, seat, label, tags, kind, count, furniture, facing, .. } = *self;
        [x, y, section, row, table, seat, label, tags, kind, count, furniture, facing].into_iter().flatten()
    }

    pub fn lines<'t>(&self, table: &'t Table) -> impl Iterator<Item = Row<'t>> + Clone + use<'t> {
        let top = self.cells.y();
        table.rows().skip_while(move |row| row.y() <= top)
    }

    fn heads_a_list(&self, table: &Table) -> bool {
        let sample = || self.lines(table).take(200);
        let is_headed = |line: &Row| line.cells().all(|(at, _)| !self.cells.get(at).is_empty());
        if self.has_rows_and_seats() {
            return 2 * sample().filter(is_headed).count() >= sample().count();
        }
        let (Some(x), Some(y)) = (self.x, self.y) else { return false };
        let values: Vec<f64> = sample().flat_map(|line| [x, y].map(|at| number(line.get(at)))).flatten().collect();
        if self.known().count() > 2 || self.cells.get(x).len() > 1 {
            return !values.is_empty();
        }
        // A grid may have its columns headed by letters, over seats that are numbered in turn.
        let is_lettered = self.cells.cells().any(|(_, text)| text.eq_ignore_ascii_case("w"));
        let whole: FxHashSet<u64> =
            values.iter().filter(|value| **value >= 0.0 && value.fract() == 0.0).map(|&value| value as u64).collect();
        let in_turn = whole.iter().filter(|&value| [1, 2].iter().any(|step| whole.contains(&(value + step)))).count();
        let are_labels = whole.len() == values.len() && 2 * in_turn >= values.len();
        values.len() >= sample().count() && !is_lettered && !are_labels
    }

    /// The length of one unit, if the header names it.
    pub fn scale(&self) -> Result<Option<Scale>, Error> {
        let unit = |axis: &str, column: Option<usize>| {
            let Some((column, unit)) = column.and_then(|at| Some((at, unit_after(axis, self.cells.get(at))?))) else {
                return Ok(None);
            };
            if unit.is_empty() || WORDS.seats.no_length.has(&Phrase::of(&unit)) {
                return Ok(None);
            }
            let message = format!("found the unknown unit {}, expected m, cm, mm, ft or in", quoted(&unit));
            Length::of_unit(&unit).map(Some).ok_or_else(|| self.cells.error(column, message))
        };
        match (unit("x", self.x)?, unit("y", self.y)?) {
            (Some(x), Some(y)) if x != y => {
                Err(self.cells.error(self.y.unwrap_or(0), "x and y are in different units: give both in one"))
            }
            (x, y) => Ok(x.or(y).map(Scale::even)),
        }
    }
}
