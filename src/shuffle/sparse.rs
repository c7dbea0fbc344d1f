//! Rounds that cost only what moves in them.
//!
//! Somebody's pick depends on cells up to two steps away. If none of those changed in the last round, it is the same
//! as then, and so loses again unless another suitor's pick has changed.

use super::Rules;
use super::board::{Board, Place};

/// Floor round the room, as far as a look from a changed cell goes.
const BORDER: usize = 2;

/// A cell has the board's bits, and these.
const IS_TARGET: u16 = 1;
const PERSON: u16 = 0x7E;
const IS_READ: u16 = 1 << 8;
const HAS_CHANGED: u16 = 1 << 9;

/// A board, with a copy of those cells that have been looked at.
pub(super) struct Sparse<'a> {
    board: &'a mut Board,
    cells: Vec<u16>,
    width: usize,
    /// Offsets to the chairs in order of preference, to the cells whose people block a chair, and to the people
    /// whose pick a cell bears on.
    sides: [isize; 4],
    blocking: Vec<isize>,
    watching: Vec<isize>,
    /// In the last round, and since the start.
    just_changed: Vec<usize>,
    ever_changed: Vec<usize>,
    chairs: Vec<usize>,
}

impl<'a> Sparse<'a> {
    /// `changed` are the cells that the last round changed.
    pub fn new(board: &'a mut Board, rules: Rules, changed: &[Place]) -> Self {
        let width = board.shape.columns + 2 * BORDER;
        let offset = |(down, right): (isize, isize)| down * width as isize + right;
        let sides = rules.order.0.map(|side| offset(side.offset()));
        let blocking: Vec<isize> = rules.blocking().map(offset).collect();
        let mut watching: Vec<isize> =
            blocking.iter().chain(&[0]).flat_map(|chair| sides.map(|side| chair + side)).collect();
        watching.sort_unstable();
        watching.dedup();
        Self {
            cells: vec![0; (board.shape.lines + 2 * BORDER) * width],
            just_changed: changed.iter().map(|(line, column)| (line + BORDER) * width + column + BORDER).collect(),
            ever_changed: Vec::new(),
            chairs: Vec::new(),
            board,
            width,
            sides,
            blocking,
            watching,
        }
    }

    /// The cells that the last round changed.
    pub fn changes(&self) -> usize {
        self.just_changed.len()
    }

    fn place(&self, cell: usize) -> Option<Place> {
        let (line, column) = ((cell / self.width).checked_sub(BORDER)?, (cell % self.width).checked_sub(BORDER)?);
        (line < self.board.shape.lines && column < self.board.shape.columns).then_some((line, column))
    }

    #[inline(always)]
    fn get(&mut self, cell: usize, offset: isize) -> u16 {
        let cell = cell.wrapping_add_signed(offset);
        if self.cells[cell] == 0 {
            self.read(cell);
        }
        self.cells[cell]
    }

    #[cold]
    fn read(&mut self, cell: usize) {
        let changed = 1 << self.board.shape.changed_plane();
        self.cells[cell] = IS_READ | u16::from(self.place(cell).map_or(0, |place| self.board.cell(place) & !changed));
    }

    fn is_vacant(&mut self, cell: usize, offset: isize) -> bool {
        self.get(cell, offset) & (IS_TARGET | PERSON) == IS_TARGET
    }

    /// The chair that whoever sits on a cell picks.
    fn pick(&mut self, cell: usize) -> Option<usize> {
        let person = Some(self.get(cell, 0) & PERSON).filter(|&person| person != 0)?;
        self.sides.into_iter().map(|side| cell.wrapping_add_signed(side)).find(|&chair| {
            self.is_vacant(chair, 0)
                && (0..self.blocking.len())
                    .all(|side| [0, person].contains(&(self.get(chair, self.blocking[side]) & PERSON)))
        })
    }

    pub fn play(&mut self) {
        let (mut changed, mut chairs) = (std::mem::take(&mut self.just_changed), std::mem::take(&mut self.chairs));
        for cell in changed.drain(..) {
            for index in 0..self.watching.len() {
                let watcher = cell.wrapping_add_signed(self.watching[index]);
                if self.get(watcher, 0) & PERSON != 0 {
                    let vacant = self.sides.into_iter().filter(|&side| self.is_vacant(watcher, side));
                    chairs.extend(vacant.map(|side| watcher.wrapping_add_signed(side)));
                }
            }
        }
        chairs.sort_unstable();
        chairs.dedup();
        for chair in chairs.drain(..) {
            let around = self.sides.map(|side| chair.wrapping_add_signed(side));
            let mut suitors = around.into_iter().filter(|&cell| self.pick(cell) == Some(chair));
            if let (Some(winner), None) = (suitors.next(), suitors.next()) {
                changed.extend([winner, chair]);
            }
        }
        for pair in changed.as_chunks::<2>().0 {
            let person = self.cells[pair[0]] & PERSON;
            for &cell in pair {
                self.ever_changed.extend((self.cells[cell] & HAS_CHANGED == 0).then_some(cell));
                self.cells[cell] = (self.cells[cell] ^ person) | HAS_CHANGED;
            }
        }
        (self.just_changed, self.chairs) = (changed, chairs);
    }
}

/// The board gets the moves, and has the cells marked as changed.
impl Drop for Sparse<'_> {
    fn drop(&mut self) {
        for &cell in &self.ever_changed {
            if let Some(place) = self.place(cell) {
                self.board.put(place, ((self.cells[cell] & PERSON) >> 1) as u8);
                self.board.mark_changed(place);
            }
        }
    }
}
