//! An event's files, held in memory.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::Error;
use crate::formats::source::{Files, MAX_FILE, Source};
use crate::text::quoted;

pub(crate) type Reader = fn(&Path) -> Result<Source, Error>;

#[derive(Clone, Default)]
pub(super) struct Memory {
    pub by_name: BTreeMap<String, Vec<u8>>,
    /// Where to get any other file.
    pub elsewhere: Option<Reader>,
}

impl Files for Memory {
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

    fn late(&self, _: Option<&str>) -> Result<Option<Source>, Error> {
        Ok(None)
    }

    fn sitting(&self) -> Option<&str> {
        None
    }
}
