//! A file's name and bytes, which is all that a reader is given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::encoding::{self, Charset};
use crate::error::Error;
use crate::message::Origin;
use crate::text::quoted;

/// A browser gives a page far less memory than a program has, so the limits are lower there.
pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// The most bytes that a file may have, or a workbook once it is unpacked.
pub const MAX_FILE: u64 = if IS_IN_BROWSER { 64 << 20 } else { 256 << 20 };

pub struct Source {
    /// It names the file in messages, and its ending says the format.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Where an event's files come from.
pub trait Files: Sync {
    /// A file that the settings name.
    fn read(&self, file: &str) -> Result<Source, Error>;

    /// The `late.csv` of the event or of the sitting that has this folder, if there is one.
    fn late(&self, _folder: Option<&str>) -> Result<Option<Source>, Error> {
        Ok(None)
    }

    /// The plans that the event has had, and has filed.
    fn history(&self) -> Result<Vec<Source>, Error> {
        Ok(Vec::new())
    }

    /// The sitting that is asked for.
    fn sitting(&self) -> Option<&str> {
        None
    }

    /// Whether a sitting has stored anything in a folder of this name.
    fn has_folder(&self, _name: &str) -> bool {
        false
    }
}

/// Files that a program holds in memory.
#[derive(Clone, Default)]
pub struct Given {
    pub by_name: BTreeMap<String, Vec<u8>>,
    /// Where to get any other file.
    pub elsewhere: Option<Reader>,
}

pub type Reader = fn(&Path) -> Result<Source, Error>;

impl Files for Given {
    fn read(&self, file: &str) -> Result<Source, Error> {
        match self.by_name.get(file) {
            None if let Some(read) = self.elsewhere => read(file.as_ref()),
            None => Err(Error::new(format!("the settings name the file {}, which was not given", quoted(file)))),
            Some(bytes) if bytes.len() as u64 > MAX_FILE => {
                Err(Error::new(format!("{file}: the file is past the limit of {} MB", MAX_FILE >> 20)))
            }
            Some(bytes) => Ok(Source { path: file.into(), bytes: bytes.clone() }),
        }
    }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|found| endings.iter().any(|ending| found.eq_ignore_ascii_case(ending)))
}

pub fn is_workbook(path: &Path) -> bool {
    has_ending(path, &["xlsx", "xlsm", "xls", "ods"])
}

impl Source {
    pub fn origin(&self) -> Origin {
        Origin::of(&self.path)
    }

    pub fn text(&self, charset: Charset) -> Result<String, Error> {
        encoding::decode(&self.bytes, charset, &self.origin())
    }
}
