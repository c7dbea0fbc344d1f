//! How good a seating is.

use std::ops::{Index, IndexMut};

use crate::event::Aim;

/// Smaller is better: first the people without a seat, and then aim by aim. An aim that is met in full has 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub unseated: i64,
    pub unseated_with_needs: i64,
    aims: [i64; Aim::ALL.len()],
}

impl Score {
    pub fn with(mut self, aim: Aim, measure: i64) -> Self {
        self[aim] = measure;
        self
    }

    /// All that counts for more than the aim.
    pub fn before(mut self, aim: Aim) -> Self {
        self.aims[aim as usize..].fill(0);
        self
    }
}

impl Index<Aim> for Score {
    type Output = i64;

    #[inline]
    fn index(&self, aim: Aim) -> &i64 {
        &self.aims[aim as usize]
    }
}

impl IndexMut<Aim> for Score {
    #[inline]
    fn index_mut(&mut self, aim: Aim) -> &mut i64 {
        &mut self.aims[aim as usize]
    }
}
