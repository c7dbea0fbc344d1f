//! A run of rounds that the caller can stop: over the whole board, or only where people move if few do.

use super::Stopped;
use super::board::{Board, Place};
use super::round::Engine;
use super::sparse::Sparse;

/// Work is counted in bytes of the board that a round passes over, divided by this.
const BYTES_A_UNIT: usize = 256;
/// The work of following one changed cell for a round.
const UNITS_A_CHANGE: usize = 4;
/// A look at how many move costs about ten rounds, so it is taken this seldom.
const ROUNDS_A_LOOK: u64 = 200;
const ROUNDS_A_QUESTION: u64 = 8;

pub(super) struct Run<'a> {
    pub engine: &'a mut Engine,
    go_on: &'a mut dyn FnMut(u64) -> bool,
    pub played: u64,
    pub work: u64,
}

impl<'a> Run<'a> {
    pub fn new(engine: &'a mut Engine, go_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { engine, go_on, played: 0, work: 0 }
    }

    /// With `track`, every cell that changes is marked.
    pub fn play(&mut self, board: &mut Board, rounds: u64, track: bool) -> Result<(), Stopped> {
        let (end, most_changes) =
            (self.played.saturating_add(rounds), board.bytes.len() / BYTES_A_UNIT / UNITS_A_CHANGE);
        while end - self.played >= ROUNDS_A_LOOK {
            let before = board.clone();
            self.play_whole(board, self.played + 1, track)?;
            let changed: Vec<Place> = board.differences(&before).take(most_changes + 1).collect();
            drop(before);
            if changed.len() <= most_changes {
                self.play_sparsely(Sparse::new(board, self.engine.rules, &changed), end, 2 * most_changes)?;
            }
            self.play_whole(board, end.min(self.played.saturating_add(ROUNDS_A_LOOK.max(self.played / 4))), track)?;
        }
        self.play_whole(board, end, track)
    }

    fn ask(&mut self) -> Result<(), Stopped> {
        if (self.go_on)(self.played) { Ok(()) } else { Err(Stopped { rounds: self.played }) }
    }

    fn play_whole(&mut self, board: &mut Board, end: u64, track: bool) -> Result<(), Stopped> {
        while self.played < end {
            self.ask()?;
            let rounds = self.engine.play(board, end - self.played, track);
            self.played += rounds;
            self.work += rounds * (board.bytes.len() / BYTES_A_UNIT) as u64;
        }
        Ok(())
    }

    fn play_sparsely(&mut self, mut sparse: Sparse, end: u64, most_changes: usize) -> Result<(), Stopped> {
        while self.played < end && sparse.changes() <= most_changes {
            if self.played.is_multiple_of(ROUNDS_A_QUESTION) {
                self.ask()?;
            }
            sparse.play();
            self.played += 1;
            self.work += (UNITS_A_CHANGE * sparse.changes()) as u64;
        }
        Ok(())
    }
}
