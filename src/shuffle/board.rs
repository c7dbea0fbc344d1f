//! The room as bit planes.
//!
//! Each line is folded into eight bands: bit b of byte x is column b * band + x. So the cells left and
//! right of a byte's are the bytes before and after it, and a round needs no shifts. A margin at either
//! end repeats the neighbouring bands as far as a round can see.

use std::ops::{Deref, DerefMut, Range};

use memmap2::MmapMut;

/// A cell's next state depends on cells up to this many lines and columns away.
pub(super) const MARGIN: usize = 4;

/// The widest vector, and a cache line.
const BLOCK: usize = 64;

/// The plane of chairs that people may move onto.
pub(super) const TARGET: usize = 0;
/// The plane of chairs with somebody on them.
pub(super) const OCCUPIED: usize = 1;
/// The first plane of the team's number, which is 0 where nobody sits.
pub(super) const TEAM: usize = 2;

/// Lines one after another, each with all its planes. The last plane marks the cells that have changed.
#[derive(Clone)]
pub(super) struct Board {
    pub shape: Shape,
    pub bytes: Aligned,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub lines: usize,
    pub columns: usize,
    /// The bytes of one line of one plane, margins included.
    pub stride: usize,
    pub team_planes: usize,
}

/// A line and a column.
pub(super) type Place = (usize, usize);

impl Shape {
    pub fn new(lines: usize, columns: usize, team_planes: usize) -> Self {
        let stride = (columns.div_ceil(8) + 2 * MARGIN).next_multiple_of(BLOCK);
        Self { lines, columns, stride, team_planes }
    }

    pub fn band(self) -> usize {
        self.stride - 2 * MARGIN
    }

    pub fn changed_plane(self) -> usize {
        TEAM + self.team_planes
    }

    pub fn line_bytes(self) -> usize {
        (self.changed_plane() + 1) * self.stride
    }

    /// Where in a line the planes that say who sits where are.
    pub fn people(self) -> Range<usize> {
        OCCUPIED * self.stride..self.changed_plane() * self.stride
    }

    /// Lines enough that handing them to another thread pays.
    pub fn lines_a_task(self) -> usize {
        (1 << 14) / self.stride + 1
    }
}

/// Copies the ends of each band of one plane's line into the margins of its neighbours.
#[inline(always)]
pub(super) fn mend_margins(plane: &mut [u8]) {
    let band = plane.len() - 2 * MARGIN;
    let word = |at: usize| plane[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    let (before, after) = ((word(band) << 1) & 0xFEFE_FEFE, (word(MARGIN) >> 1) & 0x7F7F_7F7F);
    plane[..MARGIN].copy_from_slice(&before.to_le_bytes());
    plane[band + MARGIN..].copy_from_slice(&after.to_le_bytes());
}

impl Board {
    pub fn empty(shape: Shape) -> Self {
        Self { shape, bytes: Aligned::zeroed_for_writing(shape.lines * shape.line_bytes()) }
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.shape.line_bytes())
    }

    /// A cell's byte in the first plane, and its bit.
    fn locate(&self, (line, column): Place) -> (usize, u32) {
        let (column, band) = (column as u32, self.shape.band() as u32);
        (line * self.shape.line_bytes() + MARGIN + (column % band) as usize, column / band)
    }

    /// The cell's bit of every plane, with plane 0 lowest.
    pub fn cell(&self, place: Place) -> u8 {
        let (byte, bit) = self.locate(place);
        let planes = 0..=self.shape.changed_plane();
        planes.fold(0, |cell, plane| cell | (self.bytes[byte + plane * self.shape.stride] >> bit & 1) << plane)
    }

    /// Sets a cell's planes from `OCCUPIED` on to the bits of `person`.
    pub fn put(&mut self, place: Place, person: u8) {
        let ((byte, bit), shape) = (self.locate(place), self.shape);
        for plane in OCCUPIED..shape.changed_plane() {
            let byte = &mut self.bytes[byte + plane * shape.stride];
            *byte = *byte & !(1 << bit) | (person >> (plane - OCCUPIED) & 1) << bit;
            mend_margins(&mut self.bytes[place.0 * shape.line_bytes() + plane * shape.stride..][..shape.stride]);
        }
    }

    pub fn mark_changed(&mut self, place: Place) {
        let (byte, bit) = self.locate(place);
        self.bytes[byte + self.shape.people().end] |= 1 << bit;
    }

    pub fn forget_changes(&mut self) {
        let shape = self.shape;
        for line in self.bytes.chunks_exact_mut(shape.line_bytes()) {
            line[shape.people().end..].fill(0);
        }
    }

    pub fn same_people(&self, other: &Self) -> bool {
        self.lines().zip(other.lines()).all(|(a, b)| a[self.shape.people()] == b[self.shape.people()])
    }

    /// The cells that differ between two boards, some of them more than once.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Place> {
        let shape = self.shape;
        self.lines().zip(other.lines()).enumerate().flat_map(move |(line, (a, b))| {
            let planes = a[shape.people()].chunks_exact(shape.stride).zip(b[shape.people()].chunks_exact(shape.stride));
            planes.filter(|(a, b)| a != b).flat_map(move |(a, b)| {
                let bytes =
                    (0..shape.band()).map(|x| (x, a[MARGIN + x] ^ b[MARGIN + x])).filter(|&(_, bits)| bits != 0);
                bytes.flat_map(move |(x, bits)| {
                    (0..8).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| (line, bit * shape.band() + x))
                })
            })
        })
    }
}

/// Bytes in pages of their own, so that no whole vector straddles two cache lines.
pub(super) struct Aligned(MmapMut);

impl Aligned {
    pub fn zeroed(length: usize) -> Self {
        let out_of_memory = |_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>());
        Self(MmapMut::map_anon(length).unwrap_or_else(out_of_memory))
    }

    /// As `zeroed`, for bytes that will all be written. Huge pages spare most of the page errors.
    pub fn zeroed_for_writing(length: usize) -> Self {
        let bytes = Self::zeroed(length);
        #[cfg(target_os = "linux")]
        let _ = bytes.0.advise(memmap2::Advice::HugePage);
        bytes
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed_for_writing(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
