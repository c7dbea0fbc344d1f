//! `.ods` workbooks. They store each cell's text as it is shown, which `calamine` drops, so the XML is read here.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::archive::{Archive, attribute, number};
use super::book::{Book, Hiding};
use crate::error::Error;
use crate::formats::source::Source;
use crate::formats::table::cells::{Hidden, Shown, Table};
use crate::formats::table::flaw::UNSAVED;
use crate::room::MAX_CELLS;

const CONTENT: &str = "content.xml";

pub struct Ods {
    archive: Archive,
    sheets: Vec<Sheet>,
}

struct Sheet {
    name: String,
    is_shown: bool,
    has_cells: bool,
}

impl Ods {
    pub fn open(source: &Source) -> Result<Self, Error> {
        let (mut archive, mut sheets) = (Archive::open(source)?, Vec::<Sheet>::new());
        let (mut style, mut hiding_styles) = (None, FxHashSet::default());
        archive.each_element(CONTENT, |name, element| match (name, sheets.last_mut()) {
            ("style", _) => style = attribute(element, "name"),
            ("table-properties", _) if attribute(element, "display").as_deref() == Some("false") => {
                hiding_styles.extend(style.take());
            }
            ("table", _) => sheets.push(Sheet {
                name: attribute(element, "name").unwrap_or_default(),
                is_shown: attribute(element, "style-name").is_none_or(|style| !hiding_styles.contains(&style)),
                has_cells: false,
            }),
            ("table-cell", Some(sheet)) if !sheet.has_cells => {
                sheet.has_cells = ["value-type", "formula"].iter().any(|name| attribute(element, name).is_some());
            }
            _ => {}
        })?;
        Ok(Self { archive, sheets })
    }
}

impl Book for Ods {
    fn sheets(&self) -> Vec<String> {
        self.sheets.iter().map(|sheet| sheet.name.clone()).collect()
    }

    fn used_sheets(&mut self) -> Vec<String> {
        self.sheets.iter().filter(|sheet| sheet.is_shown && sheet.has_cells).map(|sheet| sheet.name.clone()).collect()
    }

    fn fill(&mut self, sheet: &str, table: &mut Table) -> Result<(), Error> {
        let (mut reader, mut is_inside) = (SheetReader::default(), false);
        self.archive.walk(CONTENT, |event| match event {
            Event::Start(element) if element.local_name().as_ref() == "table" => {
                is_inside = attribute(element, "name").as_deref() == Some(sheet);
                Ok(())
            }
            _ if is_inside => reader.read(event, table),
            _ => Ok(()),
        })
    }
}

/// Rows and cells that are alike are written once, with how often they repeat.
#[derive(Default)]
struct SheetReader {
    y: usize,
    x: usize,
    row_repeats: usize,
    row_is_hidden: bool,
    /// The cells of this row that hold something, each with its column.
    row: Vec<(usize, Shown)>,
    cell: Option<Cell>,
    columns: usize,
    hiding: Hiding,
    /// The copies made so far, which a small file could make without end.
    copies: usize,
}

struct Cell {
    repeats: usize,
    /// The value with no format.
    plain: String,
    is_bare_formula: bool,
    paragraphs: Vec<String>,
    /// How many elements are open in it, and whether the outermost is a paragraph and not a comment or a drawing.
    depth: usize,
    is_in_paragraph: bool,
}

fn is_hidden(element: &BytesStart) -> bool {
    attribute(element, "visibility").is_some_and(|visibility| visibility != "visible")
}

impl SheetReader {
    fn read(&mut self, event: &Event, table: &mut Table) -> Result<(), Error> {
        match (event, &mut self.cell) {
            (Event::End(_), Some(Cell { depth: 0, .. })) => return self.end_cell(table),
            (_, Some(cell)) => cell.read(event),
            (Event::Start(element), None) => self.start(element, table),
            (Event::End(element), None) if element.local_name().as_ref() == "table-row" => return self.end_row(table),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, element: &BytesStart, table: &mut Table) {
        let count = |name| number(element, name).unwrap_or(1);
        match element.local_name().as_ref() {
            "table-column" => {
                let columns = self.columns..self.columns + count("number-columns-repeated");
                self.columns = columns.end;
                self.hiding.columns.extend(is_hidden(element).then_some(columns));
            }
            "table-row" => {
                (self.x, self.row_repeats, self.row_is_hidden) = (0, count("number-rows-repeated"), is_hidden(element));
            }
            "table-cell" | "covered-table-cell" => {
                let (lines, columns) = (count("number-rows-spanned"), count("number-columns-spanned"));
                table.merged.extend(
                    (lines > 1 || columns > 1)
                        .then(|| (self.y..self.y + lines.max(1), self.x..self.x + columns.max(1))),
                );
                let plain = ["value", "date-value", "boolean-value", "string-value"]
                    .iter()
                    .find_map(|name| attribute(element, name));
                self.cell = Some(Cell {
                    repeats: count("number-columns-repeated"),
                    is_bare_formula: plain.is_none() && attribute(element, "formula").is_some(),
                    plain: plain.unwrap_or_default(),
                    paragraphs: Vec::new(),
                    depth: 0,
                    is_in_paragraph: false,
                });
            }
            _ => {}
        }
    }

    fn end_cell(&mut self, table: &Table) -> Result<(), Error> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let columns = self.x..self.x + cell.repeats;
        self.x = columns.end;
        if let Some(shown) = cell.shown() {
            self.count_copies(1, columns.len(), table)?;
            self.row.extend(columns.map(|x| (x, shown.clone())));
        }
        Ok(())
    }

    fn end_row(&mut self, table: &mut Table) -> Result<(), Error> {
        let (rows, cells) = (self.y..self.y + self.row_repeats, std::mem::take(&mut self.row));
        self.y = rows.end;
        self.count_copies(cells.len(), rows.len(), table)?;
        for y in rows.take_while(|_| !cells.is_empty()) {
            for (x, shown) in &cells {
                table.push_shown(y, *x, y + 1, shown, Hidden { row: self.row_is_hidden, ..self.hiding.at(y, *x) })?;
            }
        }
        Ok(())
    }

    fn count_copies(&mut self, cells: usize, repeats: usize, table: &Table) -> Result<(), Error> {
        self.copies += cells * repeats.saturating_sub(1);
        if self.copies > MAX_CELLS {
            let limit = crate::text::number(MAX_CELLS);
            return Err(table
                .origin
                .error(format!("its repeated cells are past the limit of {limit}; clear those that are not used")));
        }
        Ok(())
    }
}

impl Cell {
    fn read(&mut self, event: &Event) {
        match event {
            Event::Start(element) => {
                let name = element.local_name();
                if self.depth == 0 {
                    self.is_in_paragraph = name.as_ref() == "p";
                    self.paragraphs.extend(self.is_in_paragraph.then(String::new));
                }
                self.depth += 1;
                match name.as_ref() {
                    "s" | "tab" => self.write(" "),
                    "line-break" => self.write("\n"),
                    _ => {}
                }
            }
            Event::End(_) => self.depth -= 1,
            Event::Text(text) => self.write(&text.xml10_content()),
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(mark)) => self.write(&mark.to_string()),
                _ => self.write(resolve_xml_entity(entity).unwrap_or_default()),
            },
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if let Some(paragraph) = self.paragraphs.last_mut().filter(|_| self.depth > 0 && self.is_in_paragraph) {
            paragraph.push_str(text);
        }
    }

    fn shown(self) -> Option<Shown> {
        let text = self.paragraphs.join("\n");
        if self.is_bare_formula && self.paragraphs.is_empty() {
            Some(Shown::text(UNSAVED))
        } else if text.contains("E+") && self.plain.parse::<f64>().is_ok() {
            // A long number is shortened to fit its column, and the whole number is what is meant.
            Some(Shown::text(&self.plain))
        } else {
            (!text.is_empty() || !self.plain.is_empty()).then(|| Shown::new(text, self.plain))
        }
    }
}
