//! Decimal digits, eight at a time. A word holds its first digit in the lowest byte.

const ZEROS: u64 = 0x3030_3030_3030_3030;
pub(super) const EIGHT_DIGITS: u64 = 100_000_000;

/// Room for the longest answer, and for the whole words in which it is written.
pub(super) const LINE: usize = 64;

static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut value) = ([0; 10_000], 0);
    while value < 10_000 {
        table[value as usize] = (value / 1000) | (value / 100 % 10) << 8 | (value / 10 % 10) << 16 | (value % 10) << 24;
        value += 1;
    }
    table
};

#[inline(always)]
fn spread(value: u64) -> u64 {
    let value = value as u32;
    u64::from(FOUR_DIGITS[value as usize / 10_000]) | u64::from(FOUR_DIGITS[value as usize % 10_000]) << 32
}

/// Up to eight digits without leading zeros, and their count.
#[inline(always)]
pub(super) fn trimmed(value: u64) -> (u64, usize) {
    let digits = spread(value);
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    ((digits | ZEROS) >> (8 * zeros), 8 - zeros as usize)
}

/// One line of output.
pub(super) struct Line<'a> {
    pub bytes: &'a mut [u8; LINE],
    pub length: usize,
}

impl Line<'_> {
    #[inline(always)]
    pub fn put(&mut self, word: u64, length: usize) {
        // The mask changes nothing, but spares a bounds check.
        self.bytes[self.length & 31..][..8].copy_from_slice(&word.to_le_bytes());
        self.length += length;
    }

    #[inline(always)]
    fn put_trimmed(&mut self, value: u64) {
        let (word, length) = trimmed(value);
        self.put(word, length);
    }

    #[inline(always)]
    pub fn unsigned(&mut self, value: u64) {
        let high = value / EIGHT_DIGITS;
        if high == 0 {
            return self.put_trimmed(value);
        }
        if high < EIGHT_DIGITS {
            self.put_trimmed(high);
        } else {
            self.put_trimmed(high / EIGHT_DIGITS);
            self.put(spread(high % EIGHT_DIGITS) | ZEROS, 8);
        }
        self.put(spread(value % EIGHT_DIGITS) | ZEROS, 8);
    }

    #[inline(always)]
    pub fn signed(&mut self, value: i64) {
        self.put(b'-'.into(), usize::from(value < 0));
        self.unsigned(value.unsigned_abs());
    }
}

/// Output that keeps its memory from block to block.
#[derive(Default)]
pub(super) struct Answers {
    bytes: Vec<u8>,
    pub length: usize,
}

impl Answers {
    /// Space for this many more bytes, and a line's worth beyond.
    #[inline(always)]
    pub fn space(&mut self, bytes: usize) -> &mut [u8] {
        if self.bytes.len() < self.length + bytes + LINE {
            self.bytes.resize(self.length + bytes + LINE, 0);
        }
        &mut self.bytes[self.length..]
    }

    pub fn push(&mut self, text: &[u8]) {
        self.space(text.len())[..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The line that starts `at` in some space.
#[inline(always)]
pub(super) fn line_at(space: &mut [u8], at: usize) -> Line<'_> {
    Line { bytes: space[at..].first_chunk_mut().expect("space has a line's worth to spare"), length: 0 }
}
