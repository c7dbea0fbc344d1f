//! A room from its file, be that a map, a sheet, a seat list or another system's JSON.

mod described;
mod floor;
mod json;
mod list;
mod naming;
mod options;
mod placing;
mod reading;

pub use described::{Benches, Description, RoundTables};
pub use floor::Floor;
pub use list::is_list as is_seat_list;
pub use options::{Layout, RoomOptions, pitch};
use placing::Charted;
pub use reading::{ReadRoom, cannot_tell};
pub use sheet::is_drawn;

use super::encoding::Charset;
use super::sheet::{self, PlainLabel};
use super::source::{Source, has_ending, is_workbook};
use super::table::{self, Csv, Kind, Purpose, Row, Table, TableOptions};
use super::words::{Phrase, Phrases, WORDS};
use crate::error::{Answer, Error};
use crate::message::{Key, Origin, message};
use crate::room::{Chart, Front, MAX_CELLS, Map, MapError, Point, Room, Sketch};
use crate::text::number;

pub fn read(source: &Source, options: &RoomOptions) -> Result<ReadRoom, Error> {
    let (kind, origin, path) = (Kind::of(source)?, source.origin(), source.path.as_path());
    let name = if path == "-" { "Room".into() } else { path.file_stem().unwrap_or_default().to_string_lossy() };
    if kind.is_workbook() {
        return from_table(table::read(source, &options.table, Purpose::Room)?, &name, options);
    }
    let text = table::text(source, &options.table)?;
    if kind == Kind::Json || table::is_json(&text) {
        return json::read(&text, &origin)?.place(origin, &name, options);
    }
    let parse =
        |text, separator| table::parse(text, Table::new(origin.clone(), Purpose::Room, &options.table), separator);
    // A list's rows are even, and its decimal commas may outnumber its separators.
    let start = &text[..text.floor_char_boundary(10_000)];
    let separator = options.table.separator.or(Some(table::separator_of(start, Purpose::People)));
    let sample = parse(start.rsplit_once(['\n', '\r']).map_or(start, |(lines, _)| lines), separator);
    if sample.is_ok_and(|sample| list::is_list(&sample)) && options.layout != Some(Layout::Grid) {
        return from_table(parse(&text, separator)?, &name, options);
    }
    if has_ending(path, &["csv", "tsv", "xls"]) || text.contains('\t') || options.table.separator.is_some() {
        return from_table(parse(&text, options.table.separator)?, &name, options);
    }
    let sketch = Sketch::from_map(&text).map_err(|error| map_error(&origin, &error))?;
    lay_out(Room::new(sketch, options.front, options.pitch), false, origin, &name, options)
}

/// A drawing in its layout. Labels that were only made from its lines say nothing of rows that curve.
fn lay_out(room: Room, has_labels: bool, origin: Origin, name: &str, options: &RoomOptions) -> Result<ReadRoom, Error> {
    let (Some(grid), Some(Layout::Rows | Layout::Tables)) = (room.as_grid(), options.layout) else {
        return ReadRoom::new(room, origin, name, options);
    };
    let mut chart = Chart::of_cells(grid, room.seats());
    if !has_labels {
        chart.chairs.iter_mut().for_each(|chair| chair.label.clear());
    }
    Charted::from(chart).place(origin, name, options)
}

/// A room that was drawn cell by cell, and the CSV file that holds it.
pub fn from_cells(cells: &[Vec<String>], front: Front) -> Result<(ReadRoom, Vec<u8>), Error> {
    let (mut csv, width) = (Csv::for_file(), cells.iter().map(Vec::len).fold(1, usize::max));
    if width * cells.len() > MAX_CELLS {
        return Err(Error::new(format!("The drawing is past the limit of {} cells.", number(MAX_CELLS))));
    }
    for line in cells {
        csv.row((0..width).map(|x| line.get(x).map_or("", String::as_str)));
    }
    let source = Source { path: "the drawing".into(), bytes: csv.into_bytes() };
    let table = table::read(&source, &TableOptions::default(), Purpose::Room)?;
    Ok((
        from_table(table, "", &RoomOptions { front, layout: Some(Layout::Grid), ..RoomOptions::default() })?,
        source.bytes,
    ))
}

/// The same for a floor plan, whose file is a seat list.
pub fn from_floor(floor: &Floor, front: Front) -> Result<(ReadRoom, Vec<u8>), Error> {
    let source = Source { path: "the floor plan".into(), bytes: floor.seat_list()? };
    Ok((read(&source, &RoomOptions { front, ..RoomOptions::default() })?, source.bytes))
}

pub fn from_table(mut table: Table, name: &str, options: &RoomOptions) -> Result<ReadRoom, Error> {
    let may_be_a_list = options.layout != Some(Layout::Grid);
    if let Some(charted) = may_be_a_list.then(|| list::read(&table)).flatten() {
        return charted?.place(table.origin, name, options);
    }
    let headless = list::headless_advice(&table).filter(|_| may_be_a_list);
    let seat_mark = options.seat_mark.as_deref().map(str::trim);
    let sheet::Drawing { sketch, plain_labels, mut outlets } =
        sheet::read(&mut table, seat_mark).map_err(|error| match headless {
            Some(advice) => table.origin.error(format!("this cannot be read as a drawing; {advice}")),
            None if lists_rooms(&table) => table.origin.error(
                "this is a list of rooms, not the drawing of one: give it to `hallplan init`, or drop it on the Rooms page",
            ),
            None => error,
        })?;
    let room = Room::new(sketch, options.front, options.pitch);
    let look = options.layout.is_none().then(|| room.look()).flatten().map(Layout::for_look);
    // Marks would get other labels, and a pitch is for a grid, so then it is asked.
    let is_sure = seat_mark.is_none() && options.pitch.is_none();
    let options =
        &RoomOptions { layout: options.layout.or(look.filter(|_| is_sure).map(|own| own.0)), ..options.clone() };
    let is_grid = matches!(options.layout, None | Some(Layout::Grid));
    let questions = sheet::questions(&table, &room, seat_mark, is_grid);
    let mut read = lay_out(room, seat_mark.is_none(), table.origin, name, options)?;
    // A placed room counts its cells from 1.
    for at in outlets.iter_mut().flat_map(|outlet| &mut outlet.points).filter(|_| !is_grid) {
        *at = *at + Point::of_cell(1, 1);
    }
    read.room.described_outlets = outlets;
    read.ask(questions);
    read.ask(headless.map(|advice| {
        Error::unless(
            format!("is each number a seat's label? It is read so; {advice}"),
            "Each is a label",
            "has numbers as labels",
        )
    }));
    if let Some((layout, look)) = look {
        read.apparent_layout = Some(layout);
        let (own, grid) = (Key::Layout.set(layout.name()), Key::Layout.set("grid"));
        if is_sure {
            let name = layout.name();
            read.note([message!(
                "{look}, so its {} is taken to be {name:?}; if it is a plain grid, {}",
                Key::Layout.word(),
                grid
            )]);
        } else {
            let question = Error::new(format!("{look}: is it a plain grid? If not, rules would miss some neighbours"));
            read.ask([question.asking([Answer::new("It is not", own), Answer::new("It is a grid", grid)])]);
        }
    }
    let alias = |PlainLabel { plain, label }| Some((plain, read.room.position(&label)?));
    read.plain_labels = plain_labels.into_iter().filter_map(alias).collect();
    Ok(read)
}

fn lists_rooms(table: &Table) -> bool {
    let has = |row: Row, words: &Phrases| row.cells().any(|(_, text)| words.is_within(&Phrase::of_header(text)));
    let (names, sizes) = (&WORDS.room_list.name, [&WORDS.headers.capacity, &WORDS.room_list.columns]);
    table
        .rows()
        .take(5)
        .any(|row| row.cells().nth(1).is_some() && has(row, names) && sizes.iter().any(|size| has(row, size)))
}

/// A map for the shuffle, which may be far larger than a room.
pub fn read_map(source: Source, charset: Charset) -> Result<Map, Error> {
    let (origin, path) = (source.origin(), &source.path);
    if is_workbook(path) || has_ending(path, &["csv", "tsv", "json"]) {
        return Err(
            origin.error("the shuffle needs a map, a .txt file with one character a cell; a sheet has no teams")
        );
    }
    let text = source.text(charset)?;
    drop(source);
    Map::parse(&text, crate::shuffle::MAX_CELLS).map_err(|error| map_error(&origin, &error))
}

fn map_error(origin: &Origin, error: &MapError) -> Error {
    let text = error.to_string();
    let cause = text.split_once(": ").map_or(text.as_str(), |(_, cause)| cause);
    match *error {
        MapError::UnknownCharacter { line, column, found } if found.is_ascii_digit() || ",;".contains(found) => origin
            .error_at(
                line,
                column,
                format!("{cause}; if these are labels, part them with tabs or save the file as .csv"),
            ),
        MapError::UnknownCharacter { line, column, .. } => origin.error_at(line, column, cause),
        MapError::TooLarge { lines, .. } => origin.error_on(lines, cause),
        MapError::NoSeats => origin.error(cause),
    }
}
