//! `hallplan around`

use std::io::{self, Write};
use std::path::PathBuf;

use super::event::{self, EventArgument};
use super::report::{self, BOLD};
use super::{Outcome, Status};
use crate::room::Near;
use crate::text::called;
use crate::workspace::Workspace;
use crate::workspace::door::{Around, Sitter};
use crate::workspace::state::Choice;

/// List who sits or sat near somebody
#[derive(clap::Args)]
#[command(after_help = "For whoever has checked in, it goes by the seat that the door desk gave.

Examples:
  hallplan around 20231207
  hallplan around 20231207 finals/ --sitting 'Mon 09:00' --within wide --svg report.svg")]
pub struct Arguments {
    /// The person's id
    id: String,
    #[command(flatten)]
    event: EventArgument,
    /// beside, cross, around, wide, table, or a distance such as "2 m"
    #[arg(long, value_name = "PATTERN", default_value = "around")]
    within: Near,
    /// Also write a small map of these seats
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let choice = self.event.sitting.as_deref().map_or(Choice::OfPerson(&self.id), Choice::Named);
        let schedule = event::open_to_use(&Workspace::at(&self.event.path), choice, None)?;
        let sitting = schedule.single("people have a seat in each sitting")?;
        let snapshot = self.event.planned(sitting, None)?;
        let around = sitting.workspace.around(snapshot, &self.id, self.within)?;
        around.warnings.iter().for_each(report::warning);
        if let Some((path, map)) = self.svg.as_ref().and_then(|path| Some((path, around.map(snapshot)?))) {
            sitting.workspace.save_as(&snapshot.reading, path, map.as_bytes())?;
        }
        if self.json { report::json(&around) } else { self.describe(&snapshot.event().title, &around) }?;
        Ok(Status::Done)
    }

    fn describe(&self, title: &str, around: &Around) -> io::Result<()> {
        let Around { person, neighbours, beyond, has_log, .. } = around;
        let about = |sitter: &Sitter| {
            let came =
                sitter.checked_in_at.as_ref().map_or("not checked in".to_owned(), |at| format!("checked in at {at}"));
            let paper = sitter.paper.iter().map(|paper| format!("paper {paper}"));
            [called(&sitter.name, &sitter.id)]
                .into_iter()
                .chain(paper)
                .chain(has_log.then_some(came))
                .chain(sitter.moved_at.iter().map(|at| format!("given this seat at {at}")))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut out = anstream::stdout().lock();
        writeln!(out, "{BOLD}{title}{BOLD:#}\n{} {}: {}\n", person.room, person.seat, about(person))?;
        let width = neighbours.iter().chain(beyond).map(|other| other.seat.chars().count()).max().unwrap_or(0);
        for other in neighbours.iter().chain(beyond) {
            writeln!(out, "  {:13}  {:width$}  {}", other.direction.unwrap_or_default(), other.seat, about(other))?;
        }
        if neighbours.is_empty() && beyond.is_empty() {
            writeln!(out, "Nobody is that near ({}). --within takes another pattern, or a distance.", self.within)?;
        }
        let source = if *has_log {
            "Seats are those given at the door, or else the plan's; times are UTC."
        } else {
            "Nobody has checked in, so this is by the plan alone."
        };
        writeln!(out, "\n{source}")
    }
}
