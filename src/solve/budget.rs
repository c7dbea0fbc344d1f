//! How much searching is allowed. It is counted in steps, so that a run can be repeated exactly.

use std::cell::Cell;
use std::time::Instant;

use fastrand::Rng;

use super::Options;

/// A step is about one look at a neighbouring seat.
pub struct Budget {
    pub rng: Rng,
    /// The steps of one share, which grows with the event and the effort asked for.
    share: u64,
    deadline: Option<Instant>,
    late: Cell<bool>,
    hurried: bool,
}

impl Budget {
    pub fn new(options: Options, people: usize) -> Self {
        let people = people as u64;
        let share = (people * 4000).clamp(100_000, 2_000_000) + people * 300;
        Self {
            rng: Rng::with_seed(options.seed),
            share: share * u64::from(options.effort),
            deadline: options.deadline,
            late: Cell::new(false),
            hurried: false,
        }
    }

    /// With no full plan to be had, a good partial one is enough.
    pub fn hurry(&mut self) {
        (self.share, self.hurried) = (self.share / 4, true);
    }

    pub fn is_hurried(&self) -> bool {
        self.hurried
    }

    pub fn steps(&self, shares: u64) -> u64 {
        self.share.saturating_mul(shares)
    }

    pub fn is_late(&self) -> bool {
        self.late.set(self.late.get() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline));
        self.late.get()
    }

    pub fn was_cut_short(&self) -> bool {
        self.late.get()
    }

    /// Whether annealing at this temperature takes a step that costs `rise` more.
    pub fn accepts(&mut self, rise: f64, temperature: f64) -> bool {
        // The same `exp` on every system keeps plans the same too.
        rise <= 0.0 || (rise < 20.0 * temperature && self.rng.f64() < libm::exp(-rise / temperature))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.rng.usize(..items.len())])
    }
}
