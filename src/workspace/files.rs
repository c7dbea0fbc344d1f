//! The computer's own disk: its events, and files that belong to none, such as a map to read or a picture to save.

use std::io::Read;
use std::path::Path;

use super::setup::Catalogue;
use super::state::Workspace;
pub use super::storage::unwritable;
use super::storage::{Disk, Store};
use crate::error::Error;
pub use crate::formats::encoding::{Charset, charset};
pub use crate::formats::panics::silence_caught_panics;
use crate::formats::room;
pub use crate::formats::room::{Layout, ReadRoom, RoomOptions, cannot_tell, pitch};
pub use crate::formats::source::{has_ending, is_workbook};
pub use crate::formats::table::{Csv, TableOptions};
use crate::message::{Origin, Owner};
use crate::room::Map;

pub const DISK: Store = &Disk;

impl Workspace {
    pub fn at(path: &Path) -> Self {
        Self::on(DISK, path)
    }
}

impl Catalogue {
    pub fn of_user() -> Result<Self, Error> {
        let lost = || Error::new("cannot find your home folder: use `hallplan serve`");
        Ok(Self::in_home(DISK, std::env::home_dir().ok_or_else(lost)?))
    }
}

/// A file, or standard input for `-`, with its length if that is known.
pub fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<u64>), Error> {
    Ok((DISK.open(path).map_err(|cause| Origin::of(path).unreadable(&cause))?, DISK.length(path)))
}

pub fn read_room(path: &Path, options: &RoomOptions) -> Result<ReadRoom, Error> {
    room::read(&DISK.read(path)?, options).map_err(|error| error.of(&Owner::Argument(None)))
}

pub fn read_map(path: &Path, charset: Charset) -> Result<Map, Error> {
    /// Enough for a map at the limit that is one column wide, in UTF-16 with CRLF.
    const MAX_BYTES: u64 = 600 << 20;
    room::read_map(DISK.read_up_to(path, MAX_BYTES)?, charset).map_err(|error| error.of(&Owner::Argument(None)))
}

/// Replaces a file whole by what `make` gives, unless it is one of the inputs.
pub fn save(path: &Path, inputs: &[&Path], make: impl FnOnce() -> Result<Vec<u8>, Error>) -> Result<(), Error> {
    DISK.spare_inputs(path, inputs)?;
    DISK.replace(path, &make()?)
}
