//! A block of Let's Get Married answered on the guess that it has one plain query on each line.

use fearless_simd::{prelude::*, u8x64};

use super::blocks::{BEFORE, Block};
use super::digits::Answers;
use super::plain::{BATCH, Parsed, drop_returns};
use super::printer::Printer;
use super::query::{Cell, PLANE, Query};
use crate::number::Plane;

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

impl Guesser {
    #[inline(always)]
    pub fn answer<S: Simd>(&mut self, simd: S, block: &Block, answers: &mut Answers) -> Option<Guess> {
        let count = self.find_lines(simd, block)?;
        let (mut parsed, mut printer, mut first) = (Parsed::new(), Printer::new(), None);
        // The cell before the batch, then each query's.
        let (mut xs, mut ys) = ([0; BATCH + 1], [0; BATCH + 1]);
        let (mut ids, mut rings) = ([0; BATCH], [0; BATCH]);
        let has_returns = block.text().ends_with(b"\r\n");
        answers.length = 0;
        for line in (0..count).step_by(BATCH) {
            let size = BATCH.min(count - line);
            let (starts, mut lengths) = lines_of(&self.starts[line..=line + size]);
            let text = block.padded()[self.starts[line] as usize..].first_chunk()?;
            if has_returns {
                drop_returns(text, &starts, &mut lengths)?;
            }
            parsed.read(simd, text, &starts, &lengths).then_some(())?;
            // Short loops, so that the processor overlaps many roots.
            for query in 0..BATCH {
                rings[query] = Plane::ring_or_one_less(parsed.ids[query]);
                ids[query] = PLANE.id_within_limit(parsed.xs[query], parsed.ys[query]);
            }
            for query in 0..BATCH {
                // What a query does not give is the origin, or its id 0.
                let (x, y) = PLANE.cell_near_ring(parsed.ids[query], rings[query]);
                (xs[query + 1], ys[query + 1]) = (parsed.xs[query] + x, parsed.ys[query] + y);
            }
            for query in 0..BATCH {
                let step = (xs[query + 1] - xs[query], ys[query + 1] - ys[query]);
                printer.set(query, parsed.gives_id[query] != 0, ids[query], step);
            }
            first.get_or_insert(Query { cell: (xs[1], ys[1]), id: (parsed.gives_id[0] == 0).then_some(ids[0]) });
            if let Some((_, lines)) = printer.print(usize::from(line == 0)..size).split_first() {
                answers.push(lines);
                answers.push(b"\n");
            }
            (xs[0], ys[0]) = (xs[size], ys[size]);
        }
        Some(Guess { first: first?, count, at: (xs[0], ys[0]) })
    }

    /// Fills `starts`, and returns the number of lines if the block is whole lines.
    #[inline(always)]
    fn find_lines<S: Simd>(&mut self, simd: S, block: &Block) -> Option<usize> {
        let text = block.text();
        text.last().filter(|&&last| last == b'\n')?;
        self.starts.resize(self.starts.len().max(text.len() / 4 + 128), 0);
        let mut found = 1;
        for (index, bytes) in
            block.padded()[BEFORE..].as_chunks::<64>().0.iter().enumerate().take(text.len().div_ceil(64))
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

/// Each line's start from the first's, and its length without the line feed. The first line fills a short batch up.
#[inline(always)]
fn lines_of(bounds: &[u32]) -> ([u32; BATCH], [u32; BATCH]) {
    let (mut starts, mut lengths) = ([0; BATCH], [bounds[1] - bounds[0] - 1; BATCH]);
    for ((start, length), (own, next)) in starts.iter_mut().zip(&mut lengths).zip(bounds.iter().zip(&bounds[1..])) {
        (*start, *length) = (own - bounds[0], next - own - 1);
    }
    (starts, lengths)
}
