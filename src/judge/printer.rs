//! A batch of answers printed with no branch.
//!
//! Either kind has two fields: dx and dy, or the start of an id and its last eight digits. Their digits are worked out
//! for a vector of fields at a time. They are then stored from the last to the first, so that each field covers the
//! leading zeros of the one after it.

use std::hint::select_unpredictable as pick;
use std::ops::Range;

use super::digits::EIGHT_DIGITS;
use super::plain::BATCH;
use crate::number::rounded;

const FIELDS: usize = 2 * BATCH;
const EIGHT: u32 = EIGHT_DIGITS as u32;
/// Offsets into the text are taken modulo this, which changes none and spares their bounds checks.
const SPAN: usize = 32 * BATCH;

/// A field's head by its mark, its sign and its digits, as it ends in the last byte.
static HEADS: [[u8; 4]; 4 << 10] = {
    let (mut heads, mut index) = ([[0; 4]; _], 0);
    while index < heads.len() {
        let (mut digits, mut word, mut bits) = (index as u64 % 1024, 0, 0);
        while digits > 0 {
            (word, bits, digits) = (word | (0x30 + digits % 10) << bits, bits + 8, digits / 10);
        }
        let before: u64 = [0x0A, 0x0A2D, 0x20, 0x202D][index >> 10];
        heads[index] = ((word | before << bits) as u32).to_be_bytes();
        index += 1;
    }
    heads
};

/// Each array has all the first fields, then all the second. A field's *head* is what stands before its last eight
/// digits: a line feed or a space, a sign, and up to three digits. That is never more than four bytes.
#[repr(C, align(64))]
pub(super) struct Printer {
    /// Each field's size, which is under 10^11: its low 32 bits, and all but its low 8.
    sizes: [[u32; FIELDS]; 2],
    is_step: [u32; BATCH],
    is_negative: [u32; FIELDS],
    tails: [u32; FIELDS],
    /// Places in `HEADS`.
    heads: [u32; FIELDS],
    lengths: [u32; FIELDS],
    /// Where each head's four bytes go, in twelve that end with the tail's eight.
    head_starts: [u32; FIELDS],
    fours: [[u16; 2]; FIELDS],
    twos: [[u16; 2]; 2 * FIELDS],
    digits: [[u8; 2]; 4 * FIELDS],
    text: [u8; SPAN + 512],
}

impl Printer {
    pub fn new() -> Self {
        Self {
            sizes: [[0; _]; _],
            is_step: [0; _],
            is_negative: [0; _],
            tails: [0; _],
            heads: [0; _],
            lengths: [0; _],
            head_starts: [0; _],
            fours: [[0; _]; _],
            twos: [[0; _]; _],
            digits: [[0; _]; _],
            text: [0; _],
        }
    }

    /// The id is 0 for a step.
    #[inline(always)]
    pub fn set(&mut self, query: usize, is_step: bool, id: u64, step: (i64, i64)) {
        // Vectors cannot divide 64 bits. The quotient is rounded, so it may be one too large.
        let nearest = rounded(id as f64 * 1e-8);
        let rest = id as i64 - nearest * EIGHT_DIGITS as i64;
        let of_id = (nearest - i64::from(rest < 0), pick(rest < 0, rest + EIGHT_DIGITS as i64, rest));
        let (first, second) = pick(is_step, step, of_id);
        for (field, value) in [(query, first), (BATCH + query, second)] {
            (self.sizes[0][field], self.sizes[1][field]) =
                (value.unsigned_abs() as u32, (value.unsigned_abs() >> 8) as u32);
            self.is_negative[field] = (value < 0).into();
        }
        self.is_step[query] = is_step.into();
    }

    /// The answers that were set, each after a line feed.
    #[inline(always)]
    pub fn print(&mut self, queries: Range<usize>) -> &[u8] {
        for query in 0..BATCH {
            self.lay_out(query, true, self.is_step[query]);
        }
        for query in 0..BATCH {
            let is_step = self.is_step[query] != 0;
            self.lay_out(BATCH + query, is_step, pick(is_step || self.lengths[query] == 1, 1, 8));
        }
        self.spell_tails();
        let (tails, mut end) = (self.digits.as_flattened().as_chunks::<8>().0, SPAN - 1);
        for query in (queries.start..queries.end.min(BATCH)).rev() {
            for field in [BATCH + query, query] {
                let space = &mut self.text[end % SPAN..][..512];
                space[4..12].copy_from_slice(&tails[field]);
                space[usize::from(self.head_starts[field] as u8)..][..4]
                    .copy_from_slice(&HEADS[self.heads[field] as usize % HEADS.len()]);
                end -= self.lengths[field] as usize;
            }
        }
        &self.text[end + 12..SPAN + 11]
    }

    #[inline(always)]
    fn lay_out(&mut self, field: usize, has_mark: bool, least_digits: u32) {
        let high = self.sizes[1][field] / (EIGHT >> 8);
        let tail = self.sizes[0][field].wrapping_sub(high.wrapping_mul(EIGHT));
        let leading = pick(high > 0, high, tail) as i32;
        // A plain loop, since an iterator that is not inlined would keep the caller's from using vectors.
        let mut digits = 0;
        for power in &[1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000] {
            digits += u32::from(leading >= *power);
        }
        let digits = pick(high > 0, digits + 8, digits.max(least_digits));
        self.heads[field] = u32::from(field >= BATCH) << 11 | self.is_negative[field] << 10 | high;
        self.lengths[field] = u32::from(has_mark) + self.is_negative[field] + digits;
        (self.tails[field], self.head_starts[field]) = (tail, 8_u32.saturating_sub(digits));
    }

    #[inline(always)]
    fn spell_tails(&mut self) {
        for (fours, &tail) in self.fours.iter_mut().zip(&self.tails) {
            *fours = [(tail / 10_000) as u16, (tail % 10_000) as u16];
        }
        for (twos, &four) in self.twos.iter_mut().zip(self.fours.as_flattened()) {
            *twos = [four / 100, four % 100];
        }
        for (digits, &two) in self.digits.iter_mut().zip(self.twos.as_flattened()) {
            *digits = ((two / 10) | (two % 10) << 8 | 0x3030).to_le_bytes();
        }
    }
}
