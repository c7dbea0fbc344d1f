//! The four steps of a round, each on one line, written once for every vector width.
//!
//! Whether a chair's occupied neighbours are all of one team depends on the chair alone, and whoever
//! moves there is one of them. So one plane of open chairs serves every team.

use fearless_simd::prelude::*;

use super::board::{OCCUPIED, TARGET, TEAM, mend_margins};

/// One line of one plane, or the same seen from one cell to the side.
type Plane<'a> = &'a [u8];

#[derive(Clone, Copy)]
pub(super) struct Kernel<S> {
    pub simd: S,
    pub stride: usize,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    fn offsets(self) -> impl Iterator<Item = usize> {
        (0..self.stride / S::u8s::LEN).map(|index| index * S::u8s::LEN)
    }

    #[inline(always)]
    fn load(self, plane: Plane, at: usize) -> S::u8s {
        S::u8s::from_slice(self.simd, &plane[at..at + S::u8s::LEN])
    }

    #[inline(always)]
    fn store(plane: &mut [u8], at: usize, bits: S::u8s) {
        bits.store_slice(&mut plane[at..at + S::u8s::LEN]);
    }

    /// Plane `index` of a line, moved by `right` columns. Reading a byte of the plane next to it is
    /// harmless: that lies beyond the margin.
    #[inline(always)]
    pub fn plane(self, line: &[u8], index: usize, right: isize) -> Plane<'_> {
        &line[(index * self.stride).wrapping_add_signed(right)..][..self.stride]
    }

    /// Marks the empty, powered chairs whose neighbours are of one team, and notes that team.
    #[inline(always)]
    pub fn find_open<const TEAMS: usize, const SIDES: usize>(
        self,
        lines: [&[u8]; 3],
        open: &mut [u8],
        teams: &mut [u8],
    ) {
        const AROUND: [(usize, isize); 8] = [(0, 0), (1, -1), (1, 1), (2, 0), (0, -1), (0, 1), (2, -1), (2, 1)];
        let (target, taken) = (self.plane(lines[1], TARGET, 0), self.plane(lines[1], OCCUPIED, 0));
        let (mut occupied, mut team_bits) = ([target; SIDES], [[target; SIDES]; TEAMS]);
        for (side, &(line, right)) in AROUND[..SIDES].iter().enumerate() {
            occupied[side] = self.plane(lines[line], OCCUPIED, right);
            for (bit, planes) in team_bits.iter_mut().enumerate() {
                planes[side] = self.plane(lines[line], TEAM + bit, right);
            }
        }
        let (open, mut teams) = (&mut open[..self.stride], self.split::<TEAMS>(teams));
        let none = S::u8s::splat(self.simd, 0);
        for at in self.offsets() {
            let mut people = [none; SIDES];
            for side in 0..SIDES {
                people[side] = self.load(occupied[side], at);
            }
            let mut blocked = self.load(taken, at);
            for (bits, team) in team_bits.iter().zip(&mut teams) {
                let (mut ones, mut zeros) = (none, none);
                for side in 0..SIDES {
                    let bit = self.load(bits[side], at);
                    ones |= bit;
                    zeros |= bit ^ people[side];
                }
                blocked |= ones & zeros;
                Self::store(team, at, ones);
            }
            Self::store(open, at, self.load(target, at) & !blocked);
        }
    }

    /// Marks, for each direction in order of preference, the people who pick the chair that lies there.
    #[inline(always)]
    pub fn pick(self, occupied: Plane, open: [Plane; 4], picks: &mut [u8]) {
        let mut picks = self.split::<4>(picks);
        for at in self.offsets() {
            let mut undecided = self.load(occupied, at);
            for (open, pick) in open.iter().zip(&mut picks) {
                let picked = undecided & self.load(open, at);
                undecided ^= picked;
                Self::store(pick, at, picked);
            }
        }
    }

    /// Marks the chairs that exactly one person picked.
    #[inline(always)]
    pub fn contest(self, suitors: [Plane; 4], won: &mut [u8]) {
        let won = &mut won[..self.stride];
        for at in self.offsets() {
            let (a, b) = (self.load(suitors[0], at), self.load(suitors[1], at));
            let (c, d) = (self.load(suitors[2], at), self.load(suitors[3], at));
            Self::store(won, at, (a ^ b ^ c ^ d) & !((a & b) | (c & d)));
        }
    }

    /// Moves the winners.
    #[inline(always)]
    pub fn settle<const TEAMS: usize>(self, line: &mut [u8], outcome: &Outcome, track: bool) {
        let (occupied, rest) = line[OCCUPIED * self.stride..].split_at_mut(self.stride);
        let (team_bits, changed) = rest.split_at_mut(TEAMS * self.stride);
        let (mut team_bits, changed) = (self.split::<TEAMS>(team_bits), &mut changed[..self.stride]);
        let newcomers: [Plane; TEAMS] = std::array::from_fn(|bit| self.plane(outcome.teams, bit, 0));
        for at in self.offsets() {
            let came = self.load(outcome.won, at);
            let mut left = S::u8s::splat(self.simd, 0);
            for side in 0..4 {
                left |= self.load(outcome.picks[side], at) & self.load(outcome.won_there[side], at);
            }
            Self::store(occupied, at, self.load(occupied, at) ^ (came | left));
            for (bits, newcomer) in team_bits.iter_mut().zip(newcomers) {
                Self::store(bits, at, (self.load(bits, at) & !left) | (self.load(newcomer, at) & came));
            }
            if track {
                Self::store(changed, at, self.load(changed, at) | came | left);
            }
        }
        mend_margins(occupied);
        for bits in team_bits {
            mend_margins(bits);
        }
    }

    #[inline(always)]
    fn split<const N: usize>(self, mut planes: &mut [u8]) -> [&mut [u8]; N] {
        std::array::from_fn(|_| {
            let (plane, rest) = std::mem::take(&mut planes).split_at_mut(self.stride);
            planes = rest;
            plane
        })
    }
}

/// What the first three steps found for one line.
pub(super) struct Outcome<'a> {
    pub picks: [Plane<'a>; 4],
    /// Whether the chair in each direction was won.
    pub won_there: [Plane<'a>; 4],
    pub won: Plane<'a>,
    pub teams: &'a [u8],
}
