//! Which sheets of a file are rooms, and the layout of each.

use crate::error::{Code, Error};
use crate::formats::room::{ReadRoom, RoomOptions, read};
use crate::formats::source::Source;
use crate::formats::table;
use crate::message::{Message, message};

/// As [`read`], but a sheet that does not look like a grid gets the layout that it does look like.
pub(super) fn read_as_it_looks(source: &Source, mut options: RoomOptions) -> Result<(ReadRoom, RoomOptions), Error> {
    let as_given = read(source, &options)?;
    options.layout = options.layout.or(as_given.apparent_layout.filter(|_| options.pitch.is_none()));
    Ok((as_given, options))
}

/// The rooms in a file, each with its options: one, or one for each sheet of a workbook but those in `skip`.
/// A sheet that is no room adds a warning.
pub fn read_all(
    source: &Source,
    options: &RoomOptions,
    skip: &[String],
    warnings: &mut Vec<Message>,
) -> Result<Vec<(ReadRoom, RoomOptions)>, Error> {
    let sheets = if options.table.sheet.is_some() { Vec::new() } else { table::sheet_names(source)? };
    if sheets.len() < 2 {
        return Ok(vec![read_as_it_looks(source, options.clone())?]);
    }
    let (mut rooms, mut seatless) = (Vec::new(), Vec::new());
    for sheet in sheets.into_iter().filter(|sheet| !skip.contains(sheet)) {
        let mut options = options.clone();
        options.table.sheet = Some(sheet);
        match read_as_it_looks(source, options) {
            Ok(room) => rooms.push(room),
            Err(error) if error.code == Code::NotARoom => seatless.push(error),
            Err(error) => return Err(error),
        }
    }
    warnings.extend(seatless.iter().map(|error| message!("left out {}", error)));
    if rooms.is_empty() { Error::gather(seatless).map(|()| rooms) } else { Ok(rooms) }
}
