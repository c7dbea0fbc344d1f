//! A batch of queries, each with single spaces and nothing else on its line, parsed with no branch.
//!
//! Either kind has two fields of up to 16 digits: x and y, or the start and the end of an id. The loops that do not
//! touch the text work on a vector of queries at a time.

use std::hint::select_unpredictable as pick;

use fearless_simd::{i16x32, i32x16, prelude::*, u8x16, u8x32, u8x64, u64x8};

use super::blocks::BEFORE;
use super::digits::EIGHT_DIGITS;
use crate::number::Plane;

pub(super) const BATCH: usize = 128;
/// A plain line is shorter than this.
const LINE: u32 = 32;
const FIELD: usize = 16;
/// Offsets into a batch's text are taken modulo this, which changes none and spares their bounds checks.
const SPAN: usize = 2 * BATCH * LINE as usize;
/// From `BEFORE` bytes before the batch's first line.
pub(super) type Window = [u8; SPAN + LINE as usize];

/// The field at n keeps its last n bytes, or all.
static KEEP: [[u8; FIELD]; 3] = [[0; FIELD], [0xFF; FIELD], [0xFF; FIELD]];

#[repr(C, align(64))]
pub(super) struct Parsed {
    /// 1 where the query gives an id, and else 0.
    pub gives_id: [u32; BATCH],
    /// What a query does not give is 0.
    pub ids: [u64; BATCH],
    pub xs: [i64; BATCH],
    pub ys: [i64; BATCH],
    /// Each line's first byte, and a bit for each of its spaces and minus signs.
    firsts: [u32; BATCH],
    spaces: [u32; BATCH],
    minuses: [u32; BATCH],
    /// Of all the first fields, then all the second.
    offsets: [[u32; BATCH]; 2],
    digits: [[u32; BATCH]; 2],
    is_negative: [[u32; BATCH]; 2],
    /// The values of a field's first and last eight digits, in the low and the high half.
    halves: [[u64; BATCH]; 2],
    texts: [[u8; FIELD]; 2 * BATCH],
}

impl Parsed {
    pub fn new() -> Self {
        Self {
            gives_id: [0; _],
            ids: [0; _],
            xs: [0; _],
            ys: [0; _],
            firsts: [0; _],
            spaces: [0; _],
            minuses: [0; _],
            offsets: [[0; _]; _],
            digits: [[0; _]; _],
            is_negative: [[0; _]; _],
            halves: [[0; _]; _],
            texts: [[0; _]; _],
        }
    }

    /// Whether the lines are all plain, and within the limits. `starts` count from the first, and `lengths` are
    /// without their line ends.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, text: &Window, starts: &[u32; BATCH], lengths: &[u32; BATCH]) -> bool {
        self.find_marks(simd, text, starts);
        self.find_fields(starts, lengths) && self.read_digits(simd, text) && self.combine()
    }

    #[inline(always)]
    fn find_marks<S: Simd>(&mut self, simd: S, text: &Window, starts: &[u32; BATCH]) {
        for query in 0..BATCH {
            let line = &text[(BEFORE + starts[query] as usize) % SPAN..][..LINE as usize];
            let marks = u8x32::from_slice(simd, line);
            self.spaces[query] = marks.simd_eq(b' ').to_bitmask() as u32;
            self.minuses[query] = marks.simd_eq(b'-').to_bitmask() as u32;
            self.firsts[query] = line[0].into();
        }
    }

    #[inline(always)]
    fn find_fields(&mut self, starts: &[u32; BATCH], lengths: &[u32; BATCH]) -> bool {
        let mut is_plain = true;
        for query in 0..BATCH {
            let (spaces, minuses, gives_id) =
                (self.spaces[query], self.minuses[query], self.firsts[query] == u32::from(b'1'));
            let end = lengths[query] as i32;
            let middle = (spaces & !3 | 1 << 30).trailing_zeros() as i32;
            let minus = [minuses >> 2 & 1, minuses >> (middle + 1) & 1];
            let (of_id, of_x, of_y) = (end - 2, middle - 2 - minus[0] as i32, end - middle - 1 - minus[1] as i32);
            let is_cell = (self.firsts[query] == u32::from(b'2')) & (of_x.min(of_y) >= 1) & (of_x.max(of_y) <= 10);
            is_plain &= (spaces & 2 != 0) & pick(gives_id, (1..=19).contains(&of_id), is_cell);
            let offset = |end: i32| (starts[query] as i32 + end + (BEFORE - FIELD) as i32) as u32;
            self.offsets[0][query] = offset(pick(gives_id, end - FIELD as i32, middle));
            self.offsets[1][query] = offset(end);
            self.digits[0][query] = pick(gives_id, (of_id - FIELD as i32).max(0), of_x) as u32;
            self.digits[1][query] = pick(gives_id, of_id, of_y) as u32;
            (self.is_negative[0][query], self.is_negative[1][query]) = (minus[0], minus[1]);
            self.gives_id[query] = gives_id.into();
        }
        is_plain
    }

    #[inline(always)]
    fn read_digits<S: Simd>(&mut self, simd: S, text: &Window) -> bool {
        let (offsets, digits) = (self.offsets.as_flattened(), self.digits.as_flattened());
        for field in 0..2 * BATCH {
            let marks = u8x16::from_slice(simd, &text[offsets[field] as usize % SPAN..][..FIELD]);
            let keep = u8x16::from_slice(simd, &KEEP.as_flattened()[digits[field] as usize % (2 * FIELD)..][..FIELD]);
            ((marks ^ b'0') & keep).store_slice(&mut self.texts[field]);
        }
        let mut largest = u8x64::splat(simd, 0);
        let eights = self.texts.as_flattened().as_chunks::<128>().0;
        for (fields, halves) in eights.iter().zip(self.halves.as_flattened_mut().as_chunks_mut::<8>().0) {
            let (first, second) = (u8x64::from_slice(simd, &fields[..64]), u8x64::from_slice(simd, &fields[64..]));
            largest = largest.max(first).max(second);
            let fours = fours(first).saturating_narrow(fours(second));
            fours.pairwise_dot_product(weights(simd, 10_000)).bitcast::<u64x8<S>>().store_slice(halves);
        }
        !largest.simd_gt(9).any_true()
    }

    #[inline(always)]
    fn combine(&mut self) -> bool {
        let value = |halves: u64| u64::from(halves as u32) * EIGHT_DIGITS + (halves >> 32);
        let mut is_within = true;
        for query in 0..BATCH {
            let (first, second) = (value(self.halves[0][query]), value(self.halves[1][query]));
            let gives_id = self.gives_id[query] != 0;
            let id = pick(
                gives_id,
                u64::from(first as u32).wrapping_mul(EIGHT_DIGITS * EIGHT_DIGITS).wrapping_add(second),
                0,
            );
            let (x, y) = (pick(gives_id, 0, first as i64), pick(gives_id, 0, second as i64));
            is_within &= id <= Plane::MAX_ID && x + y <= Plane::MAX_DISTANCE as i64;
            self.ids[query] = id;
            self.xs[query] = pick(self.is_negative[0][query] != 0, -x, x);
            self.ys[query] = pick(self.is_negative[1][query] != 0, -y, y);
        }
        is_within
    }
}

/// Takes the carriage return off each line's length, unless some line has none.
#[inline(always)]
pub(super) fn drop_returns(text: &Window, starts: &[u32; BATCH], lengths: &mut [u32; BATCH]) -> Option<()> {
    for (&start, length) in starts.iter().zip(lengths) {
        *length = length.checked_sub(1).filter(|&last| text[(BEFORE + (start + last) as usize) % SPAN] == b'\r')?;
    }
    Some(())
}

/// For a dot product that puts two numbers one after the other.
#[inline(always)]
fn weights<S: Simd>(simd: S, first: i32) -> i16x32<S> {
    i32x16::splat(simd, 1 << 16 | first).bitcast()
}

/// The value of each four digits.
#[inline(always)]
fn fours<S: Simd>(digits: u8x64<S>) -> i32x16<S> {
    // The product has ten times a lane's low byte added to its high one.
    let twos = (digits.bitcast::<i16x32<S>>() * (10 << 8 | 1)) >> 8;
    twos.pairwise_dot_product(weights(digits.simd, 100))
}
