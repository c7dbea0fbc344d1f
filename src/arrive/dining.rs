//! The contest's endless hall, as two cursors.
//!
//! The tables with i + j = k form diagonal k. Their *first* seats are all 3k + 2 from the door. The
//! *spare* seats 3k + 3 away are the two side seats of those tables and the far corners of diagonal
//! k - 1. Each kind is taken strictly in order, so two counts describe the whole hall.

/// The endless hall of Codeforces 2090C, whose tables cover (3i+1..3i+2, 3j+1..3j+2).
///
/// ```
/// let mut hall = hallplan::arrive::DiningHall::new();
/// assert_eq!(hall.table(), (1, 1));
/// assert_eq!(hall.any(), (1, 2));
/// assert_eq!(hall.table(), (1, 4));
/// ```
///
/// # Limits
///
/// Exact for the first 10^18 guests.
///
/// # Complexity
///
/// O(1) time for each guest, and O(1) memory in all.
#[derive(Clone, Debug, Default)]
pub struct DiningHall {
    tables: u64,
    spares: u64,
    /// The diagonal of the next empty table.
    diagonal: u64,
}

impl DiningHall {
    /// An empty hall.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Seats a guest at the nearest table where nobody sits, and returns the seat as (x, y).
    pub fn table(&mut self) -> (u64, u64) {
        self.seat(0)
    }

    /// Seats a guest on the nearest vacant seat, and returns it as (x, y).
    pub fn any(&mut self) -> (u64, u64) {
        self.seat(1)
    }

    fn seat(&mut self, kind: u8) -> (u64, u64) {
        let (before, mut guest, mut seat) = (self.clone(), [kind], [[0; 2]]);
        self.admit(&mut guest);
        match guest {
            [0] => before.next_first_seats(&mut seat),
            _ => before.next_spare_seats(&mut seat),
        }
        (seat[0][0].into(), seat[0][1].into())
    }

    /// Lets in guests of types 0 and 1, and turns to 0 each one who opens a table.
    pub(crate) fn admit(&mut self, guests: &mut [u8]) {
        for batch in guests.chunks_mut(128) {
            let sharing = u64::from(batch.iter().sum::<u8>());
            if self.spares + sharing <= spares_before(self.diagonal) {
                self.spares += sharing;
                self.open_tables(batch.len() as u64 - sharing);
                continue;
            }
            for guest in batch {
                *guest &= u8::from(self.spares < spares_before(self.diagonal));
                self.spares += u64::from(*guest);
                self.open_tables(u64::from(1 - *guest));
            }
        }
    }

    fn open_tables(&mut self, count: u64) {
        self.tables += count;
        while self.tables >= tables_before(self.diagonal + 1) {
            self.diagonal += 1;
        }
    }

    /// No seat given out so far has a coordinate as large as this.
    pub(crate) fn extent(&self) -> usize {
        3 * self.diagonal as usize + 3
    }

    /// Lists the seats that the next guests who open a table will get.
    #[inline(always)]
    pub(crate) fn next_first_seats(&self, mut seats: &mut [[u32; 2]]) {
        let (mut diagonal, mut done) = (self.diagonal as u32, (self.tables - tables_before(self.diagonal)) as u32);
        while !seats.is_empty() {
            let (run, rest) = seats.split_at_mut(seats.len().min((diagonal + 1 - done) as usize));
            for (offset, seat) in run.iter_mut().enumerate() {
                let i = done + offset as u32;
                *seat = [3 * i + 1, 3 * (diagonal - i) + 1];
            }
            (seats, diagonal, done) = (rest, diagonal + 1, 0);
        }
    }

    /// Lists the seats that the next guests who share a table will get.
    #[inline(always)]
    pub(crate) fn next_spare_seats(&self, mut seats: &mut [[u32; 2]]) {
        let mut diagonal = (2 * self.spares / 3).isqrt();
        diagonal -= u64::from(spares_before(diagonal) > self.spares);
        let (mut done, mut diagonal) = ((self.spares - spares_before(diagonal)) as u32, diagonal as u32);
        while !seats.is_empty() {
            let length = 3 * diagonal + 2;
            let (run, rest) = seats.split_at_mut(seats.len().min((length - done) as usize));
            for (offset, seat) in run.iter_mut().enumerate() {
                // Each table brings a side seat, the far corner of the table in front, and its other side seat.
                let place = done + offset as u32;
                let phase = place % 3;
                let x = place - phase + 1 + u32::from(phase > 0);
                let far_corner = phase == 1 && place + 1 < length;
                *seat = [x, length + 1 - x - 2 * u32::from(far_corner)];
            }
            (seats, diagonal, done) = (rest, diagonal + 1, 0);
        }
    }
}

fn tables_before(diagonal: u64) -> u64 {
    diagonal * (diagonal + 1) / 2
}

fn spares_before(diagonal: u64) -> u64 {
    diagonal * (3 * diagonal + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonals_end_rightly_at_the_limit() {
        let diagonal = 1_414_213_560;
        let (tables, spares) = (tables_before(diagonal + 1) - 1, spares_before(diagonal / 2) - 1);
        let mut hall = DiningHall { tables, spares, diagonal };
        assert_eq!([hall.table(), hall.table()], [(3 * diagonal + 1, 1), (1, 3 * diagonal + 4)]);
        assert_eq!([hall.any(), hall.any()], [(3 * diagonal / 2 - 1, 1), (1, 3 * diagonal / 2 + 2)]);
    }
}
