//! `hallplan plan`

mod single;
mod week;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::event::{self, EventArgument};
use super::options::seconds;
use super::report::{self, Progress};
use super::rota::Staff;
use super::{Outcome, Status};
use crate::error::{Code, Error};
use crate::message::{Message, message};
use crate::proposal::cures::TriedCure;
use crate::text::count;
use crate::workspace::files::{DISK, is_workbook};
use crate::workspace::plan::{Proposal, Search, Verdict};
use crate::workspace::state::{Schedule, Sitting};
use crate::workspace::{Snapshot, Workspace};

/// Seat everyone, or repair the plan with as few moves as possible
#[derive(clap::Args)]
#[command(after_help = "A plan that exists is repaired, not replaced: hand edits stay unless they break a rule.

Examples:
  hallplan plan
  hallplan plan finals/ --fresh --seed 2
  hallplan plan --next
  hallplan plan --partial --json")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Arguments {
    #[command(flatten)]
    event: EventArgument,
    /// The plan to write or repair [default: plan.csv beside event.toml]
    #[arg(short, long, value_name = "PLAN")]
    output: Option<PathBuf>,
    /// Start again, whatever plan and rota exist
    #[arg(long)]
    fresh: bool,
    /// File the plan and its check-ins under history/, and make one unlike all that are there
    #[arg(long, conflicts_with_all = ["fresh", "output"])]
    next: bool,
    /// Another seed gives another plan; the same one gives the same bytes
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Search about so many times longer; the plan is never worse for it
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    effort: u32,
    /// Cut the search short after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// If not everyone can be seated, write the best plan that breaks no rule
    #[arg(long)]
    partial: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

/// A proposal, and the sitting as its files have it afterwards.
type Settled = (Proposal, Snapshot);

fn status_of(proposal: &Proposal) -> Status {
    match proposal.summary.status {
        Verdict::Planned => Status::Done,
        Verdict::Impossible => Status::Impossible,
        Verdict::NotFound => Status::NoAnswer,
    }
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        if self.output.as_ref().is_some_and(|path| path.as_os_str() == "-" || is_workbook(path)) {
            return Err(Error::new(
                "a plan is saved as a CSV file, such as -o plan.csv; `hallplan print` makes the workbook",
            ));
        }
        let mut workspace = Workspace::at(&self.event.path);
        if self.next {
            workspace = workspace.for_next_plan(self.event.choice())?;
        } else if self.fresh {
            workspace = workspace.without_old_plan();
        }
        let schedule = event::open(&workspace, self.event.choice(), self.output.as_deref())?;
        schedule.require_answers()?;
        match schedule.unknown_needs() {
            Some(unknown) if !self.partial => return Err(unknown.clone()),
            unknown => unknown.into_iter().for_each(report::warning),
        }
        let proposals = Progress::during("Planning", || schedule.propose(&self.search()));
        let is_planned = |made: &Result<Proposal, Error>| made.as_ref().is_ok_and(|own| status_of(own) == Status::Done);
        if self.next && schedule.is_whole && !self.partial && !proposals.iter().all(is_planned) {
            return self.keep_last_plans(&schedule, proposals);
        }
        let settled = self.settle_all(&schedule, proposals)?;
        let staff = self.plan_rota(&schedule, &settled);
        let status = event::worst(schedule.sittings.iter().zip(&settled).map(|(sitting, settled)| {
            let (proposal, saved) = settled.as_ref().map_err(Error::clone)?;
            self.warn(sitting, proposal);
            if schedule.is_whole {
                self.report_briefly(sitting, proposal)
            } else {
                self.report(sitting, proposal, &staff)
            }?;
            self.event.warn_of_old_pack(sitting, saved);
            Ok(status_of(proposal))
        }))?;
        if schedule.is_whole {
            self.sum_up(&schedule, &settled, status, &staff)?;
        }
        if let Some(folder) = workspace.filing().filter(|_| settled.iter().flatten().any(|(own, _)| self.is_saved(own)))
        {
            report::note(format!("the last plan and its check-ins are now in {}", folder.display()));
        }
        Ok(status.max(staff.report(&self.event, self.json)?))
    }

    /// The rota is of the event's own plans, once all are finished.
    fn plan_rota(&self, schedule: &Schedule, settled: &[Result<Settled, Error>]) -> Staff {
        let finished = settled.iter().flatten().filter(|(own, _)| self.partial || status_of(own) == Status::Done);
        let saved: Vec<&Snapshot> = finished.map(|(_, saved)| saved).collect();
        if !schedule.has_staff_list() || !schedule.sittings[0].workspace.folder.has_own_plan() {
            Staff::unseen(schedule.has_staff_list())
        } else if saved.len() < settled.len() {
            report::note("the rota is left as it is until the seats are planned");
            Staff::unseen(true)
        } else if self.event.sitting.is_some() {
            Staff::planned(Workspace::at(&self.event.path).duties(), false)
        } else {
            Staff::planned(schedule.duties_with(&saved), self.fresh)
        }
    }

    /// The history holds whole events, so no sitting is filed unless all have a next plan.
    fn keep_last_plans(&self, schedule: &Schedule, proposals: Vec<Result<Proposal, Error>>) -> Outcome {
        let unsaved = |proposal: Proposal| {
            let snapshot = proposal.snapshot.clone();
            (proposal, snapshot)
        };
        let settled: Vec<_> = proposals.into_iter().map(|made| made.map(unsaved)).collect();
        let status = event::worst(settled.iter().map(|own| Ok(status_of(&own.as_ref().map_err(Error::clone)?.0))))?;
        self.sum_up(schedule, &settled, status, &Staff::unseen(schedule.has_staff_list()))?;
        report::note("nothing was put away, and every sitting keeps its last plan");
        Ok(status)
    }

    fn search(&self) -> Search {
        let should_stop = Arc::new(DISK.after(self.time_limit));
        Search {
            fresh: self.fresh || self.next,
            partial: self.partial,
            seed: self.seed,
            effort: self.effort,
            should_stop,
        }
    }

    fn is_saved(&self, proposal: &Proposal) -> bool {
        proposal.summary.changed && (proposal.summary.status == Verdict::Planned || self.partial)
    }

    fn settle_all(
        &self,
        schedule: &Schedule,
        proposals: Vec<Result<Proposal, Error>>,
    ) -> Result<Vec<Result<Settled, Error>>, Error> {
        let made: Vec<Option<&Proposal>> = proposals.iter().map(|proposal| proposal.as_ref().ok()).collect();
        let saved = schedule.commit(&made, |proposal| self.is_saved(proposal))?;
        let all = schedule.sittings.iter().zip(proposals).zip(saved);
        Ok(all.map(|((sitting, proposal), saved)| self.settle(&sitting.workspace, proposal?, saved)).collect())
    }

    /// `saved` is what came of saving the proposal. If the files or the check-ins had changed, it plans again.
    fn settle(
        &self,
        workspace: &Workspace,
        mut proposal: Proposal,
        mut saved: Option<Result<Snapshot, Error>>,
    ) -> Result<Settled, Error> {
        while saved.as_ref().is_some_and(|saved| saved.as_ref().is_err_and(|error| error.code == Code::Stale)) {
            report::note("the event changed during the search, so it starts again");
            let snapshot = workspace.open()?;
            report::remarks(snapshot.remarks());
            proposal = workspace.propose(&snapshot, &self.search())?;
            saved = self.is_saved(&proposal).then(|| workspace.commit(&proposal));
        }
        let saved =
            saved.unwrap_or_else(|| workspace.log_edits(&proposal.snapshot).map(|()| proposal.snapshot.clone()))?;
        Ok((proposal, saved))
    }

    fn warn(&self, sitting: &Sitting, proposal: &Proposal) {
        let of = sitting.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        report::remarks(&proposal.snapshot.of_plan);
        if self.fresh && !proposal.present.is_empty() {
            report::warning(format!(
                "{of}--fresh may move those who have checked in ({})",
                count(proposal.present.len(), "person")
            ));
        }
        if proposal.summary.cut_short {
            report::warning(format!("{of}the time limit cut the search short, so another run may give another plan"));
        }
    }

    /// Why there is no full plan. `of` names any sittings.
    fn explain(&self, of: &str, status: Verdict, reasons: &[Message], cures: &[TriedCure]) {
        report::error(if status == Verdict::Impossible {
            format!("{of}no plan can seat everyone")
        } else {
            format!("{of}no plan was found that seats everyone")
        });
        for reason in reasons {
            report::say(message!("  {}", reason));
        }
        if !cures.is_empty() {
            report::say("Each of these was tried, and gives a plan:");
            for cure in cures {
                report::say(message!("  {}", &cure.says));
            }
        }
        if status == Verdict::NotFound {
            report::say(format!(
                "A longer search may find a plan as things are: try at least --effort {}.",
                u64::from(self.effort) * 10
            ));
        }
    }
}
