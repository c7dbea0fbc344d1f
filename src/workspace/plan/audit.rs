//! Checks the plan that an event has, whoever made it.

use crate::error::Error;
use crate::event::{Breach, Occupant, Plan, check, overlaps};
use crate::proposal::audit::Audit;
use crate::workspace::log::Present;
use crate::workspace::state::{Snapshot, Workspace};

impl Snapshot {
    /// Of the plan's file: against the rules, the other sittings and the log.
    pub fn breaches(&self) -> Result<Vec<Breach>, Error> {
        Ok(self.breaches_of(self.plan()?, &self.others()?))
    }

    pub fn audit(&self) -> Result<Audit, Error> {
        let (plan, others) = (self.plan()?, self.others()?);
        let (mut audit, earlier) =
            (Audit::new(self.event(), plan, &others, self.breaches_of(plan, &others)), self.earlier_rounds()?);
        audit
            .aims
            .add_repeats(super::repeats(&earlier.iter().chain([self]).collect::<Vec<_>>()).as_ref(), earlier.len());
        Ok(audit)
    }

    fn breaches_of(&self, plan: &Plan, others: &[Occupant]) -> Vec<Breach> {
        let event = self.event();
        [check(event, plan), overlaps(event, &plan.seating, others), self.logged.breaches.clone()].concat()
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
