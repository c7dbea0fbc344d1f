//! How much searching is allowed, and its source of chance.
//!
//! Work is counted in steps, and random numbers are drawn at a fixed width, so a run can be repeated exactly.

use std::cell::Cell;
use std::sync::Arc;

use fastrand::Rng;

use super::tuning::budget::{HOPELESS_DIVISOR, HOPELESS_RISE, LINEAR_PER_PERSON, SHARE_PER_PERSON, SHARE_RANGE};

#[derive(Clone)]
pub struct Options {
    pub seed: u64,
    /// Multiplies the search's budget of steps.
    pub effort: u32,
    /// Asked now and then whether to stop early. The planner has no clock of its own.
    pub should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, effort: 1, should_stop: Arc::new(|| false) }
    }
}

pub struct Budget<'a> {
    pub rng: Rng,
    options: &'a Options,
    /// The steps of one share, which grows with the event and the effort asked for.
    share: u64,
    stopped: Cell<bool>,
    proved_impossible: bool,
}

impl<'a> Budget<'a> {
    pub fn new(options: &'a Options, people: usize) -> Self {
        let people = people as u64;
        let share = (people * SHARE_PER_PERSON).clamp(SHARE_RANGE.0, SHARE_RANGE.1) + people * LINEAR_PER_PERSON;
        Self {
            rng: Rng::with_seed(options.seed),
            options,
            share: share * u64::from(options.effort),
            stopped: Cell::new(false),
            proved_impossible: false,
        }
    }

    /// With no full plan to be had, a good partial one is enough.
    pub fn settle_for_partial(&mut self) {
        self.share /= HOPELESS_DIVISOR;
        self.proved_impossible = true;
    }

    pub fn is_for_partial(&self) -> bool {
        self.proved_impossible
    }

    pub fn steps(&self, shares: u64) -> u64 {
        self.share.saturating_mul(shares)
    }

    /// Steps that do not grow with the event, times the effort.
    pub fn fixed_steps(&self, steps: u64) -> u64 {
        steps.saturating_mul(self.options.effort.into())
    }

    pub fn must_stop(&self) -> bool {
        self.stopped.set(self.stopped.get() || (self.options.should_stop)());
        self.stopped.get()
    }

    pub fn was_cut_short(&self) -> bool {
        self.stopped.get()
    }

    /// The Metropolis criterion: whether annealing at this temperature takes a step that costs `rise` more.
    pub fn accepts(&mut self, rise: f64, temperature: f64) -> bool {
        // The same `exp` on every system keeps plans the same too.
        rise <= 0.0 || (rise < HOPELESS_RISE * temperature && self.rng.f64() < libm::exp(-rise / temperature))
    }

    /// The same criterion, drawn beforehand: the most that a step may cost.
    pub fn allowed_rise(&mut self, temperature: f64) -> f64 {
        -temperature * libm::log(1.0 - self.rng.f64())
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.u64(..end as u64) as usize
    }

    pub fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
    }
}
