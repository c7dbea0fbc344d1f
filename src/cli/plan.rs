//! `hallplan plan`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::event::{self, EventArgument, OfSitting};
use super::options::seconds;
use super::report::{self, BOLD, Progress};
use super::{Outcome, Status};
use crate::error::{Code, Error};
use crate::event::{Event, Fill};
use crate::message::{Origin, message};
use crate::proposal::summary::{Rename, Summary, WithSeats};
use crate::text::{count, list, number};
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
  hallplan plan --partial --json")]
pub struct Arguments {
    #[command(flatten)]
    event: EventArgument,
    /// The plan to write or repair [default: plan.csv beside event.toml]
    #[arg(short, long, value_name = "PLAN")]
    output: Option<PathBuf>,
    /// Start again, whatever plan exists
    #[arg(long)]
    fresh: bool,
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

#[derive(serde::Serialize)]
struct OfAll<'a> {
    status: serde_json::Value,
    sittings: Vec<OfSitting<'a, WithSeats<'a>>>,
}

/// A proposal, and the sitting as its files have it afterwards.
type Settled = (Proposal, Snapshot);

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        if self.output.as_ref().is_some_and(|path| path.as_os_str() == "-" || is_workbook(path)) {
            return Err(Error::new(
                "a plan is saved as a CSV file, such as -o plan.csv; `hallplan print` makes the workbook",
            ));
        }
        let mut workspace = Workspace::at(&self.event.path);
        if self.fresh {
            workspace = workspace.without_old_plan();
        }
        let schedule = event::open(&workspace, self.event.choice(), self.output.as_deref())?;
        match schedule.unknown_needs() {
            Some(unknown) if !self.partial => return Err(unknown.clone()),
            unknown => unknown.into_iter().for_each(report::warning),
        }
        let proposals = Progress::during("Planning", || schedule.propose(&self.search()));
        let settled: Vec<_> = schedule
            .sittings
            .par_iter()
            .zip(proposals)
            .map(|(sitting, proposal)| self.settle(&sitting.workspace, proposal?))
            .collect();
        let status = event::worst(schedule.sittings.iter().zip(&settled).map(|(sitting, settled)| {
            let (proposal, saved) = settled.as_ref().map_err(Error::clone)?;
            self.report(sitting, proposal, schedule.is_whole).inspect(|_| self.event.warn_of_old_pack(sitting, saved))
        }))?;
        if schedule.is_whole {
            self.sum_up(&schedule, &settled, status)?;
        }
        Ok(status)
    }

    fn search(&self) -> Search {
        let should_stop = Arc::new(DISK.after(self.time_limit));
        Search { fresh: self.fresh, partial: self.partial, seed: self.seed, effort: self.effort, should_stop }
    }

    /// Saves a plan that is wanted. If the files or the check-ins have changed meanwhile, it plans again.
    fn settle(&self, workspace: &Workspace, mut proposal: Proposal) -> Result<Settled, Error> {
        loop {
            let is_wanted = proposal.summary.changed && (proposal.summary.status == Verdict::Planned || self.partial);
            match if is_wanted {
                workspace.commit(&proposal)
            } else {
                workspace.log_edits(&proposal.snapshot).map(|()| proposal.snapshot.clone())
            } {
                Err(error) if error.code == Code::Stale => {
                    report::note("the event changed during the search, so it starts again");
                }
                saved => return Ok((proposal, saved?)),
            }
            let snapshot = workspace.open()?;
            report::remarks(snapshot.remarks());
            proposal = workspace.propose(&snapshot, &self.search())?;
        }
    }

    fn report(&self, sitting: &Sitting, proposal: &Proposal, is_one_of_all: bool) -> Outcome {
        let (summary, plan_path) = (&proposal.summary, sitting.workspace.plan_path());
        let of = sitting.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        proposal.snapshot.warnings.iter().for_each(report::warning);
        if self.fresh && !proposal.present.is_empty() {
            report::warning(format!(
                "{of}--fresh may move those who have checked in ({})",
                count(proposal.present.len(), "person")
            ));
        }
        if summary.cut_short {
            report::warning(format!("{of}the time limit cut the search short, so another run may give another plan"));
        }
        match (self.json, is_one_of_all) {
            (false, _) => self.describe(proposal.snapshot.event(), plan_path, summary, is_one_of_all)?,
            (true, false) => report::json(&proposal.with_seats())?,
            (true, true) => {}
        }
        if summary.status != Verdict::Planned {
            self.explain(&of, plan_path, summary);
        }
        Ok(match summary.status {
            Verdict::Planned => Status::Done,
            Verdict::Impossible => Status::Impossible,
            Verdict::NotFound => Status::NoAnswer,
        })
    }

    fn sum_up(&self, schedule: &Schedule, settled: &[Result<Settled, Error>], status: Status) -> io::Result<()> {
        if self.json {
            let status = match status {
                Status::Done => serde_json::json!(Verdict::Planned),
                Status::Impossible => serde_json::json!(Verdict::Impossible),
                Status::NoAnswer => serde_json::json!(Verdict::NotFound),
                Status::BrokenRules | Status::BadInput => "error".into(),
            };
            let each = schedule.sittings.iter().zip(settled);
            let sittings = each.map(|(sitting, settled)| {
                OfSitting::new(sitting, settled.as_ref().map(|(proposal, _)| proposal.with_seats()))
            });
            return report::json(&OfAll { status, sittings: sittings.collect() });
        }
        let saved: Vec<&Snapshot> = settled.iter().flatten().map(|(_, saved)| saved).collect();
        let mut out = io::stdout().lock();
        schedule
            .same_seat_sentence(&saved)
            .iter()
            .try_for_each(|sentence| writeln!(out, "{}", report::words(sentence)))?;
        let is_planned = |settled: &Result<Settled, Error>| {
            settled.as_ref().is_ok_and(|(proposal, _)| proposal.summary.status == Verdict::Planned)
        };
        let others = schedule.sittings.iter().zip(settled).filter(|(_, settled)| !is_planned(settled));
        match list(others.filter_map(|(sitting, _)| sitting.name.as_ref()), 20) {
            others if others.is_empty() => {
                let (sittings, next) = (count(settled.len(), "sitting"), self.event.next("print", None));
                writeln!(out, "Everyone has a seat in {sittings}. Next: `{next}` makes the packs and the timetables.")
            }
            others => writeln!(out, "Not everyone has a seat in {others}."),
        }
    }

    fn describe(&self, event: &Event, plan_path: &Path, summary: &Summary, is_one_of_all: bool) -> io::Result<()> {
        if summary.status != Verdict::Planned && !self.partial {
            return Ok(());
        }
        let mut out = io::BufWriter::new(anstream::stdout().lock());
        let seated =
            if summary.seated == summary.people { "all".to_owned() } else { format!("{} of", number(summary.seated)) };
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}: {seated} {} seated, and every rule holds{}{}.\n",
            event.title,
            count(summary.people, "person"),
            report::proviso(summary.aims.unchecked.is_empty()),
            report::but_for(summary.aims.exceptions.len())
        )?;
        let width = summary.rooms.iter().map(|room| room.name.chars().count()).fold(4, usize::max);
        writeln!(out, "  {BOLD}{:width$}  People   Seats{BOLD:#}", "Room")?;
        for room in &summary.rooms {
            writeln!(out, "  {:width$} {:>7} {:>7}", room.name, number(room.people), number(room.seats))?;
        }
        for (title, changes) in [
            ("Joined", &summary.joined),
            ("Left", &summary.left),
            ("Moved", &summary.moved),
            ("Without a seat", &summary.unseated),
        ] {
            if !changes.is_empty() {
                writeln!(out, "\n{BOLD}{title} ({}){BOLD:#}", number(changes.len()))?;
                changes.iter().try_for_each(|change| writeln!(out, "  {change}"))?;
            }
        }
        writeln!(out)?;
        if summary.moved.is_empty() && summary.joined.len() + summary.left.len() > 0 {
            writeln!(out, "Nobody else moved.")?;
        }
        for Rename { from, to } in &summary.renamed {
            writeln!(
                out,
                "{from} is taken to be called {to} now. If that is another room, all who were in {from} must be told."
            )?;
        }
        if summary.status == Verdict::Planned && !self.fresh && !summary.moved.is_empty() && summary.renamed.is_empty()
        {
            writeln!(out, "{}", moves(summary))?;
        }
        report::aims(&mut out, &summary.aims)?;
        if summary.status == Verdict::Planned {
            writeln!(out, "{}", walk(event, summary))?;
        }
        let file = Origin::of(plan_path);
        let next = self.event.next("print", self.output.as_deref());
        match (summary.changed, is_one_of_all) {
            (true, false) => writeln!(out, "Wrote {file}. Next: `{next}` makes the door lists, cards and maps."),
            (false, false) => writeln!(out, "Nothing to repair, so {file} is unchanged. To start again, add --fresh."),
            (true, true) => writeln!(out, "Wrote {file}.\n"),
            (false, true) => writeln!(out, "Nothing to repair, so {file} is unchanged.\n"),
        }?;
        out.flush()
    }

    fn explain(&self, of: &str, plan_path: &Path, summary: &Summary) {
        report::error(if summary.status == Verdict::Impossible {
            format!("{of}no plan can seat everyone")
        } else {
            format!("{of}no plan was found that seats everyone")
        });
        summary.reasons.iter().for_each(|reason| report::say(message!("  {}", reason)));
        if !summary.cures.is_empty() {
            report::say("Each of these was tried, and gives a plan:");
            summary.cures.iter().for_each(|cure| report::say(message!("  {}", &cure.says)));
        }
        if summary.status == Verdict::NotFound {
            report::say(format!(
                "A longer search may find a plan as things are: try at least --effort {}.",
                u64::from(self.effort) * 10
            ));
        }
        if !self.partial {
            let kept = if plan_path.exists() { "The old plan is unchanged" } else { "No plan was written" };
            report::say(format!(
                "{kept}. With --partial, {} of {} get a seat.",
                number(summary.seated),
                count(summary.people, "person")
            ));
        }
    }
}

fn moves(summary: &Summary) -> String {
    if summary.moved.len() <= summary.moves_at_least {
        return "No repair can move fewer people.".to_owned();
    }
    format!(
        "This may not be the smallest repair: any must move at least {}. If fewer than {} will do, more --effort may find it.",
        count(summary.moves_at_least, "person"),
        number(summary.moved.len())
    )
}

fn walk(event: &Event, summary: &Summary) -> String {
    /// A wider gap says more of the bound, or of what else the plan was made for, than of the plan.
    const WIDEST_PERCENT: f64 = 5.0;
    let (walk, least) = (summary.walk, summary.lower_bound);
    let percent = ((walk - least) as f64 / least.max(1) as f64 * 1e3).ceil() / 10.0;
    let how_near = match event.fill {
        _ if walk == least => ": the least possible".to_owned(),
        Fill::Near if percent <= WIDEST_PERCENT => format!(": within {percent}% of the least possible"),
        _ => String::new(),
    };
    format!("The walk from the doors is {} in all{how_near}.", count(walk as usize, "step"))
}
