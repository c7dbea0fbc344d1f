//! Deals other versions of the paper on the plans that there are.

use std::sync::Arc;

use crate::error::Error;
use crate::proposal::papers;
use crate::workspace::state::{Choice, Sitting, Workspace};

impl Workspace {
    /// Nobody moves, and whoever has checked in keeps their paper. A plan that cannot be read is left to a repair.
    pub fn deal_papers_again(&self) -> Result<(), Error> {
        let Ok(schedule) = self.schedule(Choice::All, None) else { return Ok(()) };
        for Sitting { workspace, snapshot, .. } in &schedule.sittings {
            let Ok((now, plan)) = snapshot.as_ref().map_err(Error::clone).and_then(|now| Ok((now, now.plan()?))) else {
                continue;
            };
            let (mut session, mut plan) = (workspace.session(), plan.clone());
            let present = session.present(now)?;
            papers::deal_again(now.event(), &mut plan, |id| present.contains_key(id));
            session.save_plan(now, Arc::new(plan), |since| since.keys().all(|id| present.contains_key(id)))?;
        }
        Ok(())
    }
}
