//! All the sittings at a glance, and what can be done to all at once.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::proposal::{Proposal, Search, Verdict};
use super::print::fingerprint::PackState;
use super::print::write::Printing;
use super::state::Workspace;
use super::state::schedule::{Choice, Sitting};
use crate::error::{Code, Error};
use crate::message::Message;
use crate::proposal::failures::Failures;
use crate::proposal::summary::Rename;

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
    /// It cannot be checked until a question is answered.
    Question,
    Unreadable,
}

#[derive(Deserialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct WeekRepair {
    /// Plans that leave people out are saved too.
    partial: Option<bool>,
    /// The moves that the organiser has agreed to, just as they were answered.
    despite: Option<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WeekOutcome {
    /// Nothing is saved until its moves have been agreed to.
    is_saved: bool,
    moves: Vec<String>,
    failures: Vec<Failures>,
    /// Of the sittings that another holds up.
    errors: Vec<Message>,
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
            Ok(_) if snapshot.require_answers().is_err() => PlanState::Question,
            Ok((_, breaches)) if !breaches.is_empty() => PlanState::NeedsRepair,
            Ok((plan, _)) if snapshot.event().unchecked_in(&plan.seating).is_empty() => PlanState::Valid,
            Ok(_) => PlanState::Unchecked,
            Err(error) if error.code == Code::NoPlan => PlanState::None,
            Err(_) => PlanState::Unreadable,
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
        let lacks_plan = |sitting: &Sitting| sitting.snapshot.as_ref().is_ok_and(|snapshot| snapshot.plan().is_err());
        self.plan_some(lacks_plan, &WeekRepair::default(), search).map(drop)
    }

    /// Makes or repairs every plan that can be read.
    pub fn repair_all(&self, request: &WeekRepair, search: &Search) -> Result<WeekOutcome, Error> {
        self.plan_some(|sitting| sitting.snapshot.is_ok(), request, search)
    }

    fn plan_some(
        &self,
        is_wanted: fn(&Sitting) -> bool,
        request: &WeekRepair,
        search: &Search,
    ) -> Result<WeekOutcome, Error> {
        let schedule = self.schedule(Choice::All, None)?;
        schedule.require_answers()?;
        schedule.unknown_needs().cloned().map_or(Ok(()), Err)?;
        let proposals = schedule.propose_for(is_wanted, search);
        let made: Vec<Option<&Proposal>> = proposals.iter().map(|own| own.as_ref()?.as_ref().ok()).collect();
        let named = || {
            schedule
                .sittings
                .iter()
                .zip(&made)
                .filter_map(|(sitting, own)| Some((sitting.name.as_deref().unwrap_or_default(), (*own)?)))
        };
        let is_saved = |own: &Proposal| own.summary.status == Verdict::Planned || request.partial == Some(true);
        let moves = named().filter(|(_, own)| is_saved(own)).flat_map(|(name, Proposal { summary, .. })| {
            let unseated = summary
                .unseated
                .iter()
                .filter(|change| change.from.is_some())
                .map(|change| format!("{change} → no seat"));
            let renamed =
                summary.renamed.iter().map(|Rename { from, to }| format!("{from} is taken to be called {to} now"));
            renamed
                .chain(summary.moved.iter().map(ToString::to_string))
                .chain(unseated)
                .map(move |line| format!("{name}: {line}"))
        });
        let moves: Vec<String> = moves.collect();
        let failures = Failures::of(named().map(|(name, own)| (name, &own.summary)));
        if !moves.is_empty() && request.despite.as_ref() != Some(&moves) {
            return Ok(WeekOutcome { is_saved: false, moves, failures, errors: Vec::new() });
        }
        let saved = schedule.commit(&made, is_saved)?;
        let unsaved = saved.iter().flatten().filter_map(|own| own.as_ref().err());
        let errors: Vec<&Error> =
            proposals.iter().flatten().filter_map(|own| own.as_ref().err()).chain(unsaved).collect();
        if let Some(&error) = errors.iter().find(|error| ![Code::BreaksRules, Code::Unreadable].contains(&error.code)) {
            return Err(error.clone());
        }
        Ok(WeekOutcome { is_saved: true, moves, failures, errors: errors.into_iter().map(Message::from).collect() })
    }

    /// Every sitting's pack, and then the overview, the timetables and the rota.
    pub fn print_all(&self) -> Result<(), Error> {
        let schedule = self.schedule(Choice::All, None)?;
        schedule.sittings.par_iter().try_for_each(|Sitting { name, workspace, snapshot }| {
            match workspace.print(&snapshot.clone()?, None, None)? {
                Printing::Done(_) => Ok(()),
                Printing::Refused(_) => Err(Code::BreaksRules
                    .error(format!("Repair the plan of {} first.", name.as_deref().unwrap_or("the event")))),
            }
        })?;
        if schedule.is_whole {
            self.sitting(None).print_schedule(&schedule, None)?;
        }
        self.print_rota_if_sound(schedule.duties_for_rota().ok().as_ref())
    }
}
