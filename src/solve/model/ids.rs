//! A four-byte type for each kind of index, and containers that take only their own kind.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

pub trait Id: Copy + Ord {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// People are in the event's order.
    PersonId,
    /// Rooms are in the event's order.
    RoomId,
    /// The usable seats of all rooms, room by room in reading order.
    SeatId,
    UnitId,
    ClassId,
    /// A set of tags that some seats have, of the tags that any rule asks about.
    TagSetId,
    OutletId,
    /// The tables of all rooms.
    TableId,
    /// One guest in one round.
    VisitId,
    /// A seat's place in the order of cost.
    Rank,
    /// The parts of a [`Program`](crate::solve::program::Program).
    KindId,
    ColumnId,
    RowId,
}

impl Rank {
    pub const FIRST: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

pub fn ids<I: Id>(indexes: Range<usize>) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone {
    indexes.map(I::new)
}

/// A value for each id.
#[derive(Clone)]
pub struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    pub fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity), PhantomData)
    }

    /// The same value for each id of another vector.
    pub fn like<U>(other: &IdVec<I, U>, value: T) -> Self
    where
        T: Clone,
    {
        Self(vec![value; other.len()], PhantomData)
    }

    pub fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone + use<I, T> {
        ids(0..self.0.len())
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }
}

impl<I: Id> IdVec<I, bool> {
    /// True for just these ids of another vector.
    pub fn marking<U>(other: &IdVec<I, U>, marked: impl IntoIterator<Item = I>) -> Self {
        let mut marks = Self::like(other, false);
        marked.into_iter().for_each(|id| marks[id] = true);
        marks
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<V: IntoIterator<Item = T>>(values: V) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A set of ids that can be drawn from at random.
pub struct IdSet<I> {
    list: Vec<I>,
    has: IdVec<I, bool>,
}

impl<I: Id> IdSet<I> {
    /// Some ids of a vector.
    pub fn of<U>(all: &IdVec<I, U>, ids: impl IntoIterator<Item = I>) -> Self {
        let mut set = Self { list: Vec::new(), has: IdVec::like(all, false) };
        set.extend(ids);
        set
    }

    pub fn extend(&mut self, ids: impl IntoIterator<Item = I>) {
        self.list.extend(ids.into_iter().filter(|&id| !std::mem::replace(&mut self.has[id], true)));
    }

    pub fn swap_remove(&mut self, index: usize) {
        self.has[self.list.swap_remove(index)] = false;
    }
}

impl<I> Deref for IdSet<I> {
    type Target = [I];

    fn deref(&self) -> &[I] {
        &self.list
    }
}

/// An optional id for each id, in four bytes each.
#[derive(Clone)]
pub struct PartialMap<K, V>(IdVec<K, u32>, PhantomData<V>);

impl<K: Id, V: Id> PartialMap<K, V> {
    const ABSENT: u32 = u32::MAX;

    /// Nothing for each id of a vector.
    pub fn empty<U>(keys: &IdVec<K, U>) -> Self {
        Self(IdVec::like(keys, Self::ABSENT), PhantomData)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        let value = self.0[key];
        (value != Self::ABSENT).then(|| V::new(value as usize))
    }

    #[inline]
    pub fn set(&mut self, key: K, value: Option<V>) {
        self.0[key] = value.map_or(Self::ABSENT, |value| value.index() as u32);
    }

    #[inline]
    pub fn swap(&mut self, a: K, b: K) {
        self.0.0.swap(a.index(), b.index());
    }
}
