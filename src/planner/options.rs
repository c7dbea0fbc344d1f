//! How to search.

use std::fmt;
use std::sync::Arc;

use crate::solve;

/// How to search for a plan.
#[derive(Clone, Default)]
#[must_use]
pub struct Options(pub(super) solve::Options);

impl Options {
    /// Seed 0 and effort 1, as the program has by default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Another seed gives another plan.
    pub fn seed(self, seed: u64) -> Self {
        Self(solve::Options { seed, ..self.0 })
    }

    /// Searches about so many times longer, from 1 up. The plan is never worse for it.
    pub fn effort(self, effort: u32) -> Self {
        Self(solve::Options { effort: effort.max(1), ..self.0 })
    }

    /// The search asks this now and then, and ends with the best that it has once the answer is yes.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let deadline = Instant::now() + Duration::from_secs(10);
    /// let options = hallplan::planner::Options::new().effort(100).stop_when(move || Instant::now() > deadline);
    /// ```
    pub fn stop_when(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(solve::Options { should_stop: Arc::new(should_stop), ..self.0 })
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("seed", &self.0.seed)
            .field("effort", &self.0.effort)
            .finish_non_exhaustive()
    }
}
