//! Checks the plan that an event has, whoever made it.

use crate::error::Error;
use crate::event::{Breach, check, overlaps};
use crate::proposal::audit::Audit;
use crate::workspace::log::Present;
use crate::workspace::state::{Snapshot, Workspace};

impl Snapshot {
    /// Of the plan's file: against the rules, the other sittings and the log.
    pub fn breaches(&self) -> Result<Vec<Breach>, Error> {
        let (event, plan) = (self.event(), self.plan()?);
        Ok([check(event, plan), overlaps(event, &plan.seating, &self.others()?), self.logged.breaches.clone()].concat())
    }

    pub fn audit(&self) -> Result<Audit, Error> {
        Ok(Audit::new(self.event(), self.plan()?, &self.others()?, self.breaches()?))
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
