//! A query with single spaces and nothing else on its line. Its numbers are found
//! with one vector and parsed without a branch on their length.

use fearless_simd::{prelude::*, u8x32};

use super::blocks::SLACK;
use super::digits::{EIGHT_DIGITS, parse_last};

pub(super) struct PlainLine<'a> {
    /// The bytes before the line, then the line and what follows it.
    window: &'a [u8; 2 * SLACK],
    /// A bit for each byte from the line's start that is not a digit.
    others: u64,
    /// With the line feed.
    length: usize,
}

impl<'a> PlainLine<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, padded: &'a [u8], start: u32, end: u32) -> Option<Self> {
        let window: &[u8; 2 * SLACK] = padded.get(start as usize..)?.first_chunk()?;
        let others = (u8x32::from_slice(simd, &window[SLACK..]) - b'0').simd_gt(9).to_bitmask() | !0 << 31;
        Some(Self { window, others, length: (end - start) as usize })
    }

    #[inline(always)]
    fn mark(&self, at: usize) -> u8 {
        self.window[SLACK + at % SLACK]
    }

    #[inline(always)]
    fn ends_at(&self, end: usize) -> bool {
        end + usize::from(self.mark(end) == b'\r') + 1 == self.length
    }

    /// Of `count` digits up to `end`, the eight that have `later` others after them.
    #[inline(always)]
    fn eight(&self, end: usize, count: usize, later: usize) -> u64 {
        let word =
            self.window[SLACK + end % SLACK - 8 - later..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        parse_last(word, count as isize - later as isize)
    }

    /// The id of a line `1 id`.
    #[inline(always)]
    pub fn id(&self) -> Option<u64> {
        let count = (self.others >> 2).trailing_zeros() as usize;
        let end = 2 + count;
        (self.window[SLACK..].starts_with(b"1 ") && (1..=19).contains(&count) && self.ends_at(end)).then_some(())?;
        let high = self.eight(end, count, 16) * EIGHT_DIGITS + self.eight(end, count, 8);
        Some(high * EIGHT_DIGITS + self.eight(end, count, 0))
    }

    /// The cell of a line `2 x y`.
    #[inline(always)]
    pub fn cell(&self) -> Option<(i64, i64)> {
        let (x, middle) = self.coordinate(2)?;
        let (y, end) = self.coordinate(middle + 1)?;
        (self.window[SLACK..].starts_with(b"2 ") && self.mark(middle) == b' ' && self.ends_at(end)).then_some((x, y))
    }

    /// A number of up to 10 digits with or without a minus, and where it ends.
    #[inline(always)]
    fn coordinate(&self, start: usize) -> Option<(i64, usize)> {
        let minus = usize::from(self.mark(start) == b'-');
        let count = (self.others >> (start + minus)).trailing_zeros() as usize;
        let end = start + minus + count;
        let size = match count {
            1..=8 => self.eight(end, count, 0),
            9..=10 => self.eight(end, count, 8) * EIGHT_DIGITS + self.eight(end, count, 0),
            _ => return None,
        } as i64;
        Some((std::hint::select_unpredictable(minus == 1, -size, size), end))
    }
}
