//! Sheets: rooms as people draw them in a spreadsheet.

mod doubts;
mod entry;
mod headings;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::formats::table::{Row, Table, flaw, unguard};
use crate::message::message;
use crate::room::{Cell, Condition, Grid, Note, Outlet, Point, Seat, Sketch};
use crate::text::{quoted, tidy};
pub(super) use doubts::{about_hidden, questions};
use entry::Entry;
pub(super) use entry::outlet;

type Area = (Range<usize>, Range<usize>);

/// A seat whose cell has a format.
pub(super) struct PlainLabel {
    pub plain: String,
    pub label: String,
}

/// What a cell stands for as it is shown. But a format turns no seat into a note, and no whole date into a seat.
fn entry_at<'a>(row: Row<'a>, x: usize, seat_mark: Option<&str>) -> Entry<'a> {
    let (text, is_seat) = (unguard(row.get(x)), |entry: &Entry| matches!(entry, Entry::Seat { .. }));
    let shown = Entry::read(text, seat_mark);
    let Some(plain) = row.plain(x) else { return shown };
    let has_three_parts = |text: &str| text.split(['-', '.', ' ']).filter(|part| !part.is_empty()).count() >= 3;
    match Entry::read(plain, seat_mark) {
        plain if is_seat(&plain) && !is_seat(&shown) => plain,
        Entry::Note if has_three_parts(plain) && (has_three_parts(text) || !is_seat(&shown)) => Entry::Note,
        _ => shown,
    }
}

pub(super) struct Drawing {
    pub sketch: Sketch,
    pub plain_labels: Vec<PlainLabel>,
    pub outlets: Vec<Outlet>,
}

pub(super) fn read(table: &mut Table, seat_mark: Option<&str>) -> Result<Drawing, Error> {
    let (mut plain_labels, mut outlets) = (Vec::new(), Vec::new());
    let areas = merged_areas(table)?;
    let mut grid = Grid::floor(table.height, table.width);
    let (mut seats, mut notes, mut first_seen) = (Vec::new(), Vec::new(), FxHashMap::default());
    let headings = headings_of(table, seat_mark);
    // What a merged range hides is not on the drawing that its author saw.
    let mut is_covered = vec![false; grid.cells.len()];
    for (row, (x, text)) in table.rows().flat_map(|row| row.cells().map(move |cell| (row, cell))) {
        let (text, y, cell) = (unguard(text), row.y(), grid.index(row.y(), x));
        if is_covered[cell] {
            continue;
        }
        let (lines, columns) = areas.get(&(y, x)).cloned().unwrap_or((y..y + 1, x..x + 1));
        if let Some(flaw) = flaw(text) {
            return Err(row.error(x, flaw));
        }
        let entry = if headings.contains(&(y, x)) { Entry::Note } else { entry_at(row, x, seat_mark) };
        for line in lines.clone() {
            let covered = grid.index(line, columns.start)..grid.index(line, columns.end);
            is_covered[covered.clone()].fill(true);
            match entry {
                Entry::Fixture(fixture) => grid.cells[covered].fill(fixture),
                Entry::Outlet(_) => grid.cells[covered].fill(Cell::Outlet),
                _ => {}
            }
        }
        match entry {
            Entry::Seat { label, mut tags } => {
                if let Some((line, column)) =
                    first_seen.insert(label, (row.line(), x + 1)).filter(|_| !label.is_empty())
                {
                    let (first, advice) = (table.origin.place(line, Some(column)), doubts::mark_advice(table));
                    let advice = advice.unwrap_or("give each seat a label of its own".into());
                    return Err(row
                        .error(x, message!("the label {label:?} stands twice, here and at {first}; {}", advice))
                        .with_cure(doubts::mark_cure(table)));
                }
                let condition =
                    if tags.iter().any(|tag| tag == "broken") { Condition::Broken } else { Condition::Free };
                let mut kept = vec!["broken".to_owned()];
                tags.retain(|tag| {
                    !kept.contains(tag) && {
                        kept.push(tag.clone());
                        true
                    }
                });
                if let Some(plain) = row.plain(x).filter(|&plain| plain != label) {
                    plain_labels.push(PlainLabel { plain: plain.to_owned(), label: label.to_owned() });
                }
                seats.push(Seat::new(y, x, label, tags, condition));
                grid.cells[cell] = Cell::Chair;
            }
            Entry::SeveralLabels => {
                let message =
                    format!("found several labels in one cell, {}: part them with tabs, one to a cell", quoted(text));
                return Err(row.error(x, message));
            }
            Entry::Note => notes.push(Note { line: y, column: x, span: columns.len(), text: tidy(text) }),
            Entry::Outlet(sockets) => {
                let points = lines.flat_map(|line| columns.clone().map(move |column| Point::of_cell(line, column)));
                outlets.push(Outlet { points: points.collect(), sockets });
            }
            Entry::Fixture(_) => {}
        }
    }
    let sketch = Sketch { grid, seats, notes };
    doubts::refuse_if_seatless(table, &sketch, seat_mark)?;
    Ok(Drawing { sketch, plain_labels, outlets })
}

fn headings_of(table: &Table, seat_mark: Option<&str>) -> FxHashSet<(usize, usize)> {
    let cells = || table.rows().flat_map(|row| row.cells().map(move |(x, text)| (row, x, text)));
    let is_number = |text: &str| text.bytes().all(|mark| mark.is_ascii_digit());
    if seat_mark.is_some() || !cells().any(|(.., text)| is_number(text)) {
        return FxHashSet::default();
    }
    headings::find(cells().filter_map(|(row, x, _)| match entry_at(row, x, None) {
        Entry::Seat { label, .. } => Some((row.y(), x, label)),
        _ => None,
    }))
}

/// The merged ranges that have text, by their top-left cells. The table grows to hold them.
fn merged_areas(table: &mut Table) -> Result<FxHashMap<(usize, usize), Area>, Error> {
    let mut all: FxHashMap<_, Area> = table.merged.drain(..).map(|area| ((area.0.start, area.1.start), area)).collect();
    let cells = table.rows().flat_map(|row| row.cells().map(move |(x, _)| (row.y(), x)));
    let used: Vec<_> = cells.filter_map(|place| all.remove_entry(&place)).collect();
    let mut covered = 0;
    for ((y, x), (lines, columns)) in &used {
        table.stretch(lines.end, columns.end, y + 1)?;
        covered += lines.len() * columns.len();
        if covered > table.height * table.width {
            return Err(table.origin.error_at(y + 1, x + 1, "merged cells overlap: open the file and save it again"));
        }
    }
    Ok(used.into_iter().collect())
}

/// Whether most of a table's cells are seats that stand beside others, as in a drawing and not in a list.
pub fn is_drawn(table: &Table) -> bool {
    let (mut drawn, mut others) = (0, 0);
    for row in table.rows().take(200) {
        let entries = || row.cells().map(|(_, text)| Entry::read(text, None));
        let seats = entries().filter(|entry| matches!(entry, Entry::Seat { .. } | Entry::SeveralLabels)).count();
        let notes = entries().filter(|entry| *entry == Entry::Note).count();
        drawn += if seats > 1 || notes == 0 { seats } else { 0 };
        others += notes;
    }
    drawn > 0 && drawn >= others
}
