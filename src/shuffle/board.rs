//! The room as bit planes.
//!
//! A 64-bit word holds 56 cells of a line, and a margin at either end where a round puts the cells beside them. So
//! every word can be played on its own, with plain shifts. Between rounds the margins mean nothing, except in `TARGET`.
//!
//! A line is a row of tiles, and a tile has eight words of each plane. The line's words are dealt to the tiles in turn,
//! so the words on either side of a tile's are in the same places of the tiles on either side.

use std::ops::{Deref, DerefMut, Range};

/// A cell's next state depends on cells up to this many lines and columns away.
pub(super) const MARGIN: usize = 4;

/// The cells that a word holds.
pub(super) const CELLS_A_WORD: usize = 64 - 2 * MARGIN;
/// Their bits.
pub(super) const OWN: u64 = ((1 << CELLS_A_WORD) - 1) << MARGIN;

/// A tile's words of one plane. They fill the widest vector, and a cache line.
pub(super) const LANES: usize = 8;

/// The plane of chairs that people may move onto.
pub(super) const TARGET: usize = 0;
/// The plane of chairs with somebody on them.
pub(super) const OCCUPIED: usize = 1;
/// The first plane of the team's number, which means nothing where nobody sits.
pub(super) const TEAM: usize = 2;

/// Enough for 26 teams.
pub(super) const MOST_TEAM_PLANES: usize = 5;

/// A `u64` as it lies in memory.
pub(super) type Word = [u8; 8];

/// Lines one after another. The last plane marks the cells that have changed.
#[derive(Clone)]
pub(super) struct Board {
    pub shape: Shape,
    pub bytes: Aligned,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub lines: usize,
    pub columns: usize,
    /// In a line. They have room for a margin's width of floor after the last column.
    pub tiles: usize,
    pub team_planes: usize,
}

/// A line and a column.
pub(super) type Place = (usize, usize);

impl Shape {
    pub fn new(lines: usize, columns: usize, team_planes: usize) -> Self {
        Self { lines, columns, tiles: (columns + MARGIN).div_ceil(CELLS_A_WORD * LANES), team_planes }
    }

    /// The words of one line of one plane.
    pub fn words(self) -> usize {
        self.tiles * LANES
    }

    pub fn changed_plane(self) -> usize {
        TEAM + self.team_planes
    }

    pub fn tile_bytes(self) -> usize {
        (self.changed_plane() + 1) * size_of::<[Word; LANES]>()
    }

    pub fn line_bytes(self) -> usize {
        self.tiles * self.tile_bytes()
    }

    /// Lines enough that handing them to another thread pays.
    pub fn lines_a_task(self) -> usize {
        256 / self.tiles + 1
    }

    /// Where in a line its words of the first plane are, from left to right. Each further plane is `LANES` on.
    #[inline(always)]
    pub fn word_places(self) -> impl Iterator<Item = usize> {
        let (tile_words, mut next) = (self.tile_bytes() / size_of::<Word>(), 0);
        let line_words = self.tiles * tile_words;
        (0..self.words()).map(move |_| {
            let place = next;
            next += tile_words;
            if next >= line_words {
                next -= line_words - 1;
            }
            place
        })
    }
}

impl Board {
    pub fn empty(shape: Shape) -> Self {
        Self { shape, bytes: Aligned::zeroed_for_writing(shape.lines * shape.line_bytes()) }
    }

    /// Which of the board's words has a cell's bit of the first plane, and which bit that is.
    fn locate(&self, (line, column): Place) -> (usize, usize) {
        let (word, tiles) = ((column / CELLS_A_WORD) as u32, self.shape.tiles as u32);
        let tile = line * self.shape.tiles + (word % tiles) as usize;
        (tile * self.shape.tile_bytes() / size_of::<Word>() + (word / tiles) as usize, MARGIN + column % CELLS_A_WORD)
    }

    /// The cell's bit of every plane, with plane 0 lowest, and no team where nobody sits.
    pub fn cell(&self, place: Place) -> u8 {
        let ((word, bit), changed) = (self.locate(place), self.shape.changed_plane());
        let get = |plane| (u64::from_ne_bytes(self.bytes.as_chunks().0[word + plane * LANES]) >> bit & 1) as u8;
        let cell = (0..=changed).fold(0, |cell, plane| cell | get(plane) << plane);
        if get(OCCUPIED) == 1 { cell } else { cell & (1 << TARGET | 1 << changed) }
    }

    /// Sets a cell's bits of some planes to those of `bits`.
    fn set(&mut self, place: Place, planes: Range<usize>, bits: u8) {
        let (word, bit) = self.locate(place);
        for (index, plane) in planes.enumerate() {
            let word = &mut self.bytes.as_chunks_mut().0[word + plane * LANES];
            *word = (u64::from_ne_bytes(*word) & !(1 << bit) | u64::from(bits >> index & 1) << bit).to_ne_bytes();
        }
    }

    /// Sets a cell's planes from `OCCUPIED` on to the bits of `person`.
    pub fn put(&mut self, place: Place, person: u8) {
        self.set(place, OCCUPIED..self.shape.changed_plane(), person);
    }

    pub fn mark_changed(&mut self, place: Place) {
        let changed = self.shape.changed_plane();
        self.set(place, changed..changed + 1, 1);
    }

    pub fn forget_changes(&mut self) {
        let shape = self.shape;
        for tile in self.bytes.chunks_exact_mut(shape.tile_bytes()) {
            tile[shape.changed_plane() * size_of::<[Word; LANES]>()..].fill(0);
        }
    }

    pub fn same_people(&self, other: &Self) -> bool {
        self.differences(other).next().is_none()
    }

    /// The cells that have somebody else on them on another board.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Place> {
        let Shape { tiles, .. } = self.shape;
        let pairs =
            self.bytes.chunks_exact(self.shape.tile_bytes()).zip(other.bytes.chunks_exact(self.shape.tile_bytes()));
        let differing = pairs.map(|(ours, theirs)| differing_cells(ours, theirs)).enumerate();
        differing.filter(|(_, words)| *words != [0; LANES]).flat_map(move |(tile, words)| {
            words.into_iter().enumerate().flat_map(move |(lane, bits)| {
                let first = (lane * tiles + tile % tiles) * CELLS_A_WORD;
                let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
                rests
                    .take_while(|&bits| bits != 0)
                    .map(move |bits| (tile / tiles, first + bits.trailing_zeros() as usize - MARGIN))
            })
        })
    }
}

/// The cells of two tiles that have somebody else on them.
fn differing_cells(ours: &[u8], theirs: &[u8]) -> [u64; LANES] {
    let plane =
        |tile: &[u8], plane: usize| -> [u64; LANES] { tile.as_chunks().0.as_chunks().0[plane].map(u64::from_ne_bytes) };
    let mut teams = [0; LANES];
    for index in TEAM..ours.len() / size_of::<[Word; LANES]>() - 1 {
        let (a, b) = (plane(ours, index), plane(theirs, index));
        teams = std::array::from_fn(|lane| teams[lane] | a[lane] ^ b[lane]);
    }
    let (a, b) = (plane(ours, OCCUPIED), plane(theirs, OCCUPIED));
    std::array::from_fn(|lane| teams[lane] & a[lane] | a[lane] ^ b[lane]).map(|cells| cells & OWN)
}

/// Bytes in pages of their own, so that no whole vector straddles two cache lines.
#[cfg(not(target_family = "wasm"))]
pub(super) struct Aligned(memmap2::MmapMut);

/// WebAssembly can map no pages.
#[cfg(target_family = "wasm")]
pub(super) struct Aligned(Vec<u8>);

impl Aligned {
    #[cfg(not(target_family = "wasm"))]
    pub fn zeroed(length: usize) -> Self {
        let out_of_memory = |_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>());
        Self(memmap2::MmapMut::map_anon(length).unwrap_or_else(out_of_memory))
    }

    #[cfg(target_family = "wasm")]
    pub fn zeroed(length: usize) -> Self {
        Self(vec![0; length])
    }

    /// As `zeroed`, for bytes that will all be written. Huge pages spare most of the page faults.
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
