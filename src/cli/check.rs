//! `hallplan check`

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;

use super::event::{self, EventArgument, OfSitting};
use super::report::BOLD;
use super::rota::Staff;
use super::{Outcome, Status, report};
use crate::error::Error;
use crate::message::Origin;
use crate::proposal::audit::Audit;
use crate::text::{count, number};
use crate::workspace::plan::repeats;
use crate::workspace::state::Sitting;
use crate::workspace::{Conflict, Workspace};

/// List every rule that a plan breaks, whoever made it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan check
  hallplan check finals/ --plan from-the-office.xlsx --json")]
pub struct Arguments {
    #[command(flatten)]
    event: EventArgument,
    /// A table with the columns id, room and seat [default: plan.csv beside event.toml]
    #[arg(long, value_name = "PLAN")]
    plan: Option<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct OfAll<'a> {
    status: &'static str,
    valid: bool,
    sittings: Vec<OfSitting<'a, &'a Audit>>,
    conflicts: &'a [Conflict],
    repeats: usize,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let schedule =
            event::open_settled(&Workspace::at(&self.event.path), self.event.choice(), self.plan.as_deref())?;
        let mut audits: Vec<Result<Audit, Error>> =
            schedule.sittings.par_iter().map(|sitting| sitting.snapshot.clone()?.audit()).collect();
        let is_of_all = self.event.sitting.is_none() && self.plan.is_none() && audits.iter().all(Result::is_ok);
        let staff = if schedule.has_staff_list() && is_of_all {
            Staff::checked(schedule.duties(), &self.event)
        } else {
            Staff::unseen(schedule.has_staff_list())
        };
        // The JSON of an event with no sittings has one `valid` for the seats and the rota.
        if let Ok(audit) = &mut audits[0]
            && self.json
            && !schedule.is_whole
        {
            audit.valid &= staff.status == Status::Done;
        }
        let status = event::worst(schedule.sittings.iter().zip(&audits).map(|(sitting, audit)| {
            let snapshot = self.event.planned(sitting, self.plan.as_deref())?;
            self.event.warn_of_old_pack(sitting, snapshot);
            let audit = audit.as_ref().map_err(Error::clone)?;
            match (self.json, schedule.is_whole) {
                (false, _) => self.describe(sitting, audit)?,
                (true, false) => report::json(&staff.beside(audit))?,
                (true, true) => {}
            }
            Ok(if audit.valid { Status::Done } else { Status::BrokenRules })
        }))?
        .max(staff.status);
        let snapshots: Vec<_> = schedule.sittings.iter().flat_map(|sitting| &sitting.snapshot).collect();
        let repeats = repeats(&snapshots);
        if schedule.is_whole && self.json {
            let sittings =
                schedule.sittings.iter().zip(&audits).map(|(sitting, audit)| OfSitting::new(sitting, audit.as_ref()));
            let name = match status {
                Status::Done => "valid",
                Status::BrokenRules => "broken",
                _ => "error",
            };
            report::json(&staff.beside(OfAll {
                status: name,
                valid: status == Status::Done,
                sittings: sittings.collect(),
                conflicts: &schedule.reading.period.week.conflicts,
                repeats: repeats.map_or(0, |own| own.total()),
            }))?;
        } else if schedule.is_whole {
            schedule
                .same_seat_sentence(&snapshots)
                .into_iter()
                .chain(repeats.filter(|_| audits.iter().all(Result::is_ok)).map(|own| own.sentence()))
                .try_for_each(|sentence| writeln!(io::stdout(), "{}", report::words(sentence)))?;
            let valid = audits.iter().flatten().filter(|audit| audit.valid).count();
            let proviso = report::proviso(audits.iter().flatten().all(|audit| audit.aims.unchecked.is_empty()));
            writeln!(
                io::stdout(),
                "Every rule{proviso} holds in {} of {}{}.",
                number(valid),
                count(audits.len(), schedule.noun()),
                report::but_for(audits.iter().flatten().map(|audit| audit.aims.exceptions.len()).sum())
            )?;
        }
        staff.report(&self.event, self.json).map(|_| status)
    }

    fn describe(&self, sitting: &Sitting, audit: &Audit) -> io::Result<()> {
        let (Audit { broken, aims, seated, .. }, file) = (audit, Origin::of(sitting.workspace.plan_path()));
        let mut out = io::BufWriter::new(anstream::stdout().lock());
        sitting.name.iter().try_for_each(|name| writeln!(out, "{BOLD}{name}{BOLD:#}"))?;
        if audit.valid {
            let (proviso, but) = (report::proviso(aims.unchecked.is_empty()), report::but_for(aims.exceptions.len()));
            writeln!(out, "{file} seats {} and keeps every rule{proviso}{but}.", count(*seated, "person"))?;
            report::aims(&mut out, aims)?;
        } else {
            broken.iter().try_for_each(|breach| writeln!(out, "{}", report::words(&breach.message)))?;
            writeln!(
                out,
                "\n{file} has {}. {}",
                count(broken.len(), "problem"),
                self.event.repair_advice(self.plan.as_deref())
            )?;
        }
        sitting.name.iter().try_for_each(|_| writeln!(out))?;
        out.flush()
    }
}
