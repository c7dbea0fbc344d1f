//! `hallplan print`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::EventArgument;
use super::report::{self, Progress};
use super::{Outcome, Status};
use crate::formats::plan;
use crate::text::count;
use crate::workspace::print::{Printed, print};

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
        let mut opened = self.event.open(None)?;
        let (plan, event) = (opened.plan.take().unwrap_or_default(), opened.event());
        let since = self
            .since
            .as_ref()
            .map(|path| plan::read(path, opened.loaded.charset, event, &mut Vec::new()))
            .transpose()?;
        let folder = self.output.unwrap_or_else(|| opened.folder.path("print"));
        match Progress::during("Printing", || print(event, &plan, since.as_ref(), &folder))? {
            Printed::Refused(breaches) => {
                report::error(format!("the plan has {}, so nothing was printed", count(breaches.len(), "problem")));
                breaches.iter().take(20).for_each(|breach| report::say(format!("  {}", breach.message)));
                report::say(format!("`{}` repairs it with few moves.", self.event.next("plan")));
                Ok(Status::BrokenRules)
            }
            Printed::Done(fingerprint) => {
                if let Some(old) = &since {
                    let cards =
                        plan.seating.iter().zip(&old.seating).filter(|(new, old)| new.is_some() && new != old).count();
                    report::note(format!("cards.html has only the {} that changed", count(cards, "card")));
                }
                let unseated = plan.seating.iter().filter(|place| place.is_none()).count();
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
