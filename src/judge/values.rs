//! Values parted by white space, read one at a time with full checks.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::formats::encoding::{Position, not_text};
use crate::message::{Message, Origin, message};
use crate::text::{number, quoted};

pub(super) fn is_space(mark: u8) -> bool {
    matches!(mark, b' ' | b'\t'..=b'\r')
}

pub(super) struct Values<'a> {
    origin: &'a Origin,
    text: &'a [u8],
    first: Position,
    /// Where the value last read starts.
    start: usize,
    pub at: usize,
}

impl<'a> Values<'a> {
    /// The values of a text that starts at `first` in its file.
    pub fn new(origin: &'a Origin, text: &'a [u8], first: Position) -> Self {
        Self { origin, text, first, start: 0, at: 0 }
    }

    /// Moves to the next value, if there is one.
    pub fn has_more(&mut self) -> bool {
        self.at += self.rest().iter().take_while(|&&mark| is_space(mark)).count();
        self.start = self.at;
        self.at < self.text.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub fn word(&mut self) -> &'a [u8] {
        self.has_more();
        self.at += self.rest().iter().take_while(|&&mark| !is_space(mark)).count();
        &self.text[self.start..self.at]
    }

    pub fn integer(&mut self, range: RangeInclusive<i64>, what: &str) -> Result<i64, Error> {
        /// Longer than any number in range, and shorter than any block.
        const LONGEST: usize = 64;
        let value = match self.word() {
            &[digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
            word => str::from_utf8(word).ok().filter(|word| word.len() <= LONGEST).and_then(|word| word.parse().ok()),
        };
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let signed = |value: i64| format!("{}{}", if value < 0 { "-" } else { "" }, number(value.unsigned_abs()));
            let (least, most) = (signed(*range.start()), signed(*range.end()));
            let span = if range.end() - range.start() == 1 { " or" } else { " up to the limit of" };
            self.unexpected(&format!("{what}, {least}{span} {most}"))
        })
    }

    /// The error that the value last read is not what was expected.
    pub fn unexpected(&self, expected: &str) -> Error {
        let word = &self.text[self.start..self.at];
        let text = String::from_utf8_lossy(&word[..word.len().min(256)]);
        self.error(
            0,
            match word {
                [] => message!("the input ends here, expected {expected}"),
                _ if let Some(flaw) = not_text(&text) => flaw,
                _ => message!("found {}, expected {expected}", quoted(&text)),
            },
        )
    }

    /// The error that another value follows the last one that was due.
    pub fn surplus(&mut self, after: &str) -> Error {
        self.word();
        self.unexpected(&format!("the end of the input after {after}"))
    }

    /// An error this many bytes into the value last read.
    pub fn error(&self, offset: usize, message: impl Into<Message>) -> Error {
        self.first.after(&self.text[..self.start + offset]).error(self.origin, message)
    }
}
