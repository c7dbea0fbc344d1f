//! What the searches for parties have learnt of the free seats. Seats are known by their ranks.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

/// A gap is a connected component of the free seats. Each free seat is either unexamined or in a known gap.
#[derive(Clone, Debug, Default)]
pub(super) struct Gaps {
    pub unexamined: BTreeSet<u32>,
    /// Each gap's seats, by its nearest.
    seats: FxHashMap<u32, Vec<u32>>,
    nearest_in_gap_of: FxHashMap<u32, u32>,
    /// Each gap's size and nearest seat.
    by_size: BTreeSet<(usize, u32)>,
}

impl Gaps {
    pub fn among(free: BTreeSet<u32>) -> Self {
        Self { unexamined: free, ..Self::default() }
    }

    /// `seats` are a whole gap, and start with its nearest.
    pub fn add(&mut self, seats: Vec<u32>) {
        for &seat in &seats {
            self.unexamined.remove(&seat);
            self.nearest_in_gap_of.insert(seat, seats[0]);
        }
        self.by_size.insert((seats.len(), seats[0]));
        self.seats.insert(seats[0], seats);
    }

    /// Makes the seats of this one's gap unexamined again, since the gap has changed.
    pub fn forget(&mut self, seat: u32) {
        let Some(seats) = self.nearest_in_gap_of.get(&seat).and_then(|nearest| self.seats.remove(nearest)) else {
            return;
        };
        self.by_size.remove(&(seats.len(), seats[0]));
        for seat in seats {
            self.nearest_in_gap_of.remove(&seat);
            self.unexamined.insert(seat);
        }
    }

    /// The nearest seat of any known gap that has at least this size.
    pub fn nearest_for(&self, size: usize) -> Option<u32> {
        let first_from = |size: usize| self.by_size.range((size, 0)..).next();
        std::iter::successors(first_from(size), |(size, _)| first_from(size + 1)).map(|&(_, nearest)| nearest).min()
    }
}
