//! Dining Hall: the number of tests; for each, n and then n types. A line `x y` for each guest.

use std::io::Write;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::blocks::{Block, Input};
use super::digits::{Answers, trimmed};
use super::relay::{Job, relay};
use super::values::Values;
use crate::arrive::DiningHall;
use crate::error::Error;
use crate::formats::encoding::Position;
use crate::text::number;

const MAX_GUESTS: i64 = 10_000_000_000;
const BLOCK: usize = 1 << 16;
/// Guests whose seats are listed at once.
const BATCH: usize = 512;

pub fn judge(input: Input, output: &mut (dyn Write + Send), threads: usize) -> Result<(), Error> {
    let door = Door {
        input,
        block: Block::default(),
        position: Position::START,
        tests_left: None,
        guests_left: 0,
        guests_in_all: 0,
        hall: DiningHall::new(),
        numerals: Arc::new([]),
    };
    relay::<Sitting>(door, output, threads)
}

/// Reads guests and lets them into the hall, which only takes counting.
struct Door<'a> {
    input: Input<'a>,
    block: Block,
    position: Position,
    tests_left: Option<i64>,
    guests_left: i64,
    guests_in_all: i64,
    hall: DiningHall,
    /// Each coordinate's digits and a space, with their length in the top byte: 3.4 MB at the limit.
    numerals: Arc<[u64]>,
}

/// A block's guests, whose seats are listed and printed apart from all others'.
#[derive(Default)]
struct Sitting {
    guests: Vec<u8>,
    /// For each test's guests, the hall as they found it and their count.
    tests: Vec<(DiningHall, usize)>,
    numerals: Arc<[u64]>,
    answers: Answers,
}

impl Job for Sitting {
    type Reader<'a> = Door<'a>;
    type Writer<'a> = &'a mut (dyn Write + Send);

    fn read(&mut self, door: &mut Door) -> Result<bool, Error> {
        door.input.read(&mut door.block, BLOCK)?;
        self.guests.clear();
        self.tests.clear();
        let mut values = Values::new(&door.input.origin, door.block.text(), door.position);
        let mut extent = 0;
        while values.has_more() || (door.block.last && (door.tests_left, door.guests_left) != (Some(0), 0)) {
            match (door.tests_left, door.guests_left) {
                (None, _) => door.tests_left = Some(values.integer(0..=MAX_GUESTS, "the number of tests")?),
                (Some(0), 0) => return Err(values.surplus("the last test")),
                (Some(tests), 0) => {
                    door.guests_left = values.integer(0..=MAX_GUESTS, "the number of guests")?;
                    door.guests_in_all += door.guests_left;
                    if door.guests_in_all > MAX_GUESTS {
                        return Err(values
                            .unexpected(&format!("no more than the limit of {} guests in all", number(MAX_GUESTS))));
                    }
                    (door.tests_left, door.hall) = (Some(tests - 1), DiningHall::new());
                }
                (_, left) => {
                    let first = self.guests.len();
                    read_types(&mut values, left, &mut self.guests)?;
                    self.tests.push((door.hall.clone(), self.guests.len() - first));
                    door.guests_left -= (self.guests.len() - first) as i64;
                    door.hall.admit(&mut self.guests[first..]);
                    extent = extent.max(door.hall.extent());
                }
            }
        }
        if extent > door.numerals.len() {
            let more = (door.numerals.len()..extent + extent / 4).map(numeral);
            door.numerals = door.numerals.iter().copied().chain(more).collect();
        }
        self.numerals = Arc::clone(&door.numerals);
        door.position = door.position.after(door.block.text());
        Ok(door.block.last)
    }

    fn work(&mut self) {
        dispatch!(Level::new(), _ => self.print_seats());
    }

    fn write(&mut self, output: &mut Self::Writer<'_>) -> Result<(), Error> {
        Ok(output.write_all(self.answers.text())?)
    }
}

fn numeral(value: usize) -> u64 {
    let (digits, length) = trimmed(value as u64);
    digits | u64::from(b' ') << (8 * length) | (length as u64 + 1) << 56
}

/// Reads at least one type and at most `left`, as far as the block goes.
fn read_types(values: &mut Values, left: i64, guests: &mut Vec<u8>) -> Result<(), Error> {
    let (first, end) = (guests.len(), guests.len() + left.min(BLOCK as i64) as usize);
    loop {
        // Nearly all input is a digit and one space, over and over, and that is checked a vector at a time.
        for run in values.rest().as_chunks::<2>().0.as_chunks::<64>().0.iter().take((end - guests.len()) / 64) {
            let pairs = run.iter().map(|&pair| u16::from_le_bytes(pair));
            if !pairs.clone().fold(true, |all, pair| all & matches!(pair | 1, 0x2031 | 0x0A31)) {
                break;
            }
            guests.extend(pairs.map(|pair| pair as u8 & 1));
            values.at += 128;
        }
        for _ in 0..(end - guests.len()).min(64) {
            if guests.len() > first && !values.has_more() {
                return Ok(());
            }
            guests.push(values.integer(0..=1, "a guest's type")? as u8);
        }
        if guests.len() == end || !values.has_more() {
            return Ok(());
        }
    }
}

impl Sitting {
    #[inline(always)]
    fn print_seats(&mut self) {
        self.answers.length = 0;
        let (mut seats, mut guests) = ([[0; 2]; BATCH], &mut self.guests[..]);
        for (hall, count) in &mut self.tests {
            let test;
            (test, guests) = guests.split_at_mut(*count);
            for batch in test.chunks_mut(BATCH) {
                let opening = batch.len() - usize::from(batch.iter().map(|&guest| u16::from(guest)).sum::<u16>());
                hall.next_first_seats(&mut seats[..opening]);
                hall.next_spare_seats(&mut seats[opening..batch.len()]);
                hall.admit(batch);
                self.answers.length +=
                    print_batch(batch, &seats, opening, &self.numerals, self.answers.space(16 * BATCH));
            }
        }
    }
}

/// Prints each guest's seat: the next of the first `opening` seats, or the next of the others.
#[inline(always)]
fn print_batch(guests: &[u8], seats: &[[u32; 2]; BATCH], opening: usize, numerals: &[u64], space: &mut [u8]) -> usize {
    let space = &mut space[..16 * BATCH + 32];
    let (mut shared, mut at) = (0, 0);
    for (place, &guest) in guests.iter().enumerate() {
        let [x, y] = seats[std::hint::select_unpredictable(guest == 0, place - shared, opening + shared) % BATCH];
        shared += usize::from(guest);
        let (x, y) = (numerals[x as usize], numerals[y as usize]);
        let (middle, end) = ((x >> 56) as usize & 7, (y >> 56) as usize & 7);
        let line = &mut space[at % (16 * BATCH)..][..16];
        line[..8].copy_from_slice(&x.to_le_bytes());
        line[middle..][..8].copy_from_slice(&y.to_le_bytes());
        line[(middle + end).wrapping_sub(1) % 16] = b'\n';
        at += middle + end;
    }
    at
}
