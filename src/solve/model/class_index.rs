//! The classes that allow a seat, found without a look at those that are pinned to other rooms.

use rustc_hash::FxHashMap;

use super::{ClassId, Model, RoomId, SeatId};

pub struct ClassIndex<'a> {
    model: &'a Model,
    pinned_to: FxHashMap<Option<RoomId>, Vec<ClassId>>,
}

impl<'a> ClassIndex<'a> {
    pub fn new(model: &'a Model, classes: impl Iterator<Item = ClassId>) -> Self {
        let mut pinned_to: FxHashMap<_, Vec<ClassId>> = FxHashMap::default();
        classes.for_each(|class| pinned_to.entry(model.classes[class].room).or_default().push(class));
        Self { model, pinned_to }
    }

    /// Those with no room come first.
    pub fn allowing(&self, seat: SeatId) -> impl Iterator<Item = ClassId> {
        let at = &self.model.seats[seat];
        let classes = [None, Some(at.room())].into_iter().filter_map(|room| self.pinned_to.get(&room)).flatten();
        classes.copied().filter(move |&class| self.model.classes[class].allows(at))
    }
}
