//! `hallplan room`

use std::io::Write;
use std::path::PathBuf;

use super::options::RoomArguments;
use super::report::{self, BOLD, Progress};
use super::{Outcome, Status};
use crate::draw::{Scene, svg, terminal};
use crate::message::{Owner, message};
use crate::room::{Geometry, Near, Pattern, Room};
use crate::text::{count, list, number};
use crate::workspace::files;
use crate::workspace::survey::{Fit, Survey};

/// Draw a room, and count its seats and how many people fit at each spacing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan room hall.txt
  hallplan room rooms.xlsx --sheet 'Main hall' --svg main.svg
  hallplan room theatre.csv --layout rows --scale '30 cm' --near '1.5 m'
  hallplan room marked.csv --seat-mark V --front bottom --json")]
pub struct Arguments {
    /// The room: a map (.txt), a sheet or seat list (.csv, .tsv, .xlsx, .xls, .ods), JSON of Artemis or pretix, or - for standard input
    #[arg(default_value = "-")]
    room: PathBuf,
    /// Print the counts and every seat as JSON
    #[arg(long)]
    json: bool,
    /// Count who fits at this pattern or distance, such as table or "1.5 m", and list each seat's neighbours in JSON
    #[arg(long, value_name = "WITHIN")]
    near: Option<Near>,
    /// Draw the room to a file as well
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    options: RoomArguments,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let read = self.options.read(&self.room)?;
        if let Some(cause) = self.near.and_then(|near| files::cannot_tell(&read.room, near)) {
            return Err(read.origin.error(message!("the room {}", cause)).of(&Owner::Argument(None)));
        }
        let survey = Progress::during("Counting", || Survey::of(&read.room, self.near));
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
        writeln!(output, "{}", measures(&read.room))?;
        writeln!(output, "\n{BOLD}People who fit at each spacing{BOLD:#}")?;
        let meanings =
            ["nobody left or right", "nor in front or behind", "nor on the diagonals", "nobody within two seats"];
        for (name, meaning) in Pattern::ALL.map(Pattern::name).into_iter().zip(meanings) {
            let found = Fit { fit: survey.capacity[name], at_most: survey.capacity_at_most[name] };
            writeln!(output, "{}", capacity(name, found, meaning))?;
        }
        if let Some((near, found)) = self.near.zip(survey.near) {
            writeln!(output, "{}", capacity(&near.to_string(), found, "as asked for with --near"))?;
        }
        Ok(Status::Done)
    }
}

fn capacity(name: &str, Fit { fit, at_most }: Fit, meaning: &str) -> String {
    let doubt = (fit < at_most).then(|| format!(" (not proved the largest; at most {})", number(at_most)));
    format!("  {name:7}{:>7}  {meaning}{}", number(fit), doubt.unwrap_or_default())
}

fn measures(room: &Room) -> String {
    let placed = match &room.geometry {
        Geometry::Grid(grid) => {
            return format!(
                "Pitch {},{}: the lines and columns between neighbours",
                grid.pitch.lines, grid.pitch.columns
            );
        }
        Geometry::Placed(placed) => placed,
    };
    let tables = placed.rows.iter().filter(|row| row.is_table()).count();
    let rows = placed.rows.len() - tables;
    let parts = [(rows, "row"), (tables, "table")].into_iter().filter(|&(many, _)| many > 0);
    let length = |units: f64| match room.scale.filter(|scale| scale.across == scale.down) {
        Some(scale) => format!("{:.2} m", units * scale.across.metres()),
        None => format!("{units:.2}"),
    };
    let between_rows = if rows > 1 { format!(", and rows {}", length(placed.row_distance)) } else { String::new() };
    format!(
        "{}; seats are usually {} apart{between_rows}",
        list(parts.map(|(many, what)| count(many, what)), 2),
        length(placed.gap)
    )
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
