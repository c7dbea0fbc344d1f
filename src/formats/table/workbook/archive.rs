//! The zip archives of XML that `.xlsx` and `.ods` files are.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::book::damaged;
use crate::error::{Error, Origin};
use crate::formats::source::{MAX_FILE, Source};

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    pub origin: Origin,
}

impl<'a> Archive<'a> {
    pub fn open(source: &'a Source) -> Result<Self, Error> {
        let origin = source.origin();
        let zip = ZipArchive::new(Cursor::new(&source.bytes[..])).map_err(|cause| damaged(&origin, cause))?;
        let mut archive = Self { zip, origin };
        if !archive.is_within_limit().map_err(|cause| damaged(&archive.origin, cause))? {
            return Err(archive
                .origin
                .error(format!("unpacked, the workbook is past the limit of {} MB", MAX_FILE >> 20)));
        }
        Ok(archive)
    }

    /// The sizes that the parts state need not be true, so they are unpacked.
    fn is_within_limit(&mut self) -> io::Result<bool> {
        let mut unpacked = 0;
        for index in 0..self.zip.len() {
            let part = self.zip.by_index(index)?;
            if part.size() > MAX_FILE - unpacked {
                return Ok(false);
            }
            unpacked += io::copy(&mut part.take(MAX_FILE + 1 - unpacked), &mut io::sink())?;
            if unpacked > MAX_FILE {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits a part's XML, in which every element has a start and an end.
    pub fn walk(&mut self, part: &str, mut visit: impl FnMut(&Event) -> Result<(), Error>) -> Result<(), Error> {
        let is_it = |index: &usize| {
            self.zip
                .by_index_data(*index)
                .ok()
                .and_then(|entry| Some(entry.name().ok()?.replace('\\', "/").eq_ignore_ascii_case(part)))
                == Some(true)
        };
        let index = self.zip.index_for_name(part).or_else(|| (0..self.zip.len()).find(is_it));
        let index = index.ok_or_else(|| damaged(&self.origin, format!("it has no {part}")))?;
        let file = self.zip.by_index(index).map_err(|cause| damaged(&self.origin, cause))?;
        let (mut reader, mut buffer) = (Reader::from_reader(BufReader::new(file)), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(|cause| damaged(&self.origin, cause))? {
                Event::Eof => return Ok(()),
                event => visit(&event)?,
            }
        }
    }

    /// Visits the start of each element, with its name less any prefix.
    pub fn each_element(&mut self, part: &str, mut visit: impl FnMut(&str, &BytesStart)) -> Result<(), Error> {
        self.walk(part, |event| {
            if let Event::Start(element) = event {
                visit(element.local_name().as_ref(), element);
            }
            Ok(())
        })
    }
}

/// The value of the attribute that has this name after any prefix.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

pub fn number(element: &BytesStart, name: &str) -> Option<usize> {
    attribute(element, name)?.parse::<u32>().ok().map(|number| number as usize)
}
