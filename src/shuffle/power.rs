//! Which chairs are near an outlet, by spreading the outlets over a plane of the room.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::board::{Aligned, Board, CELLS_A_WORD, LANES, MARGIN, OWN, Shape, TARGET, Word};
use crate::room::{Map, near_outlets};

/// Past this reach, a search of the cells is sooner done than a pass over the plane for each step.
const SHORT_REACH: u32 = 64;

pub(super) struct Planes {
    shape: Shape,
    /// The plane of the cells that power has reached, then that of those which are no wall. Their margins are empty.
    bytes: Aligned,
}

pub(super) struct Line<'a> {
    pub outlets: &'a mut [Word],
    pub passable: &'a mut [Word],
}

impl Planes {
    pub fn new(shape: Shape) -> Self {
        Self { shape, bytes: Aligned::zeroed_for_writing(2 * shape.lines * shape.words() * size_of::<Word>()) }
    }

    fn planes(&mut self) -> (&mut [Word], &mut [Word]) {
        self.bytes.as_chunks_mut().0.split_at_mut(self.shape.lines * self.shape.words())
    }

    pub fn lines_mut(&mut self) -> impl IndexedParallelIterator<Item = Line<'_>> {
        let (words, (outlets, passable)) = (self.shape.words(), self.planes());
        let lines = outlets.par_chunks_exact_mut(words).zip(passable.par_chunks_exact_mut(words));
        lines.map(|(outlets, passable)| Line { outlets, passable })
    }

    /// Takes the chairs without power out of the board's targets, and fills that plane's margins.
    pub fn keep_powered_chairs(mut self, level: Level, board: &mut Board, map: &Map, reach: u32) {
        let (shape, (powered, passable)) = (self.shape, self.planes());
        if reach > SHORT_REACH {
            let near = near_outlets(&map.grid(), reach);
            for (words, near) in powered.chunks_exact_mut(shape.words()).zip(near.chunks_exact(shape.columns)) {
                for (word, near) in words.iter_mut().zip(near.chunks(CELLS_A_WORD)) {
                    *word = (near.iter().rfold(0, |bits, &near| bits << 1 | u64::from(near)) << MARGIN).to_ne_bytes();
                }
            }
        } else {
            (0..reach).for_each(|_| dispatch!(level, _ => spread(shape.words(), powered, passable)));
        }
        let mut targets = vec![0; shape.words() + 2];
        for (line, powered) in board.bytes.chunks_exact_mut(shape.line_bytes()).zip(powered.chunks_exact(shape.words()))
        {
            let chairs = &mut line.as_chunks_mut().0[TARGET * LANES..];
            for (target, (place, &powered)) in targets[1..].iter_mut().zip(shape.word_places().zip(powered)) {
                *target = u64::from_ne_bytes(chairs[place]) & u64::from_ne_bytes(powered);
            }
            shape
                .word_places()
                .zip(with_margins(&targets))
                .for_each(|(place, cells)| chairs[place] = cells.to_ne_bytes());
        }
    }
}

/// All but the first and last of some words with empty margins, with those filled.
#[inline(always)]
fn with_margins(words: &[u64]) -> impl Iterator<Item = u64> {
    words.array_windows().map(|[left, own, right]| left >> CELLS_A_WORD | own | right << CELLS_A_WORD)
}

/// Lets power go one step further.
#[inline(always)]
fn spread(words: usize, powered: &mut [Word], passable: &[Word]) {
    let (mut above, mut here, outside) = (vec![0; words + 2], vec![0; words + 2], vec![Word::default(); words]);
    for (line, passable) in passable.chunks_exact(words).enumerate() {
        let (next, rest) = powered[line * words..].split_at_mut(words);
        let below = rest.get(..words).unwrap_or(&outside);
        here[1..].iter_mut().zip(&*next).for_each(|(copy, &word)| *copy = u64::from_ne_bytes(word));
        let around = with_margins(&here).zip(&above[1..]).zip(below);
        for ((next, &passable), ((here, above), &below)) in next.iter_mut().zip(passable).zip(around) {
            let reached = here << 1 | here >> 1 | above | u64::from_ne_bytes(below);
            *next = (here & OWN | reached & u64::from_ne_bytes(passable)).to_ne_bytes();
        }
        std::mem::swap(&mut above, &mut here);
    }
}
