//! The zip archives of XML that `.xlsx` and `.ods` files are.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::book::damaged;
use crate::error::Error;
use crate::formats::source::{MAX_FILE, Source};
use crate::message::Origin;

pub type Bytes = Cursor<Arc<[u8]>>;

pub struct Archive {
    zip: ZipArchive<Bytes>,
    pub origin: Origin,
}

/// The same archive with no compression and in UTF-8, unless that is past the limit. The sizes that the parts state
/// need not be true.
fn unpacked(bytes: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let (mut packed, mut left) = (ZipArchive::new(Cursor::new(bytes))?, MAX_FILE + 1);
    let mut plain = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..packed.len() {
        let part = packed.by_index(index)?;
        if part.size() >= left {
            return Ok(None);
        }
        let Ok(name) = part.name() else { continue };
        plain.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        let mut part = part.take(left);
        io::copy(&mut DecodeReaderBytes::new(&mut part), &mut plain)?;
        left = part.limit();
    }
    Ok(Some(plain.finish()?.into_inner()).filter(|_| left > 0))
}

impl Archive {
    pub fn open(source: &Source) -> Result<Self, Error> {
        let origin = source.origin();
        let too_large = || origin.error(format!("unpacked, the workbook is past the limit of {} MB", MAX_FILE >> 20));
        let bytes = unpacked(&source.bytes).map_err(|cause| damaged(&origin, cause))?.ok_or_else(too_large)?;
        let zip = ZipArchive::new(Cursor::new(bytes.into())).map_err(|cause| damaged(&origin, cause))?;
        Ok(Self { zip, origin })
    }

    pub fn bytes(&self) -> Bytes {
        self.zip.clone().into_inner()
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
