//! `hallplan export`

use std::io::{self, Write};
use std::path::PathBuf;

use jiff::tz::TimeZone;

use super::event::{self, EventArgument};
use super::{Outcome, Status, report};
use crate::message::Origin;
use crate::workspace::Workspace;
use crate::workspace::files::{has_ending, is_workbook};
use crate::workspace::state::{Choice, Schedule};

/// Write the plan for another system, or list who came or a week's conflicts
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
    /// Who came and who was absent, by course, for all sittings
    #[command(after_help = "Times are those of this computer's clock.

Examples:
  hallplan export attendance finals/ -o attendance.csv
  hallplan export attendance finals/ -o by-course.xlsx")]
    Attendance {
        #[command(flatten)]
        event: EventArgument,
        /// The file to write; one that ends in .xlsx has a sheet for each course [default: standard output]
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
            Form::Attendance { event, output } => attendance(&event, output),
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

fn attendance(event: &EventArgument, output: Option<PathBuf>) -> Outcome {
    let schedule = event::open_to_use(&Workspace::at(&event.path), event.choice(), None)?;
    let list = schedule.attendance(&TimeZone::system())?;
    let bytes = match output.as_deref().filter(|path| is_workbook(path)) {
        Some(path) if has_ending(path, &["xlsx"]) => list.workbook()?,
        Some(path) => return Err(Origin::of(path).error("hallplan writes workbooks only as .xlsx")),
        None => list.csv(),
    };
    deliver(&schedule, output, &bytes)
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
