//! `hallplan check`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::EventArgument;
use super::{Outcome, Status, report};
use crate::error::Origin;
use crate::event::{check, clashes};
use crate::text::count;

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
        let opened = self.event.open(self.plan.as_deref())?;
        let (event, seating) = (opened.event(), opened.seating());
        let broken: Vec<_> = opened.plan.iter().flat_map(|plan| check(event, plan)).collect();
        let (seated, clashes, file) =
            (seating.iter().flatten().count(), clashes(event, seating), Origin::of(&opened.plan_path));
        if self.json {
            let (valid, people, walk) = (broken.is_empty(), event.people.len(), event.total_walk(seating));
            report::json(
                &serde_json::json!({"valid": valid, "people": people, "seated": seated, "walk": walk, "clashes": clashes, "broken": broken}),
            )?;
        } else if broken.is_empty() {
            let clashes = if clashes == 0 {
                String::new()
            } else {
                format!(", with {} of prefer_apart", count(clashes, "clash"))
            };
            writeln!(io::stdout(), "{file} seats {} and keeps every rule{clashes}.", count(seated, "person"))?;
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
        Ok(if broken.is_empty() { Status::Done } else { Status::BrokenRules })
    }
}
