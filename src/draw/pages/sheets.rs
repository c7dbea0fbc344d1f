//! Tables cut into sheets here, since not every browser repeats a table's head or can number its pages.

use maud::{Markup, html};

use super::stamp::Stamp;
use crate::draw::typeset::{LEADING, POINTS_A_MILLIMETRE, elided, fitted, text_width, wrap};

/// In millimetres, as `common.css` has them.
const BODY: f32 = 224.0;
const HEAD: f32 = 10.0;
const FOOT: f32 = 7.0;
const PADDING: (f32, f32) = (4.0, 2.4);
/// In points.
const TYPE: f32 = 11.0;
const SMALLEST: f32 = 7.0;
const BELOW: f32 = 8.0;

pub(super) struct Table {
    /// Each one's title, and its width in millimetres.
    pub columns: Vec<(String, f32)>,
    pub rows: Vec<Vec<Cell>>,
    /// In millimetres.
    pub least_height: f32,
    /// A title and a detail that stand in place of the columns' titles. Such a table is cut only if no sheet holds it.
    pub heading: Option<(String, String)>,
    /// One line of small type under its last row.
    pub foot: Option<String>,
}

#[derive(Default)]
pub(super) struct Cell {
    pub text: String,
    /// In small type under the text.
    pub below: String,
    pub style: Style,
    pub link: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Plain,
    Bold,
    Small,
    /// On one line if a smaller size allows it, as an e-mail address should be.
    Unbroken,
    /// The last cell of its row, which takes the last column too.
    Wide,
    /// To sign or tick in.
    Box,
}

impl Style {
    pub fn cell(self, text: impl Into<String>) -> Cell {
        Cell { text: text.into(), style: self, ..Cell::default() }
    }
}

impl Cell {
    pub fn over(self, below: impl Into<String>) -> Self {
        Self { below: below.into(), ..self }
    }
}

impl Table {
    pub fn new(columns: &[(&str, f32)], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let columns = columns.iter().map(|&(title, width)| (title.to_owned(), width)).collect();
        Self { columns, rows: rows.into_iter().collect(), least_height: 7.0, heading: None, foot: None }
    }

    /// A row as it is set: in several pieces if it is taller than a sheet.
    fn set<'a>(&self, row: &'a [Cell]) -> Vec<Row> {
        const MOST_LINES: usize = 24;
        let set = |(cell, (_, width)): (&'a Cell, &(String, f32))| {
            let width = width + self.columns.last().filter(|_| cell.style == Style::Wide).map_or(0.0, |last| last.1);
            let width = (width - PADDING.0) * POINTS_A_MILLIMETRE * if cell.style == Style::Bold { 0.9 } else { 1.0 };
            let size = match cell.style {
                Style::Small => 9.0,
                Style::Unbroken => fitted(&cell.text, TYPE, width).max(SMALLEST),
                _ => TYPE,
            };
            (cell, size, wrap(&cell.text, size, width), wrap(&cell.below, BELOW, width))
        };
        let cells: Vec<_> = row.iter().zip(&self.columns).map(set).collect();
        let piece = |first: usize| {
            let own = |lines: &[String]| lines.iter().skip(first).take(MOST_LINES).cloned().collect::<Vec<_>>();
            let mut row = Row { height: self.least_height, cells: Vec::new() };
            for (cell, size, lines, below) in &cells {
                let (lines, below) = (own(lines), own(below));
                let points = (lines.len() as f32 * size + below.len() as f32 * BELOW) * LEADING;
                row.height = row.height.max(points / POINTS_A_MILLIMETRE + PADDING.1);
                row.cells.push((
                    *size,
                    Cell { text: lines.concat(), below: below.concat(), link: cell.link.clone(), style: cell.style },
                ));
            }
            row
        };
        let lines = cells.iter().map(|(_, _, lines, below)| lines.len().max(below.len())).fold(1, usize::max);
        (0..lines).step_by(MOST_LINES).map(piece).collect()
    }
}

struct Row {
    height: f32,
    /// Each after its type size.
    cells: Vec<(f32, Cell)>,
}

impl Stamp<'_> {
    /// The tables one after another, on as many sheets as they take. Each sheet has the banner and its number.
    pub(super) fn sheets(&self, title: &str, detail: &str, tables: &[Table]) -> Markup {
        let (mut pages, mut used): (Vec<Vec<(usize, Row)>>, f32) = (Vec::new(), f32::INFINITY);
        for (index, table) in tables.iter().enumerate() {
            let foot = |text: &String| Row { height: FOOT, cells: vec![(BELOW, Style::Wide.cell(text))] };
            let rows: Vec<Row> =
                table.rows.iter().flat_map(|row| table.set(row)).chain(table.foot.iter().map(foot)).collect();
            let height = HEAD + rows.iter().map(|row| row.height).sum::<f32>();
            if table.heading.is_some() && height <= BODY && used + height > BODY {
                used = f32::INFINITY;
            }
            for (place, row) in rows.into_iter().enumerate() {
                used += row.height + if place == 0 { HEAD } else { 0.0 };
                if let Some(page) = pages.last_mut().filter(|_| used <= BODY) {
                    page.push((index, row));
                } else {
                    used = HEAD + row.height;
                    pages.push(vec![(index, row)]);
                }
            }
        }
        html! { @for (index, page) in pages.iter().enumerate() {
            section.page {
                (self.banner(title, detail))
                @for rows in page.chunk_by(|a, b| a.0 == b.0) { (part(&tables[rows[0].0], rows)) }
                footer { span {} span { "page " (index + 1) " of " (pages.len()) } }
            }
        } }
    }
}

fn part(table: &Table, rows: &[(usize, Row)]) -> Markup {
    html! { table.set {
        @if let Some((title, detail)) = &table.heading {
            colgroup { @for (_, width) in &table.columns { col style={ "width:" (width) "mm" }; } }
            thead { tr { th.titled colspan=(table.columns.len()) {
                bdi { (elided(title, |title| text_width(title, 13.0) < 380.0)) } span { (detail) }
            } } }
        } @else {
            thead { tr { @for (title, width) in &table.columns {
                th style={ "width:" (width) "mm" } role=[title.is_empty().then_some("none")] { (title) }
            } } }
        }
        tbody { @for (_, row) in rows {
            tr style={ "height:" (format!("{:.1}", row.height)) "mm" } { @for (size, cell @ Cell { text, below, .. }) in &row.cells {
                td.box[cell.style == Style::Box].bold[cell.style == Style::Bold] colspan=[(cell.style == Style::Wide).then(|| table.columns.len() + 1 - row.cells.len())] style=[(*size < TYPE).then(|| format!("font-size:{size}pt"))] {
                    @if let Some(link) = &cell.link { a href=(link) { bdi { (text) } } } @else if !text.is_empty() { bdi { (text) } }
                    @if !below.is_empty() { p.below { bdi { (below) } } }
                }
            } }
        } }
    } }
}
