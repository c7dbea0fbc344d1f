//! The Great Shuffle: `lines columns rounds`, then the map.

use std::io::Read;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::blocks::{Block, Input};
use super::values::Values;
use crate::error::Error;
use crate::formats::encoding::Position;
use crate::room::Map;
use crate::shuffle::{MAX_CELLS, MAX_ROUNDS};
use crate::text::{count, number};

/// The map and the number of rounds.
pub fn read(mut input: Input) -> Result<(Map, u64), Error> {
    let origin = input.origin.clone();
    let (mut header, mut block, mut position) = (Vec::new(), Block::default(), Position::START);
    let fields = [(1, MAX_CELLS as i64, "lines"), (1, MAX_CELLS as i64, "columns"), (0, MAX_ROUNDS as i64, "rounds")];
    let mut text = loop {
        input.read(&mut block, 1 << 12)?;
        let mut values = Values::new(&origin, block.text(), position);
        while let Some(&(least, most, name)) = fields.get(header.len()).filter(|_| values.has_more() || block.last) {
            header.push(values.integer(least..=most, &format!("the number of {name}"))?);
            if header.len() == 2 && header[0] * header[1] > MAX_CELLS as i64 {
                return Err(
                    values.unexpected(&format!("lines × columns within the limit of {} cells", number(MAX_CELLS)))
                );
            }
        }
        values.has_more();
        position = position.after(&block.text()[..values.at]);
        if header.len() == fields.len() {
            break [values.rest(), &input.take_ahead()].concat();
        }
    };
    let (lines, columns) = (header[0] as usize, header[1] as usize);
    // Untouched pages cost nothing, so a header that promises too much does no harm.
    text.reserve(lines * (columns + 1));
    let most = 2 * lines * (columns + 8) + (1 << 20);
    if !input.ended {
        input.reader.take(most as u64).read_to_end(&mut text).map_err(|error| origin.unreadable(&error))?;
    }
    if text.len() + 1 == lines * (columns + 1) && text.last() != Some(&b'\n') {
        text.push(b'\n');
    }
    if !is_plain(&text, lines, columns) {
        let mut values = Values::new(&origin, &text, position);
        let rows = gather_rows(&mut values, lines, columns)?;
        if values.has_more() || text.len() >= most {
            return Err(values.surplus(&format!("the map's {}", count(lines, "line"))));
        }
        text = rows;
    }
    Ok((Map { text, lines, columns }, header[2] as u64))
}

#[inline(always)]
fn is_mark(mark: u8) -> bool {
    // Without branches, so that a row is checked a vector at a time.
    [mark == b'.', mark == b'*', mark == b'#', mark.is_ascii_lowercase()].iter().fold(false, |any, is| any | is)
}

/// Whether the text is already a map as the engine wants it.
fn is_plain(text: &[u8], lines: usize, columns: usize) -> bool {
    let level = Level::new();
    let is_row = |row: &[u8]| {
        row[columns] == b'\n'
            && dispatch!(level, _ => row[..columns].iter().fold(true, |all, &mark| all & is_mark(mark)))
    };
    text.len() == lines * (columns + 1)
        && text.par_chunks_exact(columns + 1).with_min_len((1 << 17) / columns + 1).all(is_row)
}

fn gather_rows(values: &mut Values, lines: usize, columns: usize) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    for line in 1..=lines {
        let row = values.word();
        match row.iter().position(|&mark| !is_mark(mark)) {
            Some(at) if row[at] != 0 && row[at].is_ascii() => {
                return Err(values
                    .error(at, format!("found {:?}, expected . * # or a letter from a to z", char::from(row[at]))));
            }
            Some(_) => return Err(values.unexpected("a line of . * # and the letters a to z")),
            None if row.is_empty() => return Err(values.unexpected(&format!("line {line} of the map's {lines}"))),
            None if row.len() != columns => {
                return Err(
                    values.error(0, format!("found a line of {}, expected {columns}", count(row.len(), "cell")))
                );
            }
            None => text.extend(row.iter().chain(b"\n")),
        }
    }
    Ok(text)
}
