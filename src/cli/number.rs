//! `hallplan number`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::options::RoomArguments;
use super::{Outcome, Status};
use crate::draw::{Scene, svg};
use crate::error::Error;
use crate::number::{Plane, outward};
use crate::room::Order;
use crate::text::{count, number};
use crate::workspace::files::{self, Csv};

/// Number a room's seats outward from its doors, or the cells of the endless plane
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan number hall.txt --svg numbers.svg
  hallplan number --id 18
  hallplan number --at -3,4 --order ldru")]
#[command(group(clap::ArgGroup::new("question").args(["room", "id", "at", "first"])))]
pub struct Arguments {
    /// The room: a map (.txt), a sheet (.csv, .tsv, .xlsx, .xls, .ods), or - for standard input
    room: Option<PathBuf>,
    /// Print the cell of the plane with this id, as `x y`
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    id: Option<u128>,
    /// Print the id of this cell of the plane
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    at: Option<(i64, i64)>,
    /// Print the first N cells of the plane
    #[arg(long, value_name = "N")]
    first: Option<u64>,
    /// The order in which up, right, down and left are tried
    #[arg(long, default_value = "urdl")]
    order: Order,
    /// Draw the numbered room
    #[arg(long, value_name = "FILE", conflicts_with_all = ["id", "at", "first"])]
    svg: Option<PathBuf>,
    #[command(flatten)]
    options: RoomArguments,
}

fn cell(text: &str) -> Result<(i64, i64), String> {
    let cell = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    cell.ok_or_else(|| format!("expected two whole numbers such as 3,-4, with {}", distance_limit()))
}

fn distance_limit() -> String {
    format!("|x| + |y| within the limit of {}", number(Plane::MAX_DISTANCE))
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let (plane, mut output) = (Plane::new(self.order), io::BufWriter::new(io::stdout().lock()));
        let cell = |id: u128| {
            let past_limit = || Error::new(format!("the id {id} is past the limit of {}", number(Plane::MAX_ID)));
            u64::try_from(id).ok().and_then(|id| plane.cell(id)).ok_or_else(past_limit)
        };
        if let Some((x, y)) = self.at {
            let id =
                plane.id(x, y).ok_or_else(|| Error::new(format!("found {x},{y}, expected {}", distance_limit())))?;
            writeln!(output, "{id}")?;
        } else if let Some(ids) = self.id.map(|id| id..id.saturating_add(1)).or(self.first.map(|first| 0..first.into()))
        {
            cell(ids.end.saturating_sub(1))?;
            for id in ids {
                let (x, y) = cell(id)?;
                writeln!(output, "{x} {y}")?;
            }
        } else {
            output.write_all(&self.number_room(self.room.as_deref().unwrap_or(Path::new("-")))?)?;
        }
        output.flush()?;
        Ok(Status::Done)
    }

    fn number_room(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let read = self.options.read(path)?;
        let numbered: Vec<_> = outward(&read.room, self.order).into_iter().zip(1..).collect();
        if let Some(picture) = &self.svg {
            let mut scene = Scene::of_numbers(&read.name, &read.room, &numbered, "number");
            scene.subtitle = format!("{}, numbered outward from the way in", count(numbered.len(), "seat"));
            files::save(picture, &[path], || Ok(svg::document(&scene).into()))?;
        }
        let mut csv = Csv::for_output();
        csv.row(["seat", "number"]);
        for (seat, number) in numbered {
            csv.row([seat.label(), &number.to_string()]);
        }
        Ok(csv.into_bytes())
    }
}
