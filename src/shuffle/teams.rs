//! The teams of a map, numbered from 0, so that a room with few needs few planes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::board::MOST_TEAM_PLANES;

/// A value for each letter, or for each team's number. Only an index's low five bits count.
#[derive(Clone, Copy)]
pub(super) struct Table([u8; 32]);

impl Table {
    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, indices: u8x64<S>) -> u8x64<S> {
        let low = u8x64::block_splat(u8x16::from_slice(simd, &self.0[..16])).swizzle_dyn_within_blocks(indices & 15);
        let high = u8x64::block_splat(u8x16::from_slice(simd, &self.0[16..])).swizzle_dyn_within_blocks(indices & 15);
        (indices & 16).simd_eq(0).select(low, high)
    }

    fn entry(&mut self, index: u8) -> &mut u8 {
        &mut self.0[usize::from(index % 32)]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Teams {
    pub numbers: Table,
    pub letters: Table,
    count: u8,
}

impl Teams {
    const UNNUMBERED: u8 = u8::MAX;

    pub fn of(level: Level, text: &[u8]) -> Self {
        let mut teams = Self { numbers: Table([Self::UNNUMBERED; 32]), letters: Table([0; 32]), count: 0 };
        let (runs, rest) = text.as_chunks::<64>();
        teams.add(rest);
        dispatch!(level, simd => for run in runs {
            let marks = u8x64::from_slice(simd, run);
            if (marks.simd_ge(b'a') & teams.numbers.look_up(simd, marks).simd_eq(Self::UNNUMBERED)).any_true() {
                teams.add(run);
            }
            if teams.planes() == MOST_TEAM_PLANES {
                // More teams would cost nothing, so there is no need to look for them.
                return teams.add(b"abcdefghijklmnopqrstuvwxyz");
            }
        });
        teams
    }

    fn add(&mut self, marks: &[u8]) {
        for &letter in marks.iter().filter(|mark| mark.is_ascii_lowercase()) {
            if *self.numbers.entry(letter) == Self::UNNUMBERED {
                (*self.numbers.entry(letter), *self.letters.entry(self.count)) = (self.count, letter);
                self.count += 1;
            }
        }
    }

    #[inline(always)]
    pub fn planes(&self) -> usize {
        (u8::BITS - self.count.saturating_sub(1).leading_zeros()) as usize
    }
}
