//! A block of Let's Get Married answered on the guess that it has one plain query on each line.
//!
//! The work goes in short loops over a batch of lines, with the two kinds of query apart. No branch then
//! depends on the kind, and the processor can work on several queries at once.

use fearless_simd::{prelude::*, u8x64};

use super::blocks::{Block, SLACK};
use super::digits::{Answers, LINE, line_at};
use super::plain::PlainLine;
use super::query::{Cell, PLANE, Query, print_id, print_step};

const BATCH: usize = 256;
/// The longest answer fits in this many bytes.
const ANSWER: usize = 32;

/// All but the first query are answered, since that one needs the block before.
pub(super) struct Guess {
    pub first: Query,
    pub count: usize,
    pub at: Cell,
}

#[derive(Default)]
pub(super) struct Guesser {
    /// Where each line starts, then where the last one ends.
    starts: Vec<u32>,
}

struct Batch {
    /// The cell before the batch, then each query's.
    cells: [Cell; BATCH + 1],
    ids: [u64; BATCH],
    /// The queries that give an id, and those that give a cell.
    kinds: [[u8; BATCH]; 2],
    texts: [[u8; LINE]; BATCH],
    lengths: [u8; BATCH],
}

impl Guesser {
    #[inline(always)]
    pub fn answer<S: Simd>(&mut self, simd: S, block: &Block, answers: &mut Answers) -> Option<Guess> {
        let count = self.find_lines(simd, block)?;
        let mut batch =
            Batch { cells: [(0, 0); _], ids: [0; _], kinds: [[0; _]; _], texts: [[0; _]; _], lengths: [0; _] };
        batch.answer(simd, block.padded(), &self.starts[..2])?;
        let first = Query { cell: batch.cells[1], id: (block.text()[0] == b'2').then_some(batch.ids[0]) };
        batch.cells[0] = first.cell;
        answers.length = 0;
        for line in (1..count).step_by(BATCH) {
            let size = BATCH.min(count - line);
            batch.answer(simd, block.padded(), &self.starts[line..=line + size])?;
            batch.cells[0] = batch.cells[size];
            let (space, mut written) = (answers.space(BATCH * ANSWER), 0);
            for (text, &length) in batch.texts[..size].iter().zip(&batch.lengths) {
                space[written..written + ANSWER].copy_from_slice(&text[..ANSWER]);
                written += usize::from(length);
            }
            answers.length += written;
        }
        Some(Guess { first, count, at: batch.cells[0] })
    }

    /// Fills `starts`, and returns the number of lines if the block is whole lines.
    #[inline(always)]
    fn find_lines<S: Simd>(&mut self, simd: S, block: &Block) -> Option<usize> {
        let text = block.text();
        text.last().filter(|&&last| last == b'\n')?;
        self.starts.resize(self.starts.len().max(text.len() / 4 + 128), 0);
        let mut found = 1;
        for (index, bytes) in
            block.padded()[SLACK..].as_chunks::<64>().0.iter().enumerate().take(text.len().div_ceil(64))
        {
            let inside = u64::MAX >> (64 * index + 64).saturating_sub(text.len());
            let mut ends = u8x64::from_slice(simd, bytes).simd_eq(b'\n').to_bitmask() & inside;
            let slots = self.starts.get_mut(found..found + 64)?;
            found += ends.count_ones() as usize;
            // Four at a time, needed or not, so that the loop's length is easy to predict.
            for slots in slots.as_chunks_mut::<4>().0 {
                for slot in slots {
                    *slot = 64 * index as u32 + ends.trailing_zeros() + 1;
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
        }
        Some(found - 1)
    }
}

impl Batch {
    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, padded: &[u8], starts: &[u32]) -> Option<()> {
        let (size, mut by_id) = (starts.len() - 1, 0);
        for (query, &start) in starts[..size].iter().enumerate() {
            (self.kinds[0][by_id % BATCH], self.kinds[1][(query - by_id) % BATCH]) = (query as u8, query as u8);
            by_id += usize::from(padded[SLACK + start as usize] == b'1');
        }
        let (by_id, by_cell) = (&self.kinds[0][..by_id], &self.kinds[1][..size - by_id]);
        for query in each(by_id) {
            self.ids[query] = PlainLine::new(simd, padded, starts[query], starts[query + 1])?.id()?;
        }
        for query in each(by_id) {
            self.cells[query + 1] = PLANE.cell(self.ids[query])?;
        }
        for query in each(by_cell) {
            self.cells[query + 1] = PlainLine::new(simd, padded, starts[query], starts[query + 1])?.cell()?;
        }
        for query in each(by_cell) {
            self.ids[query] = PLANE.id(self.cells[query + 1].0, self.cells[query + 1].1)?;
        }
        for query in each(by_id) {
            self.lengths[query] =
                print_step(self.cells[query], self.cells[query + 1], line_at(&mut self.texts[query], 0)) as u8;
        }
        for query in each(by_cell) {
            self.lengths[query] = print_id(self.ids[query], line_at(&mut self.texts[query], 0)) as u8;
        }
        Some(())
    }
}

#[inline(always)]
fn each(queries: &[u8]) -> impl Iterator<Item = usize> {
    queries.iter().map(|&query| query.into())
}
