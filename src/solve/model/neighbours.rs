//! The seats as a graph, in adjacency arrays with each seat's closest neighbours first.

use super::ids::{Id, IdVec, SeatId};
use super::reach::{Closeness, Reach, Ring};

const RINGS: usize = Ring::Beyond as usize + 1;

/// In four bytes: how many seats further on a neighbour is, which the size of a room bounds, and its closeness.
#[derive(Clone, Copy)]
struct Link(i32);

impl Link {
    fn new(from: SeatId, to: SeatId, closeness: Closeness) -> Self {
        Self((to.index() as i32 - from.index() as i32) << u8::BITS | i32::from(closeness.0))
    }

    #[inline(always)]
    fn unpack(self, from: SeatId) -> (SeatId, Closeness) {
        (SeatId::new(from.index().wrapping_add_signed((self.0 >> u8::BITS) as isize)), Closeness(self.0 as u8))
    }
}

pub struct Neighbours {
    links: Vec<Link>,
    /// For each seat and number of rings, where its links within those end. The first is thus where they start.
    ends: IdVec<SeatId, [u32; RINGS + 1]>,
}

impl Neighbours {
    pub fn with_capacity(seats: usize) -> Self {
        Self { links: Vec::new(), ends: IdVec::with_capacity(seats) }
    }

    /// Adds the next seat.
    pub fn push(&mut self, seat: SeatId, neighbours: impl Iterator<Item = (SeatId, Closeness)>) {
        let start = self.links.len();
        // Unlike `extend`, this runs nested iterators as nested loops.
        neighbours.for_each(|(other, closeness)| self.links.push(Link::new(seat, other, closeness)));
        let (links, ring) = (&mut self.links[start..], |link: &Link| link.unpack(seat).1.ring() as usize);
        links.sort_by_key(ring);
        self.ends.push(std::array::from_fn(|rings| (start + links.partition_point(|link| ring(link) < rings)) as u32));
    }

    /// The seats of each part in turn.
    pub fn concat(parts: Vec<Self>) -> Self {
        let mut all = Self {
            links: Vec::with_capacity(parts.iter().map(|part| part.links.len()).sum()),
            ends: IdVec::with_capacity(parts.iter().map(|part| part.ends.len()).sum()),
        };
        for part in parts {
            for ends in part.ends.iter() {
                all.ends.push(ends.map(|end| end + all.links.len() as u32));
            }
            all.links.extend(part.links);
        }
        all
    }

    /// The seats within a reach, and unless that is a pattern perhaps others.
    #[inline(always)]
    pub fn candidates(
        &self,
        seat: SeatId,
        reach: Reach,
    ) -> impl ExactSizeIterator<Item = (SeatId, Closeness)> + Clone + use<'_> {
        let ends = &self.ends[seat];
        self.links[ends[0] as usize..ends[reach.rings()] as usize].iter().map(move |link| link.unpack(seat))
    }

    /// Every seat at which some rule or aim looks from this one.
    #[inline]
    pub fn all(&self, seat: SeatId) -> impl ExactSizeIterator<Item = (SeatId, Closeness)> + Clone + use<'_> {
        self.candidates(seat, Reach::TABLE)
    }
}
