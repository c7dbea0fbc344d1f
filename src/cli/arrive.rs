//! `hallplan arrive`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::options::RoomArguments;
use super::{Outcome, Status};
use crate::arrive::Arrivals;
use crate::draw::{Scene, svg};
use crate::error::Error;
use crate::judge::arrivals::{Arrival, Lines};
use crate::message::{Message, Origin};
use crate::room::Seat;
use crate::text::count;
use crate::workspace::files;

/// Seat people as they come, each nearest the door
#[derive(clap::Args)]
#[command(after_help = "Events, one to a line; each gets a line with its seats, or `full`:
  any (or 1)     the nearest free seat
  table (or 0)   the nearest seat at a table where nobody sits
  party N        N seats together
  leave LABEL    frees the seat

Examples:
  hallplan arrive hall.txt arrivals.txt --svg seated.svg
  echo 'party 3' | hallplan arrive hall.txt")]
pub struct Arguments {
    /// The room: a map (.txt) or a sheet (.csv, .tsv, .xlsx, .xls, .ods)
    room: PathBuf,
    /// The events, or - for standard input
    #[arg(default_value = "-")]
    events: PathBuf,
    /// At the end, draw who sat where in what order
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    options: RoomArguments,
}

struct Kiosk<'a> {
    arrivals: Arrivals<'a>,
    /// The seats that arrivals hold, each with its place in their order.
    seated: BTreeMap<&'a str, (&'a Seat, usize)>,
    arrived: usize,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        if self.room == self.events && self.room.as_os_str() == "-" {
            return Err(Error::new("the room and the events cannot both come from standard input"));
        }
        let read = self.options.read(&self.room)?;
        let origin = Origin::of(&self.events);
        let mut lines = Lines::new(files::open(&self.events)?.0, self.options.encoding.charset, origin.clone());
        let mut kiosk = Kiosk { arrivals: Arrivals::new(&read.room), seated: BTreeMap::new(), arrived: 0 };
        let (mut output, mut status) = (io::BufWriter::new(io::stdout().lock()), Status::Done);
        while let Some(batch) = lines.next_batch()? {
            for (number, line) in batch {
                match kiosk.answer(&line) {
                    Ok(answer) => writeln!(output, "{answer}")?,
                    Err(cause) => {
                        status = Status::BadInput;
                        writeln!(output, "error: {}", super::report::words(origin.error_on(number, cause)))?;
                    }
                }
            }
            output.flush()?;
        }
        if let Some(path) = &self.svg {
            let seated: Vec<_> = kiosk.seated.into_values().collect();
            let mut scene = Scene::of_numbers(&read.name, &read.room, &seated, "arrival");
            scene.subtitle = format!("{}, numbered in the order in which they came", count(seated.len(), "person"));
            files::save(path, &[&self.room, &self.events], || Ok(svg::document(&scene).into()))?;
        }
        Ok(status)
    }
}

impl Kiosk<'_> {
    fn answer(&mut self, line: &str) -> Result<String, Message> {
        let arrival = Arrival::parse(line)?;
        let seats = arrival.apply(&mut self.arrivals)?;
        if let Arrival::Leave(label) = arrival {
            self.seated.remove(label);
            return Ok("ok".to_owned());
        }
        if seats.is_empty() {
            return Ok("full".to_owned());
        }
        for &seat in &seats {
            self.arrived += 1;
            self.seated.insert(seat.label(), (seat, self.arrived));
        }
        Ok(seats.iter().map(|seat| seat.label()).collect::<Vec<_>>().join("\t"))
    }
}
