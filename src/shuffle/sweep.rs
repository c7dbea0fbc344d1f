//! One round as it passes down a strip of lines, changing them in place.
//!
//! The lines begin with one of floor and end with `STEP` of it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Rules;
use super::board::{MARGIN, OCCUPIED, Shape, TEAM};
use super::chairs::{Finder, Found, STEP};
use super::column::Column;
use super::moves::Mover;

/// The first line after the floor.
pub(super) const FIRST_LINE: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Round {
    pub shape: Shape,
    pub rules: Rules,
    /// Whether to add to the plane of changed cells.
    pub track: bool,
}

/// What each tile keeps of the lines that were read last.
#[derive(Clone)]
pub(super) struct Sweep(Vec<(Finder, Mover)>);

impl Sweep {
    pub fn new(shape: Shape) -> Self {
        Self(vec![Default::default(); shape.tiles])
    }

    /// Reads some lines, which must follow those of the last call, and finishes the line `MARGIN` before each.
    #[inline(always)]
    pub fn pass<S: Simd, const TEAMS: usize>(
        &mut self,
        simd: S,
        round: Round,
        lines: &mut [&mut [u8]],
        range: Range<usize>,
    ) {
        let contest = Rules { reach: round.rules.reach, ..Rules::default() };
        for next in range.step_by(STEP) {
            if next == FIRST_LINE {
                self.0.fill(Default::default());
            }
            // The contest's rules are constants, and so get a loop of their own.
            if round.rules == contest {
                self.step::<S, TEAMS>(simd, Round { rules: contest, ..round }, lines, next);
            } else {
                self.step::<S, TEAMS>(simd, round, lines, next);
            }
        }
    }

    #[inline(always)]
    fn step<S: Simd, const TEAMS: usize>(&mut self, simd: S, round: Round, lines: &mut [&mut [u8]], next: usize) {
        // In an array of their own, the lines' addresses stay in registers. Those outside the strip are empty.
        let mut near: [&mut [u8]; MARGIN + STEP] = Default::default();
        let outside = MARGIN.saturating_sub(next);
        for (slot, line) in near[outside..].iter_mut().zip(&mut lines[next + outside - MARGIN..]) {
            *slot = line;
        }
        for (tile, (finder, mover)) in self.0.iter_mut().enumerate() {
            for index in 0..Column::<S, TEAMS>::PER_TILE {
                let column = Column::<S, TEAMS>::new(simd, round.shape, tile, index);
                let [_, _, _, window @ ..] = &mut near;
                let found = match (window[STEP].is_empty(), round.rules.diagonal) {
                    (true, _) => Found::floor(column),
                    (_, false) => finder.by_sides(column, window),
                    (_, true) => finder.by_corners(column, window),
                };
                let changes = mover.changes(column, found, round.rules.order);
                for y in 0..STEP {
                    let line = &mut *near[y];
                    if !line.is_empty() {
                        column.store(line, OCCUPIED, column.load(line, OCCUPIED) ^ changes[y]);
                        if round.track {
                            column.store(line, TEAM + TEAMS, column.load(line, TEAM + TEAMS) | changes[y]);
                        }
                    }
                }
            }
        }
    }
}
