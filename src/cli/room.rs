//! `hallplan room`

use std::io::Write;
use std::path::PathBuf;

use super::options::RoomArguments;
use super::report::{self, BOLD, Progress};
use super::{Outcome, Status};
use crate::draw::{Scene, svg, terminal};
use crate::room::Pattern;
use crate::text::{count, list, number};
use crate::workspace::files;
use crate::workspace::survey::Survey;

/// Draw a room, and count its seats and how many people fit at each spacing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan room hall.txt
  hallplan room rooms.xlsx --sheet 'Main hall' --svg main.svg
  hallplan room marked.csv --seat-mark V --front bottom --json")]
pub struct Arguments {
    /// The room: a map (.txt), a sheet (.csv, .tsv, .xlsx, .xls, .ods), or - for standard input
    #[arg(default_value = "-")]
    room: PathBuf,
    /// Print the counts and every seat as JSON
    #[arg(long)]
    json: bool,
    /// Draw the room to a file as well
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    options: RoomArguments,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let read = self.options.read(&self.room)?;
        let survey = Progress::during("Counting", || Survey::of(&read.room));
        let scene = || Scene { subtitle: seats(&survey), ..Scene::of_walks(&read.name, &read.room) };
        if let Some(path) = &self.svg {
            files::save(path, &[&self.room], || Ok(svg::document(&scene()).into()))?;
        }
        if self.json {
            report::json(&survey)?;
            return Ok(Status::Done);
        }
        let mut output = anstream::stdout().lock();
        writeln!(output, "{BOLD}{}{BOLD:#}\n\n{}", read.name, terminal::draw(&scene(), report::width()))?;
        writeln!(output, "{}", seats(&survey))?;
        writeln!(output, "Pitch {},{}: the lines and columns between neighbours", survey.pitch[0], survey.pitch[1])?;
        writeln!(output, "\n{BOLD}People who fit at each spacing{BOLD:#}")?;
        let meanings =
            ["nobody left or right", "nor in front or behind", "nor on the diagonals", "nobody within two seats"];
        for (name, meaning) in Pattern::ALL.map(Pattern::name).into_iter().zip(meanings) {
            let (fit, at_most) = (survey.capacity[name], survey.capacity_at_most[name]);
            let doubt = (fit < at_most).then(|| format!(" (not proved the largest; at most {})", number(at_most)));
            writeln!(output, "  {name:7}{:>7}  {meaning}{}", number(fit), doubt.unwrap_or_default())?;
        }
        Ok(Status::Done)
    }
}

fn seats(survey: &Survey) -> String {
    let mut text = count(survey.seats, "seat");
    if !survey.tags.is_empty() {
        text = format!(
            "{text}: {}",
            list(survey.tags.iter().map(|(tag, seats)| format!("{} tagged {tag}", number(seats))), 12)
        );
    }
    if survey.broken > 0 {
        text = format!("{text}; {} more broken", number(survey.broken));
    }
    text
}
