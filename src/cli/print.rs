//! `hallplan print`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::EventArgument;
use super::report::{self, Progress};
use super::{Outcome, Status};
use crate::text::count;
use crate::workspace::Workspace;
use crate::workspace::print::{Printed, Printing};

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
    /// Print cards only for people whose seat differs from this plan's, such as the last pack's mail-merge.csv
    #[arg(long, value_name = "OLD_PLAN")]
    since: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let workspace = Workspace::at(&self.event.path);
        let snapshot = self.event.open_planned(&workspace)?;
        match Progress::during("Printing", || {
            workspace.print(&snapshot, self.output.as_deref(), self.since.as_deref())
        })? {
            Printing::Refused(breaches) => {
                report::error(format!("the plan has {}, so nothing was printed", count(breaches.len(), "problem")));
                breaches.iter().take(20).for_each(|breach| report::say(format!("  {}", breach.message)));
                report::say(format!("`{}` repairs it with few moves.", self.event.next("plan")));
                Ok(Status::BrokenRules)
            }
            Printing::Done(Printed { folder, fingerprint, changed_cards, unseated }) => {
                if let Some(cards) = changed_cards {
                    report::note(format!("cards.html has only the {} that changed", count(cards, "card")));
                }
                if unseated > 0 {
                    report::warning(format!("the pack shows {} as unseated", count(unseated, "person")));
                }
                writeln!(
                    io::stdout(),
                    "Wrote the pack for plan {fingerprint}. Open {} in a browser, and print from there.",
                    folder.join("index.html").display()
                )?;
                Ok(Status::Done)
            }
        }
    }
}
