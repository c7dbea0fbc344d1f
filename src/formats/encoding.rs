//! From bytes to text, and places in a text.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::error::{Cure, Error};
use crate::message::{Key, Message, Origin, Owner, message};
use crate::text::quoted;

/// The cures for bytes that are not text. `likely` is the encoding to try.
fn advice(likely: &str) -> Message {
    message!("save the file as UTF-8 (in Excel, \"CSV UTF-8\"){}", Key::Encoding.or_name(likely))
}

/// The same for input that is not read through [`decode`].
pub fn not_text(found: &str) -> Option<Message> {
    let likely = [('\0', "utf-16le"), ('\u{fffd}', "windows-1252")].into_iter().find(|own| found.contains(own.0))?.1;
    Some(message!("found {}, which is not UTF-8 text: {}", quoted(found), advice(likely)).of(&Owner::Argument(None)))
}

/// The encoding of text that has no byte-order mark; `None` is UTF-8.
pub type Charset = Option<&'static Encoding>;

pub fn charset(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| format!("found {label:?}, expected an encoding such as \"windows-1252\" or \"utf-16le\""))
}

pub fn decode(bytes: &[u8], charset: Charset, origin: &Origin) -> Result<String, Error> {
    let mut decoder = charset.unwrap_or(UTF_8).new_decoder();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
    let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let (end, byte, likely) = match (text.find('\0'), result) {
        (Some(nul), _) => (nul, "a NUL byte, as in the encoding utf-16le".to_owned(), "utf-16le"),
        (None, DecoderResult::Malformed(length, after)) => (
            text.len(),
            format!("the byte 0x{:02X}", bytes[read.saturating_sub((length + after).into())]),
            "windows-1252",
        ),
        (None, _) => return Ok(text),
    };
    let message = message!("found {byte}, which is not {} text: {}", decoder.encoding().name(), advice(likely));
    Err(Position::START.after(&text.as_bytes()[..end]).error(origin, message).with_cure(Cure::Encoding))
}

/// A line and a column of a text, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position once this UTF-8 text has been read.
    pub fn after(self, text: &[u8]) -> Self {
        let characters = |text: &[u8]| {
            let starts = |piece: &[u8]| piece.iter().map(|&byte| u8::from(byte as i8 >= -64)).sum::<u8>();
            text.chunks(128).map(|piece| usize::from(starts(piece))).sum::<usize>()
        };
        match memchr::memrchr2(b'\n', b'\r', text) {
            Some(last) => Self { line: self.line + line_ends(text), column: 1 + characters(&text[last + 1..]) },
            None => Self { column: self.column + characters(text), ..self },
        }
    }

    pub fn error(self, origin: &Origin, message: impl Into<Message>) -> Error {
        origin.error_at(self.line, self.column, message)
    }
}

/// How many lines end in this text, by LF, CRLF or CR.
pub fn line_ends(text: &[u8]) -> usize {
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', text).count() + lone_returns.count()
}
