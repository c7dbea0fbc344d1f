//! Which sheets of a file are rooms, and the layout of each.

use crate::error::{Code, Error};
use crate::formats::room::{Layout, ReadRoom, RoomOptions, read};
use crate::formats::source::Source;
use crate::formats::table;
use crate::message::{Key, Message, message};

/// As [`read`], but a sheet that does not look like a grid gets the layout that it does look like, and says so.
fn read_as_it_looks(source: &Source, mut options: RoomOptions) -> Result<(ReadRoom, RoomOptions), Error> {
    let as_given = read(source, &options)?;
    let Some((layout, look)) = as_given.look.filter(|_| options.pitch.is_none()).map(Layout::for_look) else {
        return Ok((as_given, options));
    };
    options.layout = Some(layout);
    let mut read = read(source, &options)?;
    read.layout_choice = Some(read.origin.remark(message!(
        "{look}, so its {} is taken to be \"{}\"; if it is a plain grid, {}",
        Key::Layout.word(),
        layout.name(),
        Key::Layout.set("grid")
    )));
    Ok((read, options))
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
