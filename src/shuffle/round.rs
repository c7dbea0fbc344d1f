//! Rounds over the whole board: a strip of lines for each thread, and several rounds for each pass.
//!
//! A round takes less time than fetching the board from memory. So later rounds follow a few lines behind
//! the first, while those lines are still in the cache. Each strip also plays copies of the lines next to
//! it, as far as those rounds can see, so the threads meet only once a pass.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Rules;
use super::board::{Aligned, Board, MARGIN, Shape};
use super::chairs::STEP;
use super::sweep::{FIRST_LINE, Round, Sweep};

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
        let (level, round) = (self.level, Round { shape: board.shape, rules: self.rules, track });
        let rounds = rounds.min(self.strips[0].sweeps.len() as u64);
        let play = |(strip, own): (&mut Strip, &mut [u8])| strip.play(level, round, own, rounds as usize);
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
        let [above, below, floor] =
            [above, below, FIRST_LINE + STEP].map(|lines| Aligned::zeroed(lines * shape.line_bytes()));
        Self { shape, own, above, below, floor, sweeps: vec![Sweep::new(shape); depth] }
    }

    fn copy_borders(&mut self, board: &Board) {
        let (start, end) = (self.own.start * self.shape.line_bytes(), self.own.end * self.shape.line_bytes());
        let (above, below) = (start - self.above.len()..start, end..end + self.below.len());
        self.above.copy_from_slice(&board.bytes[above]);
        self.below.copy_from_slice(&board.bytes[below]);
    }

    fn play(&mut self, level: Level, round: Round, own: &mut [u8], rounds: usize) {
        let line_bytes = self.shape.line_bytes();
        let (top, bottom) = self.floor.split_at_mut(FIRST_LINE * line_bytes);
        let pieces = [top, &mut self.above, own, &mut self.below, bottom];
        let mut lines: Vec<_> = pieces.into_iter().flat_map(|piece| piece.chunks_exact_mut(line_bytes)).collect();
        let pass = [pass::<0>, pass::<1>, pass::<2>, pass::<3>, pass::<4>, pass::<5>][self.shape.team_planes];
        pass(level, round, &mut lines, &mut self.sweeps[..rounds]);
    }
}

fn pass<const TEAMS: usize>(level: Level, round: Round, lines: &mut [&mut [u8]], sweeps: &mut [Sweep]) {
    /// The lines that one round does before the next has its turn.
    const TURN: usize = 16;
    let end = lines.len() - STEP + MARGIN;
    dispatch!(level, simd => for lead in (FIRST_LINE..end + sweeps.len() * MARGIN).step_by(TURN) {
        for (earlier, sweep) in sweeps.iter_mut().enumerate() {
            let [start, stop] = [lead, lead + TURN].map(|line| line.saturating_sub(earlier * MARGIN));
            sweep.pass::<_, TEAMS>(simd, round, lines, start.max(FIRST_LINE)..stop.min(end));
        }
    });
}
