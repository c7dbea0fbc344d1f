//! `hallplan print`

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;

use super::event::{self, EventArgument};
use super::report::{self, Progress};
use super::{Outcome, Status, rota};
use crate::text::count;
use crate::workspace::Workspace;
use crate::workspace::print::{CardChanges, Printed, Printing};
use crate::workspace::state::Sitting;

/// Write door lists, desk cards, maps, sign-in sheets, a find-my-seat page and a workbook
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan print
  hallplan print finals/ -o reprint --since monday.csv")]
pub struct Arguments {
    #[command(flatten)]
    event: EventArgument,
    /// The folder for the pack [default: print beside event.toml]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The plan to print [default: plan.csv beside event.toml]
    #[arg(long, value_name = "PLAN")]
    plan: Option<PathBuf>,
    /// Print only the cards that differ from this plan's, such as the last pack's mail-merge.csv
    #[arg(long, value_name = "OLD_PLAN")]
    since: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let (workspace, plan) = (Workspace::at(&self.event.path), self.plan.as_deref());
        let schedule = event::open_settled(&workspace, self.event.choice(), plan)?;
        if self.since.is_some() {
            schedule.single("--since is for one sitting")?;
        }
        let print = |sitting: &Sitting| {
            let below = |folder| sitting.workspace.folder_below(folder).filter(|own| schedule.is_whole || own.is_dir());
            let folder = self.output.as_deref().map(|folder| below(folder).unwrap_or(folder.into()));
            sitting.workspace.print(&sitting.snapshot.clone()?, folder.as_deref(), self.since.as_deref())
        };
        let printings: Vec<_> = Progress::during("Printing", || schedule.sittings.par_iter().map(print).collect());
        let status = event::worst(schedule.sittings.iter().zip(printings).map(|(sitting, printing)| {
            let snapshot = self.event.planned(sitting, plan)?;
            match printing? {
                Printing::Refused(breaches) => self.event.refuse(snapshot, &breaches, plan, "printed"),
                Printing::Done(printed) => return self.describe(sitting, &printed, schedule.is_whole),
            }
            Ok(Status::BrokenRules)
        }))?;
        if schedule.is_whole && status == Status::Done {
            let index = workspace.print_schedule(&schedule, self.output.as_deref())?.join("index.html");
            let whole = if schedule.reading.period.week.is_rounds { "guests' cards" } else { "timetables" };
            writeln!(
                io::stdout(),
                "Wrote the overview and the {whole}. Open {} in a browser: it leads to each sitting's pack.",
                index.display()
            )?;
        } else if schedule.is_whole {
            report::warning(
                "the overview and the timetables were not written, since they need every sitting's plan; any older ones may be wrong",
            );
        } else if self.event.sitting.is_some() && workspace.has_schedule_pack() {
            report::note(
                "the overview, the timetables and any rota of all sittings are as they were; print without --sitting to renew them",
            );
        }
        if status != Status::Done || self.event.sitting.is_some() {
            return Ok(status);
        }
        let duties = (schedule.has_staff_list() && plan.is_none()).then(|| schedule.duties()).transpose()?;
        rota::print(&workspace, duties, &self.event, self.output.as_deref())
    }

    fn describe(&self, sitting: &Sitting, printed: &Printed, is_one_of_all: bool) -> Outcome {
        let Printed { folder, fingerprint, cards, unseated } = printed;
        let of = sitting.name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        if let Some(CardChanges { new, withdrawn }) = cards {
            let (new, old) = (count(new.len(), "card"), count(withdrawn.len(), "old card"));
            report::note(format!("cards.html has only the {new} that changed, and lists {old} to take away"));
        }
        if *unseated > 0 {
            report::warning(format!("the pack{of} shows {} as unseated", count(*unseated, "person")));
        }
        if let Some(plan) = &self.plan {
            report::note(format!("this pack is of {}, but the door desk goes by plan.csv", plan.display()));
        }
        let open = format!(" Open {} in a browser, and print from there.", folder.join("index.html").display());
        writeln!(io::stdout(), "Wrote the pack for plan {fingerprint}{of}.{}", if is_one_of_all { "" } else { &open })?;
        Ok(Status::Done)
    }
}
