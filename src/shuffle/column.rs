//! One vector's place in every line of a board.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::board::{CELLS_A_WORD, LANES, OCCUPIED, OWN, Shape, Word};

const PLANE_BYTES: usize = size_of::<[Word; LANES]>();

/// From a word's lowest byte on to its highest, in memory.
const TO_HIGHEST_BYTE: isize = if cfg!(target_endian = "little") { 7 } else { -7 };

/// A tile's words of one plane, kept from one line to the next.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Kept([u8; PLANE_BYTES]);

impl Default for Kept {
    fn default() -> Self {
        Self([0; PLANE_BYTES])
    }
}

/// A vector of a board with `TEAMS` planes of teams.
#[derive(Clone, Copy)]
pub(super) struct Column<S, const TEAMS: usize> {
    simd: S,
    /// The bytes before it in a tile's plane, and in a line.
    in_tile: usize,
    own: usize,
    /// Where in the plane `OCCUPIED` a load finds the cells for the left margins, and for the right, in place.
    left: usize,
    right: usize,
}

impl<S: Simd, const TEAMS: usize> Column<S, TEAMS> {
    pub const PER_TILE: usize = PLANE_BYTES / S::u8s::LEN;
    const TILE_BYTES: usize = (TEAMS + 3) * PLANE_BYTES;

    /// Of the vectors of a tile, the one with this index.
    #[inline(always)]
    pub fn new(simd: S, shape: Shape, tile: usize, index: usize) -> Self {
        let in_tile = index * S::u8s::LEN;
        let people = |tile| tile * Self::TILE_BYTES + in_tile + OCCUPIED * PLANE_BYTES;
        // Past either end the words go on a lane further. The line's first word is then beside the floor that ends the
        // plane before, and its last beside cells that are too far from any chair to matter.
        let left = if tile == 0 { people(shape.tiles - 1) - size_of::<Word>() } else { people(tile - 1) };
        let right = if tile + 1 == shape.tiles { people(0) + size_of::<Word>() } else { people(tile + 1) };
        let (left, right) = (left.wrapping_add_signed(TO_HIGHEST_BYTE), right.wrapping_add_signed(-TO_HIGHEST_BYTE));
        Self { simd, in_tile, own: tile * Self::TILE_BYTES + in_tile, left, right }
    }

    #[inline(always)]
    pub fn none(self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    #[inline(always)]
    fn read(self, bytes: &[u8], at: usize) -> S::u64s {
        S::u8s::from_slice(self.simd, &bytes[at..][..S::u8s::LEN]).bitcast()
    }

    #[inline(always)]
    fn write(bytes: &mut [u8], at: usize, cells: S::u64s) {
        cells.bitcast::<S::u8s>().store_slice(&mut bytes[at..][..S::u8s::LEN]);
    }

    /// Slicing all planes at once leaves one check of a line's length, whichever planes are then used.
    #[inline(always)]
    fn planes(start: usize, count: usize) -> Range<usize> {
        start..start + (count - 1) * PLANE_BYTES + S::u8s::LEN
    }

    #[inline(always)]
    pub fn load(self, line: &[u8], plane: usize) -> S::u64s {
        self.read(&line[Self::planes(self.own, TEAMS + 3)], plane * PLANE_BYTES)
    }

    #[inline(always)]
    pub fn store(self, line: &mut [u8], plane: usize, cells: S::u64s) {
        Self::write(&mut line[Self::planes(self.own, TEAMS + 3)], plane * PLANE_BYTES, cells);
    }

    /// Of `OCCUPIED` or a team's plane, the bits that `masks` has for the left margin, the own cells and the right margin.
    #[inline(always)]
    pub fn load_with_margins(self, line: &[u8], plane: usize, masks: [S::u64s; 3]) -> [S::u64s; 3] {
        let at = (plane - OCCUPIED) * PLANE_BYTES;
        let (left, right) = (&line[Self::planes(self.left, TEAMS + 1)], &line[Self::planes(self.right, TEAMS + 1)]);
        [self.read(left, at) & masks[0], self.load(line, plane) & masks[1], self.read(right, at) & masks[2]]
    }

    /// The masks of whole margins and all own cells.
    #[inline(always)]
    pub fn everywhere(self) -> [S::u64s; 3] {
        let none = self.none();
        [none | OWN >> CELLS_A_WORD, none | OWN, none | OWN << CELLS_A_WORD]
    }

    #[inline(always)]
    pub fn recall(self, kept: &Kept) -> S::u64s {
        self.read(&kept.0, self.in_tile)
    }

    #[inline(always)]
    pub fn keep(self, kept: &mut Kept, cells: S::u64s) {
        Self::write(&mut kept.0, self.in_tile, cells);
    }
}

/// For each cell, the bit of the cell on its left.
#[inline(always)]
pub(super) fn from_left<S: Simd>(cells: S::u64s) -> S::u64s {
    cells << 1
}

#[inline(always)]
pub(super) fn from_right<S: Simd>(cells: S::u64s) -> S::u64s {
    cells >> 1
}
