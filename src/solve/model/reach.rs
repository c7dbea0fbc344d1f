//! How close two seats are, and how far a rule looks.
//!
//! Patterns include each other, and so do distances, but a table, a pattern and a distance do not.

use std::ops::{BitAnd, BitOr};

/// The patterns from the narrowest, and what lies beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ring {
    Beside,
    Cross,
    Around,
    Wide,
    Beyond,
}

/// In a byte: the ring that two seats are in, whether they share a table, and the shortest of the event's distances
/// that they are within, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closeness(pub(super) u8);

/// A set of rings, of distances, and perhaps the table: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach(u32);

const RING_BITS: u8 = 0b111;
const TABLE_BIT: u8 = 0b1000;
const DISTANCE_SHIFT: u32 = 4;

impl Closeness {
    /// `distance` is a place among the event's distances, from 0.
    pub fn new(ring: Ring, shares_table: bool, distance: Option<usize>) -> Self {
        let distance = distance.map_or(0, |place| place as u8 + 1);
        Self(ring as u8 | if shares_table { TABLE_BIT } else { 0 } | distance << DISTANCE_SHIFT)
    }

    #[inline]
    pub fn ring(self) -> Ring {
        [Ring::Beside, Ring::Cross, Ring::Around, Ring::Wide]
            .get(usize::from(self.0 & RING_BITS))
            .copied()
            .unwrap_or(Ring::Beyond)
    }

    /// Its bits of a [`Reach`], looked up since the innermost loops ask.
    #[inline(always)]
    fn bits(self) -> u32 {
        static BITS: [u32; 256] = {
            let (mut bits, mut byte) = ([0; 256], 0);
            while byte < bits.len() {
                let (ring, distance) = (byte as u8 & RING_BITS, byte >> DISTANCE_SHIFT);
                let table = if byte as u8 & TABLE_BIT == 0 { 0 } else { Reach::TABLE.0 };
                bits[byte] = 1 << ring & Reach::WIDE.0 | table | (1 << distance >> 1) << Reach::FIRST_DISTANCE;
                byte += 1;
            }
            bits
        };
        BITS[usize::from(self.0)]
    }
}

impl Reach {
    pub const NOWHERE: Self = Self(0);
    pub const BESIDE: Self = Self(0b1);
    pub const CROSS: Self = Self(0b11);
    pub const AROUND: Self = Self(0b111);
    pub const WIDE: Self = Self(0b1111);
    pub const TABLE: Self = Self(0b1_0000);
    const FIRST_DISTANCE: u32 = 5;
    pub const PATTERNS: [Self; 5] = [Self::NOWHERE, Self::BESIDE, Self::CROSS, Self::AROUND, Self::WIDE];
    /// Seats within this reach touch, and a team's seats must be joined by touching.
    pub const TOUCH: Self = Self::CROSS;

    /// The reach of one of the event's distances, by its place among them.
    pub fn of_distance(place: usize) -> Self {
        Self(((2 << place) - 1) << Self::FIRST_DISTANCE)
    }

    /// The place of the longest distance that it has.
    pub fn distance(self) -> Option<usize> {
        (self.0 >> Self::FIRST_DISTANCE).checked_ilog2().map(|place| place as usize)
    }

    #[inline(always)]
    pub fn covers(self, closeness: Closeness) -> bool {
        self.0 & closeness.bits() != 0
    }

    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }

    /// How many rings hold all that it reaches; with a table or a distance, all five.
    #[inline(always)]
    pub fn rings(self) -> usize {
        (u32::BITS - self.0.leading_zeros()).min(Ring::Beyond as u32 + 1) as usize
    }
}

impl BitOr for Reach {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What is within the result is within both, though a pair can be within both for different reasons.
impl BitAnd for Reach {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Self> for Reach {
    fn from_iter<I: IntoIterator<Item = Self>>(reaches: I) -> Self {
        reaches.into_iter().fold(Self::NOWHERE, BitOr::bitor)
    }
}
