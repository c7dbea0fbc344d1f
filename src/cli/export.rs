//! `hallplan export`

use std::io::{self, Write};
use std::path::PathBuf;

use super::event::{self, EventArgument};
use super::{Outcome, Status, report};
use crate::workspace::Workspace;
use crate::workspace::state::{Choice, Schedule};

/// Write the plan for another system, or list a week's conflicts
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
    /// Everyone who has two exams at once, as CSV
    #[command(after_help = "Example:\n  hallplan export conflicts finals/ -o conflicts.csv")]
    Conflicts {
        /// The event's folder, or its event.toml
        #[arg(default_value = ".")]
        event: PathBuf,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        match self.form {
            Form::Teams { event, output } => teams(&event, output),
            Form::Conflicts { event, output } => {
                let schedule = event::open_settled(&Workspace::at(&event), Choice::All, None)?;
                deliver(&schedule, output, &schedule.reading.conflicts_csv()?)
            }
        }
    }
}

fn teams(event: &EventArgument, output: Option<PathBuf>) -> Outcome {
    let schedule = event::open_settled(&Workspace::at(&event.path), event.choice(), None)?;
    let sitting = schedule.single("a team has a seat in each sitting")?;
    let snapshot = event.planned(sitting, None)?;
    if let breaches @ [_, ..] = &snapshot.faults()?[..] {
        event.refuse(snapshot, breaches, None, "exported");
        return Ok(Status::BrokenRules);
    }
    let teams = sitting.workspace.teams(snapshot)?;
    teams.warnings.iter().for_each(report::warning);
    deliver(&schedule, output, &teams.json)
}

fn deliver(schedule: &Schedule, output: Option<PathBuf>, bytes: &[u8]) -> Outcome {
    match output.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            schedule.sittings[0].workspace.save_as(&schedule.reading, &path, bytes)?;
            writeln!(io::stdout(), "Wrote {}.", path.display())?;
        }
        None => io::stdout().write_all(bytes)?,
    }
    Ok(Status::Done)
}
