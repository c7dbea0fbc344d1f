//! How often each pair of guests meets, over all rounds.

use crate::solve::tuning::rounds::REPEAT_WEIGHT;

/// The count of a pair who met in an earlier plan starts here.
const ACQUAINTED: u8 = 128;
/// That of a pair who are together by rule stays here, where nothing costs anything.
const BOUND: u8 = u8::MAX;

pub struct Meetings {
    /// The guests, and one more who stands for an empty seat.
    width: usize,
    counts: Vec<u8>,
    /// The weighted sum of the squares of each pair's repeats, and 1 for each pair from an earlier plan that meets.
    pub cost: i64,
}

/// What a pair's next meeting adds to the cost, by their count.
#[inline]
pub fn cost_of_next(count: u8) -> i32 {
    static COSTS: [u16; 256] = {
        let (mut costs, mut meetings) = ([0; 256], 1);
        costs[ACQUAINTED as usize] = 1;
        while meetings < ACQUAINTED as usize - 2 {
            costs[meetings] = REPEAT_WEIGHT * (2 * meetings as u16 - 1);
            costs[ACQUAINTED as usize + meetings] = costs[meetings];
            meetings += 1;
        }
        costs
    };
    COSTS[usize::from(count)].into()
}

/// What their last one added.
#[inline]
pub fn cost_of_last(count: u8) -> i32 {
    cost_of_next(count.wrapping_sub(1))
}

impl Meetings {
    pub fn new(guests: usize, acquainted: &[[usize; 2]], bound: &[[usize; 2]]) -> Self {
        let mut meetings = Self { width: guests + 1, counts: vec![0; (guests + 1) * (guests + 1)], cost: 0 };
        for (pairs, count) in [(acquainted, ACQUAINTED), (bound, BOUND)] {
            for &[a, b] in pairs {
                meetings.set(a, b, count);
            }
        }
        meetings
    }

    pub fn nobody(&self) -> usize {
        self.width - 1
    }

    /// With each guest.
    #[inline]
    pub fn of(&self, guest: usize) -> &[u8] {
        &self.counts[guest * self.width..][..self.width]
    }

    fn set(&mut self, a: usize, b: usize, count: u8) {
        (self.counts[a * self.width + b], self.counts[b * self.width + a]) = (count, count);
    }

    /// Adds a meeting, or takes one away.
    pub fn change(&mut self, a: usize, b: usize, meet: bool) {
        let before = self.of(a)[b];
        if b != self.nobody() && before != BOUND {
            self.cost += i64::from(if meet { cost_of_next(before) } else { -cost_of_last(before) });
            self.set(a, b, if meet { before + 1 } else { before - 1 });
        }
    }
}
