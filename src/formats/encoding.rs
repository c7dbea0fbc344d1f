//! From bytes to text, and places in a text.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::error::{Cure, Error, Origin};

const SAVE_AS_UTF_8: &str = "save the file as UTF-8 (in Excel, \"CSV UTF-8\")";

/// The other cure, for a file that is named on the command line.
pub const ENCODING_FLAG: &str = "name its encoding with --encoding windows-1252 (utf-16le if every other byte is NUL)";

/// Both cures, for input that is not read through [`decode`].
pub fn encoding_advice() -> String {
    format!("{SAVE_AS_UTF_8}, or {ENCODING_FLAG}")
}

/// Adds how to name a file's encoding to an error about it. That depends on where the file is named.
pub fn advise(error: Error, how: impl std::fmt::Display) -> Error {
    error.with_advice(&Cure::Encoding, format_args!(", or {how}"))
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
    let (end, byte) = match (text.find('\0'), result) {
        (Some(nul), _) => (nul, "a NUL byte, as in the encoding utf-16le".to_owned()),
        (None, DecoderResult::Malformed(length, after)) => {
            (text.len(), format!("the byte 0x{:02X}", bytes[read.saturating_sub((length + after).into())]))
        }
        (None, _) => return Ok(text),
    };
    let message = format!("found {byte}, which is not {} text: {SAVE_AS_UTF_8}", decoder.encoding().name());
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

    pub fn error(self, origin: &Origin, message: impl std::fmt::Display) -> Error {
        origin.error_at(self.line, self.column, message)
    }
}

/// How many lines end in this text, by LF, CRLF or CR.
pub fn line_ends(text: &[u8]) -> usize {
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', text).count() + lone_returns.count()
}
