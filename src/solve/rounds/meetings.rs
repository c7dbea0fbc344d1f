//! How often each pair of guests meets, over all rounds.

/// The count of a pair who are together by rule starts here, from where nothing costs anything.
const BOUND: u8 = 128;

pub struct Meetings {
    /// The guests, and one more who stands for an empty seat.
    width: usize,
    counts: Vec<u8>,
    /// The sum of the squares of each pair's repeats.
    pub squares: i64,
}

/// What a pair's next meeting adds to the squares, by how many they have had.
#[inline]
pub fn cost_of_next(meetings: u8) -> i32 {
    static COSTS: [u8; 256] = {
        let (mut costs, mut meetings) = ([0; 256], 1);
        while meetings < BOUND - 1 {
            costs[meetings as usize] = 2 * meetings - 1;
            meetings += 1;
        }
        costs
    };
    COSTS[usize::from(meetings)].into()
}

/// What their last one added.
#[inline]
pub fn cost_of_last(meetings: u8) -> i32 {
    cost_of_next(meetings.wrapping_sub(1))
}

impl Meetings {
    pub fn new(guests: usize, bound: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut meetings = Self { width: guests + 1, counts: vec![0; (guests + 1) * (guests + 1)], squares: 0 };
        for [a, b] in bound {
            meetings.set(a, b, BOUND);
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
        if b != self.nobody() {
            let before = self.of(a)[b];
            self.squares += i64::from(if meet { cost_of_next(before) } else { -cost_of_last(before) });
            self.set(a, b, if meet { before + 1 } else { before - 1 });
        }
    }
}
