//! `hallplan init`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::RoomArguments;
use super::{Outcome, Status, report};
use crate::error::Error;
use crate::text::{count, list};
use crate::workspace::{Example, Workspace};

/// Start an event here from a roster and its rooms, by writing event.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan init canvas-export.csv rooms.xlsx
  hallplan init people.xlsx gym.csv library.csv --seat-mark V
  hallplan init --example exam")]
pub struct Arguments {
    /// The people, exactly as exported: .csv, .tsv or .xlsx
    #[arg(required_unless_present = "example")]
    roster: Option<PathBuf>,
    /// The rooms: maps (.txt) or sheets (.csv, .tsv, .xlsx). Each sheet of a workbook becomes a room
    #[arg(value_name = "ROOM", required_unless_present = "example")]
    rooms: Vec<PathBuf>,
    /// Write a small working event instead
    #[arg(long, conflicts_with = "roster")]
    example: Option<Example>,
    #[command(flatten)]
    options: RoomArguments,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let workspace = Workspace::at(Path::new("."));
        let summary = match self.example {
            Some(example) => format!("Wrote {}.", list(workspace.init_example(example)?, 10)),
            None => self.start_from_files(&workspace)?,
        };
        writeln!(std::io::stdout(), "{summary}\nNext: look over the rules in event.toml, then run `hallplan plan`.")?;
        Ok(Status::Done)
    }

    fn start_from_files(&self, workspace: &Workspace) -> Result<String, Error> {
        let roster = self.roster.as_deref().unwrap_or(Path::new("-"));
        let started = workspace.init(roster, &self.rooms, &self.options.options())?;
        started.warnings.iter().for_each(report::warning);
        let mut lines = vec!["Wrote event.toml, with these guesses about the roster:".to_owned()];
        lines.extend(started.guesses.iter().map(|guess| format!("  {guess}")));
        let (event, remarks) = started.event.inspect_err(|_| {
            report::say(format!("{}\nBefore `hallplan plan` can work, this must be put right:", lines.join("\n")));
        })?;
        report::remarks(&remarks);
        lines.push(format!(
            "That gives {} and {}:",
            count(event.people.len(), "person"),
            count(event.rooms.len(), "room")
        ));
        lines.extend(
            event.rooms.iter().map(|venue| format!("  {}: {}", venue.name, count(venue.usable().count(), "seat"))),
        );
        Ok(lines.join("\n"))
    }
}
