//! A query with single spaces and nothing else on its line, parsed with a few vector steps and no loop.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16, u32x8, u64x4};

use super::blocks::SLACK;
use super::digits::EIGHT_DIGITS;

/// 32 zeros and 32 ones: a window on it keeps the last few bytes of a vector.
static KEEP: [[u8; SLACK]; 2] = [[0; SLACK], [0xFF; SLACK]];

pub(super) struct PlainLine<'a, S> {
    simd: S,
    /// The bytes before the line, then the line and what follows it.
    window: &'a [u8; 2 * SLACK],
    /// Without the line's end. Under `SLACK`.
    length: usize,
}

impl<'a, S: Simd> PlainLine<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, padded: &'a [u8], start: u32, end: u32) -> Option<Self> {
        let window: &[u8; 2 * SLACK] = padded.get(start as usize..)?.first_chunk()?;
        let length = Some(end.wrapping_sub(start + 1) as usize).filter(|length| (3..SLACK).contains(length))?;
        Some(Self { simd, window, length: length - usize::from(window[SLACK + length - 1] == b'\r') })
    }

    /// The id of a line `1 id`.
    #[inline(always)]
    pub fn id(&self) -> Option<u64> {
        let count = self.length - 2;
        (self.window[SLACK..].starts_with(b"1 ") && (1..=19).contains(&count)).then_some(())?;
        let load = |bytes: &[u8]| u8x32::from_slice(self.simd, &bytes[..32]);
        let [_, high, middle, low] = eights(load(&self.window[self.length..]), load(&KEEP.as_flattened()[count..]))?;
        Some((high * EIGHT_DIGITS + middle) * EIGHT_DIGITS + low)
    }

    /// The cell of a line `2 x y`.
    #[inline(always)]
    pub fn cell(&self) -> Option<(i64, i64)> {
        let load = |bytes: &[u8]| u8x16::from_slice(self.simd, &bytes[..16]);
        let middle =
            2 + (load(&self.window[SLACK + 2..]).simd_eq(b' ').to_bitmask() | 1 << 16).trailing_zeros() as usize;
        let minus = [self.window[SLACK + 2] == b'-', self.window[SLACK + middle + 1] == b'-'];
        let counts =
            [(middle - 2).wrapping_sub(minus[0].into()), self.length.wrapping_sub(middle + 1 + usize::from(minus[1]))];
        (self.window[SLACK..].starts_with(b"2 ") && (1..=10).contains(&counts[0]) && (1..=10).contains(&counts[1]))
            .then_some(())?;
        let text = load(&self.window[16 + middle..]).combine(load(&self.window[16 + self.length..]));
        let keep = load(&KEEP.as_flattened()[16 + counts[0]..]).combine(load(&KEEP.as_flattened()[16 + counts[1]..]));
        let [x_high, x_low, y_high, y_low] = eights(text, keep)?;
        let signed = |size: u64, minus| std::hint::select_unpredictable(minus, -(size as i64), size as i64);
        Some((signed(x_high * EIGHT_DIGITS + x_low, minus[0]), signed(y_high * EIGHT_DIGITS + y_low, minus[1])))
    }
}

/// The value of each eight bytes, if all that are kept are digits. The others count as zeros.
#[inline(always)]
fn eights<S: Simd>(text: u8x32<S>, keep: u8x32<S>) -> Option<[u64; 4]> {
    let digits = (text - b'0') & keep;
    (!digits.simd_gt(9).any_true()).then_some(())?;
    // Each step adds a lane's low half, times a power of ten, to its high half.
    let twos = (digits.bitcast::<u16x16<S>>() * (10 << 8 | 1)) >> 8;
    let fours = (twos.bitcast::<u32x8<S>>() * (100 << 16 | 1)) >> 16;
    let halves =
        (fours * u32x8::from_slice(text.simd, &[10_000, 1, 10_000, 1, 10_000, 1, 10_000, 1])).bitcast::<u64x4<S>>();
    Some(((halves + (halves << 32)) >> 32).to_array())
}
