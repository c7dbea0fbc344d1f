//! One sitting among those that are seated together.

use super::request::{Request, Seated};
use crate::event::{Event, Occupant, Seating};

/// One of an event's sittings, or an event that has none.
#[derive(Clone)]
pub struct Member<'a> {
    pub name: Option<&'a str>,
    pub event: &'a Event,
    pub request: Request<'a>,
    /// Otherwise its plan stays as it is. If it has none, room is left for one.
    pub is_wanted: bool,
}

/// For each member, unless its plan stays.
pub(super) type Outcome = Vec<Option<Seated>>;

impl Member<'_> {
    pub(super) fn is_fixed(&self) -> bool {
        !self.is_wanted && self.request.old().is_some()
    }

    pub(super) fn occupants(&self, seating: &Seating) -> Vec<Occupant> {
        self.event.occupants(seating, self.request.leavers)
    }

    /// The seats that it keeps whatever happens.
    pub(super) fn settled(&self) -> Seating {
        self.request
            .old()
            .filter(|_| self.is_fixed())
            .map_or_else(|| self.request.staying(self.event), |old| old.seating.clone())
    }
}
