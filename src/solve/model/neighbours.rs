//! The seats as a graph, in adjacency arrays with each seat's closest neighbours first.

use super::ids::{Id, IdVec, SeatId};

/// How close two neighbours are: the narrowest pattern that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Beside,
    Cross,
    Around,
    Wide,
}

/// How far a rule looks from a seat. Each reach includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    #[default]
    Nowhere,
    Beside,
    Cross,
    Around,
    Wide,
}

impl Reach {
    pub const ALL: [Self; 5] = [Self::Nowhere, Self::Beside, Self::Cross, Self::Around, Self::Wide];
    /// Seats within this reach touch, and a team's seats must be joined by touching.
    pub const TOUCH: Self = Self::Cross;

    #[inline]
    pub fn covers(self, closeness: Closeness) -> bool {
        (closeness as u8) < self as u8
    }

    /// The reaches under this one, widest first.
    pub fn narrower(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().rev().filter(move |&reach| reach < self)
    }

    /// The reaches over this one, widest first.
    pub fn wider(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().rev().filter(move |&reach| reach > self)
    }
}

/// A neighbour and its closeness, in four bytes.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(seat: SeatId, closeness: Closeness) -> Self {
        Self((seat.index() as u32) << 2 | closeness as u32)
    }

    #[inline]
    fn unpack(self) -> (SeatId, Closeness) {
        let closeness = match self.0 & 0b11 {
            0 => Closeness::Beside,
            1 => Closeness::Cross,
            2 => Closeness::Around,
            _ => Closeness::Wide,
        };
        (SeatId::new((self.0 >> 2) as usize), closeness)
    }
}

pub struct Neighbours {
    links: Vec<Link>,
    /// For each seat and reach, where its links within that reach end. The first is thus where they start.
    ends: IdVec<SeatId, [u32; Reach::ALL.len()]>,
}

impl Neighbours {
    pub fn new() -> Self {
        Self { links: Vec::new(), ends: IdVec::new() }
    }

    /// Adds the next seat.
    pub fn push(&mut self, neighbours: impl Iterator<Item = (SeatId, Closeness)>) {
        let start = self.links.len();
        self.links.extend(neighbours.map(|(seat, closeness)| Link::new(seat, closeness)));
        let links = &mut self.links[start..];
        links.sort_by_key(|link| link.unpack().1);
        let end = |reach: Reach| (start + links.partition_point(|link| reach.covers(link.unpack().1))) as u32;
        self.ends.push(Reach::ALL.map(end));
    }

    /// Adds the next seats.
    pub fn append(&mut self, other: &Self) {
        for ends in other.ends.iter() {
            self.ends.push(ends.map(|end| end + self.links.len() as u32));
        }
        self.links.extend(&other.links);
    }

    #[inline]
    pub fn within(
        &self,
        seat: SeatId,
        reach: Reach,
    ) -> impl ExactSizeIterator<Item = (SeatId, Closeness)> + Clone + use<'_> {
        let ends = &self.ends[seat];
        self.links[ends[0] as usize..ends[reach as usize] as usize].iter().map(|link| link.unpack())
    }
}
