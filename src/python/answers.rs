//! Plans and checks an event on disk or in memory, and answers in JSON.

use std::path::PathBuf;

use pyo3::FromPyObject;
use serde::Serialize;

use super::values::Values;
use crate::error::Error;
use crate::event::{Entry, Field, Place};
use crate::message::{Audience, Message, Origin};
use crate::planner::{Event, EventBuilder};
use crate::proposal::same_seat;
use crate::rota::{Line, Staffed, Summary};
use crate::solve::Enrolment;
use crate::workspace::plan::{Proposal, Search, Verdict};
use crate::workspace::state::{Choice, Schedule, Sitting};
use crate::workspace::{Conflict, Remarks, Snapshot, Workspace, files};

/// The fields of `Source` in `python/hallplan/_inputs.py`.
#[derive(FromPyObject)]
pub struct Source {
    folder: Option<PathBuf>,
    sitting: Option<String>,
    people: Vec<Vec<(String, String)>>,
    /// For each room, the text of its map if it has one.
    maps: Vec<Option<String>>,
    /// As JSON.
    settings: String,
    /// Each one's sitting, id, room, seat and paper.
    seats: Option<Vec<[String; 5]>>,
    /// Each duty's sitting, room, id and name.
    rota: Option<Vec<[String; 4]>>,
}

/// What there is to say of an event, or of one of its sittings.
#[derive(Serialize)]
struct Part<'a, T> {
    /// Only where all the sittings were asked for.
    sitting: Option<&'a str>,
    warnings: Vec<&'a Message>,
    notes: Vec<&'a Message>,
    #[serde(flatten)]
    findings: T,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    parts: Vec<Part<'a, T>>,
    /// Of all the sittings together.
    aims: Vec<Message>,
    conflicts: &'a [Conflict],
    #[serde(flatten)]
    staff: Staffed,
}

impl Source {
    pub fn audience(&self) -> Audience {
        if self.folder.is_some() { Audience::PythonFolder } else { Audience::PythonValues }
    }

    pub fn plan(self, search: &Search) -> Result<String, Error> {
        if let Some(schedule) = self.schedule(search.fresh)? {
            let proposals = schedule.propose(search).into_iter().collect::<Result<Vec<_>, _>>()?;
            let same_seat = || schedule.same_seat_with(|&(sitting, person)| proposals[sitting].plan.seating[person]);
            let is_planned = proposals.iter().all(|own| own.summary.status == Verdict::Planned);
            let with_plan = |(sitting, own): (&Sitting, &Proposal)| {
                own.snapshot.with_saved_plan(&sitting.workspace.folder, own.plan.clone())
            };
            let staff = self.staffed(&schedule, is_planned, || {
                let planned: Vec<Snapshot> = schedule.sittings.iter().zip(&proposals).map(with_plan).collect();
                Ok(schedule.duties_with(&planned.iter().collect::<Vec<_>>())?.propose(search.fresh)?.1)
            })?;
            return of_sittings(
                &schedule,
                same_seat,
                staff,
                proposals.iter().map(|proposal| (&proposal.snapshot, proposal.with_seats())),
            );
        }
        let values = self.values()?;
        let plans = values.plan(search)?;
        let findings = plans.iter().map(|(plan, summary)| summary.with_seats(plan.entries.iter().flatten()));
        let staff = values.plan_rota(&plans, search.fresh)?;
        of_values(&values, |&(sitting, person)| plans[sitting].0.seating[person], staff, findings)
    }

    pub fn check(self) -> Result<String, Error> {
        if let Some(schedule) = self.schedule(false)? {
            schedule.require_answers()?;
            let mut audits = Vec::new();
            for sitting in &schedule.sittings {
                let snapshot = sitting.snapshot.as_ref().map_err(Error::clone)?;
                snapshot
                    .plan()
                    .map_err(|_| Origin::of(sitting.workspace.plan_path()).error("there is no such plan"))?;
                audits.push((snapshot, snapshot.audit()?));
            }
            let snapshots: Vec<&Snapshot> = audits.iter().map(|&(snapshot, _)| snapshot).collect();
            let staff = self.staffed(&schedule, true, || schedule.duties()?.audit())?;
            return of_sittings(&schedule, || schedule.same_seat_sentence(&snapshots), staff, audits.into_iter());
        }
        let values = self.values()?;
        of_values(
            &values,
            |&(sitting, person)| values.sittings[sitting].2.as_ref()?.seating[person],
            values.check_rota()?,
            values.check().into_iter(),
        )
    }

    /// The rota is of all sittings together, once they are planned.
    fn staffed(
        &self,
        schedule: &Schedule,
        is_planned: bool,
        work: impl FnOnce() -> Result<Summary, Error>,
    ) -> Result<Staffed, Error> {
        let summary = (schedule.has_staff_list() && is_planned && self.sitting.is_none()).then(work).transpose()?;
        Ok(Staffed::new(schedule.has_staff_list(), summary))
    }

    fn schedule(&self, is_fresh: bool) -> Result<Option<Schedule>, Error> {
        let Some(workspace) = self.folder.as_ref().map(|folder| Workspace::at(folder)) else {
            return Ok(None);
        };
        let workspace = if is_fresh { workspace.without_old_plan() } else { workspace };
        workspace.schedule(self.sitting.as_deref().map_or(Choice::All, Choice::Named), None).map(Some)
    }

    fn values(self) -> Result<Values, Error> {
        let settings =
            serde_json::from_str(&self.settings).map_err(|cause| Error::new(format!("settings: {cause}")))?;
        let builder = self.people.into_iter().fold(Event::builder(), EventBuilder::person);
        let read = builder.build_from(settings, self.maps, |path| files::DISK.read(path))?;
        let entry = |[sitting, id, room, seat, paper]: [String; 5]| {
            let [id, room, seat, paper] = [id, room, seat, paper].map(Field::from);
            (sitting, Entry { room, seat, id, paper, ..Entry::default() })
        };
        let line = |[sitting, room, id, name]: [String; 4]| Line { sitting, room, id, name };
        let rota = self.rota.map(|rota| rota.into_iter().map(line).collect());
        Values::new(read, self.seats.map(|seats| seats.into_iter().map(entry).collect()), rota)
    }
}

fn of_values(
    values: &Values,
    place: impl Fn(&Enrolment) -> Option<Place>,
    staff: Staffed,
    each: impl Iterator<Item = impl Serialize>,
) -> Result<String, Error> {
    let (period, Remarks { warnings, notes, .. }) = (&values.period, &values.period.whole.remarks);
    let parts = values.sittings.iter().zip(each).map(|((name, ..), findings)| Part {
        sitting: name.as_deref(),
        warnings: warnings.iter().collect(),
        notes: notes.iter().collect(),
        findings,
    });
    let aims = same_seat::sentence(period, &values.settings, place).into_iter().collect();
    serde_json::to_string(&Answer { parts: parts.collect(), aims, conflicts: &period.week.conflicts, staff })
        .map_err(Error::new)
}

fn of_sittings<'a>(
    schedule: &'a Schedule,
    same_seat: impl FnOnce() -> Option<Message>,
    staff: Staffed,
    each: impl Iterator<Item = (&'a Snapshot, impl Serialize)>,
) -> Result<String, Error> {
    let parts = schedule.sittings.iter().zip(each).map(|(sitting, (snapshot, findings))| Part {
        sitting: sitting.name.as_deref().filter(|_| schedule.is_whole),
        warnings: schedule.remarks().warnings.iter().collect(),
        notes: schedule.remarks().notes.iter().chain(&snapshot.of_plan.notes).collect(),
        findings,
    });
    let aims = schedule.is_whole.then(same_seat).flatten().into_iter().collect();
    serde_json::to_string(&Answer {
        parts: parts.collect(),
        aims,
        conflicts: &schedule.reading.period.week.conflicts,
        staff,
    })
    .map_err(Error::new)
}
