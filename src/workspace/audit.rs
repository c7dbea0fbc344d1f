//! Checks the plan that an event has, whoever made it.

use super::attendance::Present;
use super::session::Workspace;
use super::snapshot::Snapshot;
use crate::error::Error;
use crate::event::{Breach, Rule, check};
use crate::proposal::audit::Audit;

impl Snapshot {
    /// Of the plan's file: against the rules, and against the log.
    pub(super) fn breaches(&self) -> Result<Vec<Breach>, Error> {
        Ok(check(self.event(), self.plan()?).into_iter().chain(self.held.breaches.iter().cloned()).collect())
    }

    /// The rooms in use that have a rule about neighbours, and no drawing to check it by.
    pub fn unchecked_rooms(&self) -> Vec<String> {
        let (event, seating) = (self.event(), self.plan().map_or(&[][..], |plan| &plan.seating));
        let holds_in = |rule: &Rule, room: usize| match rule {
            Rule::Spacing { room: own, .. } => *own == room,
            _ => !rule.nears().is_empty(),
        };
        let is_unchecked = |&room: &usize| {
            event.rooms[room].room.is_undrawn()
                && event.rules.iter().any(|rule| holds_in(rule, room))
                && seating.iter().flatten().filter(|place| place.room == room).nth(1).is_some()
        };
        (0..event.rooms.len()).filter(is_unchecked).map(|room| event.rooms[room].name.clone()).collect()
    }

    pub fn audit(&self) -> Result<Audit, Error> {
        Ok(Audit::new(self.event(), self.plan()?, self.breaches()?))
    }
}

impl Workspace {
    /// The event as its files have it now, and who has checked in.
    pub fn open_with_present(&self) -> Result<(Snapshot, Present), Error> {
        let mut session = self.session();
        let snapshot = session.current()?;
        session.present(&snapshot).map(|present| (snapshot, present))
    }
}
