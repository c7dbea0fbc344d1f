//! Finding the chairs that are open.
//!
//! Whether a chair's occupied neighbours are all of one team depends on the chair alone, and whoever moves there is one
//! of them. So one plane of open chairs serves every team, and that team can be written on the chair before anybody
//! comes.

use fearless_simd::prelude::*;

use super::board::{MOST_TEAM_PLANES, OCCUPIED, TARGET, TEAM};
use super::column::{Column, Kept, from_left, from_right};

/// The lines that are played together, so that what one hands to the next stays in registers.
pub(super) const STEP: usize = 2;

/// A line as the moves need it.
#[derive(Clone, Copy)]
pub(super) struct Found<S: Simd> {
    pub occupied: S::u64s,
    /// The empty, powered chairs whose neighbours are of one team.
    pub open: S::u64s,
}

impl<S: Simd> Found<S> {
    #[inline(always)]
    pub fn floor<const TEAMS: usize>(column: Column<S, TEAMS>) -> [Self; STEP] {
        [Self { occupied: column.none(), open: column.none() }; STEP]
    }

    /// Before anything is known of rivals.
    #[inline(always)]
    fn vacant<const TEAMS: usize>(
        column: Column<S, TEAMS>,
        lines: &Window,
        occupied: &[S::u64s; STEP + 1],
    ) -> [Self; STEP] {
        let mut found = Self::floor(column);
        for y in 0..STEP {
            found[y] = Self { occupied: occupied[y], open: column.load(lines[y], TARGET) & !occupied[y] };
        }
        found
    }
}

/// The line that was read last, and the next ones. A call reads those, and finishes the line before each.
pub(super) type Window<'a> = [&'a mut [u8]; STEP + 1];

/// What a tile keeps of one plane.
#[derive(Clone, Copy, Default)]
struct Recent {
    /// The line that was read last, with its margins, and with zeros where nobody sits.
    line: Kept,
    /// What that line's chairs have above them: pairs by the rule of sides, and the line above by that of corners.
    above: Kept,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Finder {
    occupied: Recent,
    team: [Recent; MOST_TEAM_PLANES],
    /// The pairs that are rivals.
    rivals: Kept,
}

impl Finder {
    /// The people of the lines to read, in three parts each, and of all the window's lines.
    #[inline(always)]
    fn people<S: Simd, const TEAMS: usize>(
        &mut self,
        column: Column<S, TEAMS>,
        lines: &Window,
    ) -> ([[S::u64s; 3]; STEP], [S::u64s; STEP + 1]) {
        let (mut parts, mut occupied) = ([column.everywhere(); STEP], [column.recall(&self.occupied.line); STEP + 1]);
        for y in 0..STEP {
            parts[y] = column.load_with_margins(lines[y + 1], OCCUPIED, parts[y]);
            occupied[y + 1] = joined::<S>(parts[y]);
        }
        column.keep(&mut self.occupied.line, occupied[STEP]);
        (parts, occupied)
    }

    /// Where only rivals at a chair's sides block it.
    ///
    /// Its neighbours above and on the left are a pair. Those on the right and below are the pair of the chair a line
    /// down and a column on, so each pair is looked at once. Planes go one at a time, to need few registers.
    #[inline(always)]
    pub fn by_sides<S: Simd, const TEAMS: usize>(
        &mut self,
        column: Column<S, TEAMS>,
        lines: &mut Window,
    ) -> [Found<S>; STEP] {
        let (people, occupied) = self.people(column, lines);
        let mut found = Found::vacant(column, lines, &occupied);
        let (mut differ_within_pair, mut differ_between_pairs) = ([column.none(); STEP], [column.none(); STEP]);
        for bit in 0..TEAMS {
            let (mut here, mut pair) = (column.recall(&self.team[bit].line), column.recall(&self.team[bit].above));
            for y in 0..STEP {
                let below = joined::<S>(column.load_with_margins(lines[y + 1], TEAM + bit, people[y]));
                let pair_below = here | from_left::<S>(below);
                differ_within_pair[y] |= here ^ from_left::<S>(below);
                differ_between_pairs[y] |= pair ^ from_right::<S>(pair_below);
                column.store(lines[y], TEAM + bit, here | (pair | from_right::<S>(pair_below)) & !occupied[y]);
                (here, pair) = (below, pair_below);
            }
            column.keep(&mut self.team[bit].line, here);
            column.keep(&mut self.team[bit].above, pair);
        }

        let (mut pair, mut rivals) = (column.recall(&self.occupied.above), column.recall(&self.rivals));
        for y in 0..STEP {
            let (here, below_left) = (occupied[y], from_left::<S>(occupied[y + 1]));
            let (pair_below, rivals_below) = (here | below_left, here & below_left & differ_within_pair[y]);
            let blocked =
                rivals | from_right::<S>(rivals_below) | pair & from_right::<S>(pair_below) & differ_between_pairs[y];
            found[y].open &= !blocked;
            (pair, rivals) = (pair_below, rivals_below);
        }
        column.keep(&mut self.occupied.above, pair);
        column.keep(&mut self.rivals, rivals);
        found
    }

    /// Where rivals at its corners do too: it is blocked if, in some plane, the people round it have a one and a zero.
    #[inline(always)]
    pub fn by_corners<S: Simd, const TEAMS: usize>(
        &mut self,
        column: Column<S, TEAMS>,
        lines: &mut Window,
    ) -> [Found<S>; STEP] {
        let (people, occupied) = self.people(column, lines);
        let first_above = column.recall(&self.occupied.above);
        column.keep(&mut self.occupied.above, occupied[STEP - 1]);
        let mut found = Found::vacant(column, lines, &occupied);
        for bit in 0..TEAMS {
            let (mut here, mut above) = (column.recall(&self.team[bit].line), column.recall(&self.team[bit].above));
            for y in 0..STEP {
                let below = joined::<S>(column.load_with_margins(lines[y + 1], TEAM + bit, people[y]));
                let occupied_above = if y == 0 { first_above } else { occupied[y - 1] };
                let ones = widened::<S>(above | here | below);
                let zeros = widened::<S>(above ^ occupied_above | here ^ occupied[y] | below ^ occupied[y + 1]);
                found[y].open &= !(ones & zeros);
                column.store(lines[y], TEAM + bit, here | ones & !occupied[y]);
                (above, here) = (here, below);
            }
            column.keep(&mut self.team[bit].line, here);
            column.keep(&mut self.team[bit].above, above);
        }
        found
    }
}

#[inline(always)]
fn joined<S: Simd>([left, own, right]: [S::u64s; 3]) -> S::u64s {
    left | own | right
}

#[inline(always)]
fn widened<S: Simd>(cells: S::u64s) -> S::u64s {
    from_left::<S>(cells) | cells | from_right::<S>(cells)
}
