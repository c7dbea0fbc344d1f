//! A room from its file, be that a map or a sheet.

use super::encoding::Charset;
use super::sheet::{self, PlainLabel};
use super::source::{Source, has_ending, is_workbook};
use super::table::{self, Csv, Kind, Purpose, Table, TableOptions};
use crate::error::{Code, Error, Origin};
use crate::room::{Front, MAX_CELLS, Map, MapError, Pattern, Pitch, Room, Seat, Sketch};
use crate::text::{count, list, number, quoted};

/// How to read a room's file.
#[derive(Clone, Debug, Default)]
pub struct RoomOptions {
    pub table: TableOptions,
    pub seat_mark: Option<String>,
    pub front: Front,
    pub pitch: Option<Pitch>,
}

pub struct ReadRoom {
    pub room: Room,
    pub origin: Origin,
    /// The sheet's name, or else the file's without its ending.
    pub name: String,
    /// Signs that the room may not be as its author meant.
    pub warnings: Vec<String>,
    /// What seats are called with no format, each with its seat.
    pub plain_labels: Vec<(String, usize)>,
}

/// A pitch far wider than the gaps between seats would make pairs of neighbours fill the memory.
const MAX_NEIGHBOURS: usize = 1000;

/// A pitch as people type it, such as `2,1`.
pub fn pitch(text: &str) -> Result<Pitch, String> {
    let gap = |text: &str| text.trim().parse().ok().filter(|gap| (1..=MAX_CELLS).contains(gap));
    let pitch =
        text.split_once(',').and_then(|(lines, columns)| Some(Pitch { lines: gap(lines)?, columns: gap(columns)? }));
    pitch.ok_or_else(|| format!("found {text:?}, expected lines and columns from 1 up, such as 2,1"))
}

pub fn read(source: &Source, options: &RoomOptions) -> Result<ReadRoom, Error> {
    let (kind, origin, path) = (Kind::of(source)?, source.origin(), source.path.as_path());
    let name = if path == "-" { "Room".into() } else { path.file_stem().unwrap_or_default().to_string_lossy() };
    if kind.is_workbook() {
        return from_table(table::read(source, &options.table, Purpose::Room)?, &name, options);
    }
    if kind == Kind::Json {
        return Err(origin
            .error("this is JSON, not a drawing: draw the room in a spreadsheet, with a label in each seat's cell"));
    }
    let text = table::text(source, &options.table)?;
    if has_ending(path, &["csv", "tsv", "xls"]) || text.contains('\t') || options.table.separator.is_some() {
        let table = table::parse(&text, Table::new(origin, Purpose::Room, &options.table), options.table.separator)?;
        return from_table(table, &name, options);
    }
    let sketch = Sketch::from_map(&text).map_err(|error| map_error(&origin, &error))?;
    ReadRoom::new(Room::new(sketch, options.front, options.pitch), origin, &name, Vec::new())
}

/// The rooms in a file, each with its options: one, or one for each sheet of a workbook but those in `skip`.
/// A sheet that is no room adds a warning.
pub fn read_all(
    source: &Source,
    options: &RoomOptions,
    skip: &[String],
    warnings: &mut Vec<String>,
) -> Result<Vec<(ReadRoom, RoomOptions)>, Error> {
    let sheets = if options.table.sheet.is_some() { Vec::new() } else { table::sheet_names(source)? };
    if sheets.len() < 2 {
        return Ok(vec![(read(source, options)?, options.clone())]);
    }
    let (mut rooms, mut seatless) = (Vec::new(), Vec::new());
    for sheet in sheets.into_iter().filter(|sheet| !skip.contains(sheet)) {
        let mut options = options.clone();
        options.table.sheet = Some(sheet);
        match read(source, &options) {
            Ok(room) => rooms.push((room, options)),
            Err(error) if error.code == Code::NotARoom => seatless.push(error),
            Err(error) => return Err(error),
        }
    }
    warnings.extend(seatless.iter().map(|error| format!("left out {error}")));
    if rooms.is_empty() { Error::gather(seatless).map(|()| rooms) } else { Ok(rooms) }
}

/// A room that was drawn cell by cell, and the CSV file that holds it.
pub fn from_cells(cells: &[Vec<String>], name: &str, front: Front) -> Result<(ReadRoom, Vec<u8>), Error> {
    let (mut csv, width) = (Csv::for_file(), cells.iter().map(Vec::len).fold(1, usize::max));
    if width * cells.len() > MAX_CELLS {
        return Err(Error::new(format!("The drawing is past the limit of {} cells.", number(MAX_CELLS))));
    }
    for line in cells {
        csv.row((0..width).map(|x| line.get(x).map_or("", String::as_str)));
    }
    let source = Source { path: "the drawing".into(), bytes: csv.into_bytes() };
    let table = table::read(&source, &TableOptions::default(), Purpose::Room)?;
    Ok((from_table(table, name, &RoomOptions { front, ..RoomOptions::default() })?, source.bytes))
}

pub fn from_table(mut table: Table, name: &str, options: &RoomOptions) -> Result<ReadRoom, Error> {
    let seat_mark = options.seat_mark.as_deref().map(str::trim);
    let (sketch, plain_labels) = sheet::sketch(&mut table, seat_mark)?;
    let room = Room::new(sketch, options.front, options.pitch);
    let plain_labels = plain_labels
        .into_iter()
        .filter_map(|PlainLabel { plain, label }| Some((plain, room.position(&label)?)))
        .collect();
    let warnings = sheet::doubts(&table, &room, seat_mark);
    let name = table.origin.sheet.clone().unwrap_or(name.to_owned());
    Ok(ReadRoom { plain_labels, ..ReadRoom::new(room, table.origin, &name, warnings)? })
}

impl ReadRoom {
    fn new(room: Room, origin: Origin, name: &str, mut warnings: Vec<String>) -> Result<Self, Error> {
        let Pitch { lines, columns } = room.pitch;
        let is_mobbed = |seat: &Seat| room.neighbours(seat, Pattern::Wide).nth(MAX_NEIGHBOURS).is_some();
        if (4 * lines + 1) * (4 * columns + 1) > MAX_NEIGHBOURS && room.seats().iter().any(is_mobbed) {
            return Err(origin.error(format!("at the pitch {lines},{columns} a seat is past the limit of {MAX_NEIGHBOURS} neighbours: give a smaller pitch")));
        }
        let shut_in: Vec<&str> =
            room.seats().iter().filter(|seat| !seat.is_broken() && !seat.is_usable()).map(Seat::label).collect();
        if !shut_in.is_empty() {
            warnings.push(format!(
                "walls leave no way to {}, left unused: {}",
                count(shut_in.len(), "seat"),
                list(shut_in, 10)
            ));
        }
        let warnings = warnings.iter().map(|warning| format!("{origin}: {warning}")).collect();
        Ok(Self { room, origin, name: name.to_owned(), warnings, plain_labels: Vec::new() })
    }

    /// The text that was read as notes, so that a mistyped seat does not go unseen.
    pub fn notes(&self) -> Option<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let texts = self.room.notes.iter().filter(|note| seen.insert(&note.text)).map(|note| quoted(&note.text));
        let texts = list(texts, 50);
        (!texts.is_empty()).then(|| format!("{}: read as notes on the floor, not as seats: {texts}", self.origin))
    }
}

/// A map for the shuffle, which may be far larger than a room.
pub fn read_map(source: Source, charset: Charset) -> Result<Map, Error> {
    let (origin, path) = (source.origin(), &source.path);
    if is_workbook(path) || has_ending(path, &["csv", "tsv"]) {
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
