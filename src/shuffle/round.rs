//! Rounds over the whole board: a strip of lines for each thread, and several rounds for each pass.
//!
//! A round takes less time than fetching the board from memory. So later rounds follow a few lines behind
//! the first, while those lines are still in the cache. Each strip also plays copies of the lines next to
//! it, as far as those rounds can see, so the threads meet only once a pass.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::Rules;
use super::board::{Aligned, Board, MARGIN, Shape};
use super::kernel::Kernel;
use super::sweep::{Lines, RUN_UP, Sweep};

const MOST_ROUNDS_A_PASS: usize = 10;

#[derive(Clone)]
pub(super) struct Engine {
    pub level: Level,
    pub rules: Rules,
    strips: Vec<Strip>,
}

impl Engine {
    pub fn new(level: Level, rules: Rules, shape: Shape) -> Self {
        /// A pass's lines should fit the second-level cache, or failing that stay a small part of the third.
        const CACHE: usize = 1 << 20;
        let height = shape.lines.div_ceil(rayon::current_num_threads()).max(shape.lines_a_task()).max(4 * MARGIN);
        // Deeper passes would spend too much on the copied lines.
        let depth = (height / (8 * MARGIN)).min(CACHE / (12 * shape.line_bytes())).clamp(1, MOST_ROUNDS_A_PASS);
        let strip = |first: usize| Strip::new(shape, first..shape.lines.min(first + height), depth);
        Self { level, rules, strips: (0..shape.lines).step_by(height).map(strip).collect() }
    }

    /// Plays up to this many rounds, and says how many. With `track`, it adds to the plane of changed cells.
    pub fn play(&mut self, board: &mut Board, rounds: u64, track: bool) -> u64 {
        let (level, rules) = (self.level, self.rules);
        let rounds = rounds.min(self.strips[0].sweeps.len() as u64);
        let play = |(strip, own): (&mut Strip, &mut [u8])| dispatch!(level, simd => strip.play(simd, rules, own, rounds as usize, track));
        if let [strip] = &mut self.strips[..] {
            play((strip, &mut board.bytes));
        } else {
            self.strips.iter_mut().for_each(|strip| strip.copy_borders(board));
            let bytes = self.strips[0].own.len() * board.shape.line_bytes();
            self.strips.par_iter_mut().zip(board.bytes.par_chunks_mut(bytes)).for_each(play);
        }
        rounds
    }
}

#[derive(Clone)]
struct Strip {
    shape: Shape,
    own: Range<usize>,
    above: Aligned,
    below: Aligned,
    floor: Aligned,
    /// One for each round of a pass.
    sweeps: Vec<Sweep>,
}

impl Strip {
    fn new(shape: Shape, own: Range<usize>, depth: usize) -> Self {
        let (above, below) = (own.start.min(depth * MARGIN), (shape.lines - own.end).min(depth * MARGIN));
        let sweeps = (0..depth).map(|_| Sweep::new(shape, above + own.len() + below)).collect();
        let [above, below, floor] = [above, below, 1].map(|lines| Aligned::zeroed(lines * shape.line_bytes()));
        Self { shape, own, above, below, floor, sweeps }
    }

    fn copy_borders(&mut self, board: &Board) {
        let (start, end) = (self.own.start * self.shape.line_bytes(), self.own.end * self.shape.line_bytes());
        let (above, below) = (start - self.above.len()..start, end..end + self.below.len());
        self.above.copy_from_slice(&board.bytes[above]);
        self.below.copy_from_slice(&board.bytes[below]);
    }

    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, rules: Rules, own: &mut [u8], rounds: usize, track: bool) {
        /// The lines that one round does before the next has its turn.
        const TURN: isize = 16;
        let height = ((self.above.len() + own.len() + self.below.len()) / self.floor.len()) as isize;
        let mut lines = Lines { pieces: [&mut self.above, own, &mut self.below], floor: &self.floor };
        let kernel = Kernel { simd, stride: self.shape.stride };
        for lead in (-RUN_UP..height + (rounds * MARGIN) as isize).step_by(TURN as usize) {
            for (round, sweep) in self.sweeps[..rounds].iter_mut().enumerate() {
                let first = lead - (round * MARGIN) as isize;
                let range = first.max(-RUN_UP)..height.min(first + TURN);
                match self.shape.team_planes {
                    1 => sweep.pass::<S, 1>(kernel, rules, &mut lines, range, track),
                    2 => sweep.pass::<S, 2>(kernel, rules, &mut lines, range, track),
                    3 => sweep.pass::<S, 3>(kernel, rules, &mut lines, range, track),
                    4 => sweep.pass::<S, 4>(kernel, rules, &mut lines, range, track),
                    _ => sweep.pass::<S, 5>(kernel, rules, &mut lines, range, track),
                }
            }
        }
    }
}
