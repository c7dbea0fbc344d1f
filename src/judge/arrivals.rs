//! The events of `hallplan arrive`, one to a line.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

use crate::arrive::Arrivals;
use crate::error::Error;
use crate::formats::encoding::{Charset, not_text};
use crate::message::{Message, Origin, message};
use crate::room::Seat;
use crate::text::quoted;

#[derive(Clone, Copy)]
pub enum Arrival<'a> {
    Any,
    Table,
    Party(usize),
    Leave(&'a str),
}

impl<'a> Arrival<'a> {
    /// The seats that it takes: none if there are no such seats, or somebody leaves.
    pub fn apply<'r>(self, arrivals: &mut Arrivals<'r>) -> Result<Vec<&'r Seat>, String> {
        match self {
            Self::Any => Ok(arrivals.any().into_iter().collect()),
            Self::Table => Ok(arrivals.table().into_iter().collect()),
            Self::Party(size) => Ok(arrivals.party(size).unwrap_or_default()),
            Self::Leave(label) => arrivals.leave(label).map(|()| Vec::new()).map_err(|error| error.to_string()),
        }
    }

    pub fn parse(line: &'a str) -> Result<Self, Message> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("any" | "1", "") => Ok(Self::Any),
            ("table" | "0", "") => Ok(Self::Table),
            ("party", size) => {
                let size = size.parse().ok().filter(|&size| size > 0);
                size.map(Self::Party).ok_or_else(|| message!("found {}, expected a party of 1 or more", quoted(line)))
            }
            ("leave", label) if !label.is_empty() => Ok(Self::Leave(label)),
            _ if let Some(flaw) = not_text(line) => Err(flaw),
            _ => Err(message!("found {}, expected any, table, party N or leave LABEL", quoted(line))),
        }
    }
}

/// Lines that are handed over as soon as they end, since a kiosk waits for each answer.
pub struct Lines<R> {
    reader: BufReader<R>,
    origin: Origin,
    decoder: Option<Decoder>,
    line: String,
    number: usize,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    /// No event is this long, so the rest of such a line need not be kept.
    const LONGEST: usize = 1024;

    pub fn new(source: R, charset: Charset, origin: Origin) -> Self {
        let decoder = Some(charset.unwrap_or(UTF_8).new_decoder());
        Self { reader: BufReader::new(source), origin, decoder, line: String::new(), number: 1, after_return: false }
    }

    /// Waits for input, and returns the lines that it ends which are not empty, with their numbers.
    pub fn next_batch(&mut self) -> Result<Option<Vec<(usize, String)>>, Error> {
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let bytes = self.reader.fill_buf().map_err(|error| self.origin.unreadable(&error))?;
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, read, _) = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
        if bytes.is_empty() {
            text.push('\r');
            self.decoder = None;
        }
        self.reader.consume(read);
        let mut lines = Vec::new();
        for mark in text.chars() {
            match (mark, std::mem::replace(&mut self.after_return, mark == '\r')) {
                ('\n', true) => {}
                ('\n' | '\r', _) => {
                    lines.extend(
                        Some(self.line.trim())
                            .filter(|line| !line.is_empty())
                            .map(|line| (self.number, line.to_owned())),
                    );
                    self.line.clear();
                    self.number += 1;
                }
                _ if self.line.len() < Self::LONGEST => self.line.push(mark),
                _ => {}
            }
        }
        Ok(Some(lines))
    }
}
