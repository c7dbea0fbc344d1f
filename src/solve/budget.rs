//! How much searching is allowed, and its source of chance.
//!
//! Work is counted in steps, and random numbers are drawn at a fixed width, so a run can be repeated exactly.

use std::cell::Cell;
use std::sync::Arc;

use fastrand::Rng;

use super::tuning::budget::{
    ALLOWANCE, HOPELESS_DIVISOR, HOPELESS_RISE, LAST_PART, LINEAR_PER_PERSON, MOST_HASTE, MOST_WITH_NO_PLAN,
    SHARE_PER_PERSON, SHARE_RANGE,
};

#[derive(Clone)]
pub struct Options {
    pub seed: u64,
    /// About how many times the usual steps the search may take.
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
    people: u64,
    /// The steps of one share in the first run, which grow with the event.
    share: u64,
    /// From 1. Each has that many times the steps of the first.
    run: u64,
    /// The steps that this run has taken.
    spent: Cell<u64>,
    stopped: Cell<bool>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Plan,
    /// There is a full plan, and the searches get shorter as the run's allowance is used up.
    Improvement,
    /// With no full plan to be had, a good partial one is enough.
    Partial,
    /// Any full seating will do, if it is soon found.
    Trial,
}

impl<'a> Budget<'a> {
    pub fn new(options: &'a Options, people: usize) -> Self {
        let people = people as u64;
        let share = (people * SHARE_PER_PERSON).clamp(SHARE_RANGE.0, SHARE_RANGE.1) + people * LINEAR_PER_PERSON;
        let rng = Rng::with_seed(options.seed);
        Self {
            rng,
            options,
            people,
            share,
            run: 1,
            spent: Cell::new(0),
            stopped: Cell::new(false),
            purpose: Purpose::Plan,
        }
    }

    pub fn for_trial(options: &'a Options, people: usize) -> Self {
        Self { purpose: Purpose::Trial, ..Self::new(options, people) }
    }

    /// One for each run, until they add up to the effort. None depends on the others.
    pub fn runs(options: &'a Options, people: usize) -> impl Iterator<Item = Self> {
        let runs = (1_u64..).take_while(|run| *run == 1 || run * (run - 1) / 2 < options.effort.into());
        runs.map(move |run| {
            let seed = options.seed.wrapping_add((run - 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
            Self { run, rng: Rng::with_seed(seed), ..Self::new(options, people) }
        })
    }

    /// Does two searches at once, where there are two threads. The results are the same where there is one.
    pub fn twice<T: Send>(&mut self, [a, b]: [&mut T; 2], search: impl Fn(&mut T, &mut Budget) + Sync) {
        let mut other =
            Self { rng: self.rng.fork(), spent: Cell::new(self.spent()), stopped: Cell::new(false), ..*self };
        let start = self.spent();
        rayon::join(|| search(a, self), || search(b, &mut other));
        self.spend(other.spent() - start);
        self.stopped.set(self.stopped.get() || other.stopped.get());
    }

    /// Makes what follows in the first run independent of how much was drawn before, which a trial cuts short.
    pub fn reseed(&mut self) {
        if self.run == 1 {
            self.rng.seed(self.options.seed);
        }
    }

    pub fn settle_for_partial(&mut self) {
        self.purpose = Purpose::Partial;
    }

    pub fn improve_if(&mut self, has_full_plan: bool) {
        if has_full_plan && self.purpose == Purpose::Plan {
            self.purpose = Purpose::Improvement;
        }
    }

    pub fn spend(&self, steps: u64) {
        self.spent.set(self.spent.get() + steps);
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    fn allowance(&self) -> u64 {
        (ALLOWANCE.0 + ALLOWANCE.1 * self.people) * self.run
    }

    /// Whether what has failed once is no longer worth another try.
    pub fn is_used_up(&self) -> bool {
        self.spent() > self.allowance() || self.must_stop()
    }

    pub fn is_for_partial(&self) -> bool {
        self.purpose == Purpose::Partial
    }

    pub fn is_trial(&self) -> bool {
        self.purpose == Purpose::Trial
    }

    /// Whether the slow searches are worth running.
    pub fn is_thorough(&self) -> bool {
        matches!(self.purpose, Purpose::Plan | Purpose::Improvement)
    }

    pub fn steps(&self, shares: u64) -> u64 {
        let share = match self.purpose {
            Purpose::Plan | Purpose::Improvement => self.share,
            Purpose::Partial => self.share.min(MOST_WITH_NO_PLAN) / HOPELESS_DIVISOR,
            Purpose::Trial => self.share.min(MOST_WITH_NO_PLAN),
        };
        self.fixed_steps(share.saturating_mul(shares))
    }

    /// Steps that do not grow with the event.
    pub fn fixed_steps(&self, steps: u64) -> u64 {
        let steps = steps.saturating_mul(self.run);
        if self.purpose != Purpose::Improvement {
            return steps;
        }
        let used = self.spent() as f64 / self.allowance() as f64;
        let haste = (1.0 + used * used * used).min(MOST_HASTE);
        let left = self.allowance().saturating_sub(self.spent()).max(self.allowance() / LAST_PART);
        ((steps as f64 / haste) as u64).min(left)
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
