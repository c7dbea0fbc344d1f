//! `hallplan check`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::EventArgument;
use super::{Outcome, Status, report};
use crate::error::Origin;
use crate::text::count;
use crate::workspace::Workspace;
use crate::workspace::audit::Audit;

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

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let workspace = Workspace::at(&self.event.path).with_plan(self.plan.as_deref());
        let (audit, file) = (self.event.open_planned(&workspace)?.audit()?, Origin::of(workspace.plan_path()));
        let Audit { broken, aims, seated, .. } = &audit;
        if self.json {
            report::json(&audit)?;
        } else if audit.valid {
            writeln!(io::stdout(), "{file} seats {} and keeps every rule.", count(*seated, "person"))?;
            report::aims(&mut io::stdout().lock(), aims)?;
        } else {
            let mut out = io::BufWriter::new(io::stdout().lock());
            broken.iter().try_for_each(|breach| writeln!(out, "{}", breach.message))?;
            writeln!(
                out,
                "\n{file} has {}. `{}` repairs a plan with few moves.",
                count(broken.len(), "problem"),
                self.event.next("plan")
            )?;
            out.flush()?;
        }
        Ok(if audit.valid { Status::Done } else { Status::BrokenRules })
    }
}
