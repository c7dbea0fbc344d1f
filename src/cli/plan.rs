//! `hallplan plan`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::options::{self, EventArgument, seconds};
use super::report::{self, BOLD, Progress};
use super::{Outcome, Status};
use crate::error::{Code, Error, Origin};
use crate::event::{Event, Fill};
use crate::text::{count, number};
use crate::workspace::files::is_workbook;
use crate::workspace::plan::{Assignment, Proposal, Search, Verdict};
use crate::workspace::renames::Rename;
use crate::workspace::summary::Summary;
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
struct WithSeats<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    seats: Vec<Assignment<'a>>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        if self.output.as_ref().is_some_and(|path| path.as_os_str() == "-" || is_workbook(path)) {
            return Err(Error::new(
                "a plan is saved as a CSV file, such as -o plan.csv; `hallplan print` makes the workbook",
            ));
        }
        let mut workspace = Workspace::at(&self.event.path).with_plan(self.output.as_deref());
        if self.fresh {
            workspace = workspace.without_old_plan();
        }
        let (snapshot, proposal) = loop {
            match self.attempt(&workspace) {
                Err(error) if error.code == Code::Stale => {
                    report::note("the event changed during the search, so it starts again");
                }
                done => break done?,
            }
        };
        let summary = &proposal.summary;
        if summary.cut_short {
            report::warning("the time limit cut the search short, so another run may give another plan");
        }
        if self.json {
            report::json(&WithSeats { summary, seats: proposal.seats() })?;
        } else {
            self.describe(snapshot.event(), workspace.plan_path(), summary)?;
        }
        if summary.status != Verdict::Planned {
            self.explain(workspace.plan_path(), summary);
        }
        let status = match summary.status {
            Verdict::Planned => Status::Done,
            Verdict::Impossible => Status::Impossible,
            Verdict::NotFound => Status::NoAnswer,
        };
        Ok(status)
    }

    /// Plans and saves, unless the files or the check-ins change meanwhile.
    fn attempt(&self, workspace: &Workspace) -> Result<(Snapshot, Proposal), Error> {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let search =
            Search { fresh: self.fresh, partial: self.partial, seed: self.seed, effort: self.effort, deadline };
        let snapshot = options::open(workspace)?;
        snapshot.unknown_needs().iter().filter(|_| self.partial).for_each(report::warning);
        if self.fresh
            && let present @ 1.. = workspace.present()?.len()
        {
            report::warning(format!("--fresh may move those who have checked in ({})", count(present, "person")));
        }
        let proposal = Progress::during("Planning", || workspace.propose(&snapshot, &search))?;
        if proposal.summary.changed && (proposal.summary.status == Verdict::Planned || self.partial) {
            workspace.commit(&proposal)?;
        }
        Ok((snapshot, proposal))
    }

    fn describe(&self, event: &Event, plan_path: &Path, summary: &Summary) -> io::Result<()> {
        if summary.status != Verdict::Planned && !self.partial {
            return Ok(());
        }
        let mut out = io::BufWriter::new(anstream::stdout().lock());
        let seated =
            if summary.seated == summary.people { "all".to_owned() } else { format!("{} of", number(summary.seated)) };
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}: {seated} {} seated, and every rule holds.\n",
            event.title,
            count(summary.people, "person")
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
        if summary.changed {
            writeln!(out, "Wrote {file}. Next: `{}` makes the door lists, cards and maps.", self.event.next("print"))?;
        } else {
            writeln!(out, "Nothing to repair, so {file} is unchanged. To start again, add --fresh.")?;
        }
        out.flush()
    }

    fn explain(&self, plan_path: &Path, summary: &Summary) {
        report::error(if summary.status == Verdict::Impossible {
            "no plan can seat everyone"
        } else {
            "no plan was found that seats everyone"
        });
        summary.reasons.iter().for_each(|reason| report::say(format!("  {reason}")));
        if !summary.cures.is_empty() {
            report::say("Each of these was tried, and gives a plan:");
            summary.cures.iter().for_each(|cure| report::say(format!("  {}", cure.says)));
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
