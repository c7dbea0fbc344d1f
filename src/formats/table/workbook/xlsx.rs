//! `.xlsx` and `.xlsm` workbooks. `calamine` gives the cells; which rows are hidden is read from the XML.

use calamine::{Data, DataRef, Reader};
use quick_xml::events::BytesStart;
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{Archive, Bytes, attribute, number};
use super::book::{Book, Hiding, add_merged, damaged, shown_sheets};
use super::formatting::Format;
use crate::error::Error;
use crate::formats::source::Source;
use crate::formats::table::cells::{Shown, Table};
use crate::formats::table::flaw::UNSAVED;
use crate::message::Origin;

pub struct Xlsx {
    book: calamine::Xlsx<Bytes>,
    archive: Archive,
}

/// What `calamine` does not tell of a sheet.
#[derive(Default)]
struct Details {
    hiding: Hiding,
    has_formulas: bool,
    /// The workbook asks to be calculated when it is opened, as those that scripts write do.
    awaits_calculation: bool,
}

fn is_set(element: &BytesStart, name: &str) -> bool {
    matches!(attribute(element, name).as_deref(), Some("1" | "true"))
}

impl Xlsx {
    pub fn open(source: &Source) -> Result<Self, Error> {
        let archive = Archive::open(source)?;
        let book = calamine::Xlsx::new(archive.bytes()).map_err(|cause| damaged(&archive.origin, cause))?;
        Ok(Self { book, archive })
    }

    /// The part that one of a part's relationships leads to.
    fn target(&mut self, part: &str, is_it: impl Fn(&BytesStart) -> bool) -> Result<String, Error> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let mut target = String::new();
        self.archive.each_element(&format!("{folder}_rels/{file}.rels"), |_, element| {
            if is_it(element) {
                target = attribute(element, "Target").unwrap_or_default();
            }
        })?;
        Ok(match target.strip_prefix('/') {
            Some(from_top) => from_top.to_owned(),
            None if target.starts_with(folder) => target,
            None => format!("{folder}{target}"),
        })
    }

    fn details(&mut self, sheet: &str) -> Result<Details, Error> {
        let workbook =
            self.target("", |link| attribute(link, "Type").is_some_and(|kind| kind.ends_with("/officeDocument")))?;
        let (mut details, mut id) = (Details::default(), None);
        self.archive.each_element(&workbook, |name, element| match name {
            "sheet" if attribute(element, "name").as_deref() == Some(sheet) => id = attribute(element, "id"),
            "calcPr" => details.awaits_calculation = is_set(element, "fullCalcOnLoad"),
            _ => {}
        })?;
        let part = self.target(&workbook, |link| id.is_some() && attribute(link, "Id") == id)?;
        let mut row = 0;
        self.archive.each_element(&part, |name, element| match name {
            "row" => {
                row = number(element, "r").unwrap_or(row + 1);
                details.hiding.rows.extend(is_set(element, "hidden").then(|| row.saturating_sub(1)));
            }
            "col" if is_set(element, "hidden") => {
                let [first, last] = ["min", "max"].map(|end| number(element, end).unwrap_or(0));
                details.hiding.columns.push(first.saturating_sub(1)..last);
            }
            "f" => details.has_formulas = true,
            _ => {}
        })?;
        Ok(details)
    }

    /// The formulas with no saved value. Some scripts save 0 for every one, and ask for a calculation.
    fn unsaved(&mut self, sheet: &str, details: &Details, origin: &Origin) -> Result<FxHashSet<(u32, u32)>, Error> {
        let (mut empty, mut zeros, mut others) = (FxHashSet::default(), Vec::new(), 0);
        let mut cells = self.book.worksheet_cells_reader(sheet).map_err(|cause| damaged(origin, cause))?;
        while details.has_formulas
            && let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|cause| damaged(origin, cause))?
        {
            match cell.value {
                _ if cell.formula.is_none() => {}
                DataRef::Empty => drop(empty.insert(cell.pos)),
                DataRef::Float(0.0) | DataRef::Int(0) => zeros.push(cell.pos),
                _ => others += 1,
            }
        }
        if details.awaits_calculation && others == 0 {
            empty.extend(zeros);
        }
        Ok(empty)
    }
}

impl Book for Xlsx {
    fn sheets(&self) -> Vec<String> {
        self.book.sheet_names()
    }

    fn used_sheets(&mut self) -> Vec<String> {
        let mut names = shown_sheets(self.book.sheets_metadata());
        names.retain(|name| {
            let Ok(mut cells) = self.book.worksheet_cells_reader(name) else { return true };
            std::iter::from_fn(|| cells.next_cell_with_formula_metadata().transpose())
                .any(|cell| !cell.is_ok_and(|cell| cell.value == DataRef::Empty && cell.formula.is_none()))
        });
        names
    }

    fn fill(&mut self, sheet: &str, table: &mut Table) -> Result<(), Error> {
        let (origin, details) = (table.origin.clone(), self.details(sheet)?);
        let (unsaved, counts_from_1904) = (self.unsaved(sheet, &details, &origin)?, self.book.has_1904_epoch());
        let mut formats: FxHashMap<usize, Format> = FxHashMap::default();
        // Cells are streamed, since the library's ranges are dense: two far-apart cells would fill the memory.
        let mut cells = self.book.worksheet_cells_reader(sheet).map_err(|cause| damaged(&origin, cause))?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|cause| damaged(&origin, cause))? {
            let format = formats.entry(style).or_insert_with(|| {
                let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                format
                    .map(|format| Format::new(format.format_id, &format.format_code, counts_from_1904))
                    .unwrap_or_default()
            });
            let shown = if unsaved.contains(&cell.get_position()) {
                Shown::text(UNSAVED)
            } else {
                format.show(&Data::from(cell.get_value().clone()))
            };
            let (y, x) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            table.push_shown(y, x, y + 1, &shown, details.hiding.at(y, x))?;
        }
        drop(cells);
        add_merged(table, &self.book.merge_cells_by_sheet_name(sheet).map_err(|cause| damaged(&origin, cause))?);
        Ok(())
    }
}
