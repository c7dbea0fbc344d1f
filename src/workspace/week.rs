//! All the sittings at a glance, and what can be done to all at once without a question.

use rayon::prelude::*;
use serde::Serialize;

use super::plan::proposal::{Search, Verdict};
use super::print::fingerprint::PackState;
use super::print::write::Printing;
use super::state::Workspace;
use super::state::schedule::{Choice, Sitting};
use crate::error::{Code, Error};
use crate::proposal::aims::unchecked_rooms;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SittingState {
    name: String,
    people: usize,
    plan: PlanState,
    exceptions: usize,
    pack: PackState,
    week_pack: PackState,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum PlanState {
    None,
    Valid,
    /// No rule is known to be broken, but one cannot be checked.
    Unchecked,
    NeedsRepair,
    Unreadable,
}

impl SittingState {
    fn of(Sitting { name, workspace, snapshot }: &Sitting) -> Self {
        let name = name.clone().unwrap_or_default();
        let Ok(snapshot) = snapshot else {
            return Self {
                name,
                people: 0,
                plan: PlanState::Unreadable,
                exceptions: 0,
                pack: PackState::None,
                week_pack: PackState::None,
            };
        };
        let plan = match snapshot.plan().and_then(|plan| Ok((plan, snapshot.breaches()?))) {
            Ok((_, breaches)) if !breaches.is_empty() => PlanState::NeedsRepair,
            Ok((plan, _)) if unchecked_rooms(snapshot.event(), &plan.seating).is_empty() => PlanState::Valid,
            Ok(_) => PlanState::Unchecked,
            Err(_) => PlanState::None,
        };
        let exceptions = snapshot.plan().map_or(0, |plan| plan.exceptions(snapshot.event()).len());
        let packs = workspace.pack_states(snapshot);
        Self { name, people: snapshot.event().people.len(), plan, exceptions, pack: packs.own, week_pack: packs.week }
    }
}

impl Workspace {
    pub fn overview(&self) -> Result<Vec<SittingState>, Error> {
        Ok(self.schedule(Choice::All, None)?.sittings.par_iter().map(SittingState::of).collect())
    }

    /// Plans the sittings that have no plan. One that cannot seat everyone is left without.
    pub fn plan_the_rest(&self, search: &Search) -> Result<(), Error> {
        let schedule = self.schedule(Choice::All, None)?;
        if let Some(unknown) = schedule.unknown_needs() {
            return Err(unknown.clone());
        }
        let lacks_plan = |sitting: &Sitting| sitting.snapshot.as_ref().is_ok_and(|snapshot| snapshot.plan().is_err());
        for (sitting, proposal) in schedule.propose_for(lacks_plan, search) {
            let proposal = proposal?;
            if proposal.summary.status == Verdict::Planned {
                sitting.workspace.commit(&proposal)?;
            }
        }
        Ok(())
    }

    /// Every sitting's pack, and then the overview and the timetables.
    pub fn print_all(&self) -> Result<(), Error> {
        let schedule = self.schedule(Choice::All, None)?;
        schedule.sittings.par_iter().try_for_each(|Sitting { name, workspace, snapshot }| {
            match workspace.print(&snapshot.clone()?, None, None)? {
                Printing::Done(_) => Ok(()),
                Printing::Refused(_) => Err(Code::BreaksRules
                    .error(format!("Repair the plan of {} first.", name.as_deref().unwrap_or("the event")))),
            }
        })?;
        if schedule.is_whole { self.sitting(None).print_schedule(&schedule, None).map(drop) } else { Ok(()) }
    }
}
