//! Contest input in blocks that never split a value.

use std::io::Read;

use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::message::Origin;

/// Bytes that may be read, though they mean nothing, before a block's text and after it.
pub(super) const BEFORE: usize = 32;
const AFTER: usize = 1 << 14;

/// A stream of text, as UTF-8 without a byte-order mark.
pub struct Input<'a> {
    pub(super) origin: Origin,
    pub(super) reader: Box<dyn Read + Send + 'a>,
    /// What was read beyond the end of the last block.
    ahead: Vec<u8>,
    pub(super) ended: bool,
}

#[derive(Default)]
pub(super) struct Block {
    padded: Vec<u8>,
    length: usize,
    pub last: bool,
}

impl Block {
    pub fn text(&self) -> &[u8] {
        &self.padded[BEFORE..BEFORE + self.length]
    }

    pub fn padded(&self) -> &[u8] {
        &self.padded
    }
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + Send + 'a, charset: Charset, origin: Origin) -> Self {
        let mut decoding = encoding_rs_io::DecodeReaderBytesBuilder::new();
        decoding.encoding(charset).bom_override(true).utf8_passthru(true).strip_bom(true);
        Self { origin, reader: Box::new(decoding.build(source)), ahead: Vec::new(), ended: false }
    }

    /// Reads about `size` bytes, up to the end of a line if there is one.
    pub(super) fn read(&mut self, block: &mut Block, size: usize) -> Result<(), Error> {
        block.padded.resize(BEFORE + size + AFTER, 0);
        let space = &mut block.padded[BEFORE..BEFORE + size];
        let mut filled = self.ahead.len();
        space[..filled].copy_from_slice(&self.ahead);
        while filled < size && !self.ended {
            let count = self.reader.read(&mut space[filled..]).map_err(|error| self.origin.unreadable(&error))?;
            (filled, self.ended) = (filled + count, count == 0);
        }
        // The last byte is left out of the search, since it may be the first half of a CRLF.
        let space_ends = || space[..size - 1].iter().rposition(|&mark| super::values::is_space(mark));
        let cut = || memchr::memrchr(b'\n', space).or_else(space_ends).map_or(size, |end| end + 1);
        (block.length, block.last) = (if self.ended { filled } else { cut() }, self.ended);
        self.ahead.clear();
        self.ahead.extend_from_slice(&space[block.length..filled]);
        Ok(())
    }

    pub(super) fn take_ahead(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.ahead)
    }
}
