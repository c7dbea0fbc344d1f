//! `hallplan export`

use std::io::{self, Write};
use std::path::PathBuf;

use super::event::{self, EventArgument};
use super::{Outcome, Status, report};
use crate::workspace::Workspace;

/// Write the plan for another system
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    form: Form,
}

#[derive(clap::Subcommand)]
enum Form {
    /// The Contest API's teams.json, with each team's location, as DOMjudge imports it
    #[command(after_help = "Example:\n  hallplan export teams finals/ -o seated-teams.json")]
    Teams {
        #[command(flatten)]
        event: EventArgument,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let Form::Teams { event, output } = self.form;
        let schedule = event::open_to_use(&Workspace::at(&event.path), event.choice(), None)?;
        let sitting = schedule.single("a team has a seat in each sitting")?;
        let snapshot = event.planned(sitting, None)?;
        if let breaches @ [_, ..] = &snapshot.faults()?[..] {
            event.refuse(snapshot, breaches, None, "exported");
            return Ok(Status::BrokenRules);
        }
        let teams = sitting.workspace.teams(snapshot)?;
        teams.warnings.iter().for_each(report::warning);
        match output.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                sitting.workspace.save_as(snapshot, &path, &teams.json)?;
                writeln!(io::stdout(), "Wrote {}.", path.display())?;
            }
            None => io::stdout().write_all(&teams.json)?,
        }
        Ok(Status::Done)
    }
}
