//! Options that several commands share.

use std::path::Path;
use std::time::{Duration, Instant};

use super::report;
use crate::error::Error;
use crate::message::{Key, Message, Owner};
use crate::room::{Front, Pitch, Scale};
use crate::workspace::files::{self, Charset, Layout, ReadRoom, RoomOptions, TableOptions};

#[derive(clap::Args)]
pub struct Encoding {
    /// The encoding of text without a byte-order mark, such as windows-1252 [default: UTF-8]
    #[arg(long = "encoding", value_name = "NAME", value_parser = files::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading rooms")]
pub struct RoomArguments {
    #[command(flatten)]
    layout: LayoutArguments,
    #[command(flatten)]
    pub encoding: Encoding,
}

#[derive(clap::Args)]
pub struct LayoutArguments {
    /// The workbook's sheet; needed where it has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The word that marks each seat, in a sheet without labels
    #[arg(long, value_name = "MARK")]
    seat_mark: Option<String>,
    /// Which line of the file is the front
    #[arg(long, value_name = "SIDE", default_value = "top", ignore_case = true)]
    front: Front,
    /// Lines and columns between neighbouring seats [default: the commonest gaps]
    #[arg(long, value_name = "LINES,COLUMNS", value_parser = files::pitch)]
    pitch: Option<Pitch>,
    /// What a sheet's cells mean [default: as the sheet looks]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// The length of one unit of the positions, such as "1 cm"; or of a grid's line and column, such as "0.9 m,0.55 m"
    #[arg(long, value_name = "LENGTH")]
    scale: Option<Scale>,
}

impl LayoutArguments {
    pub fn options(&self, charset: Charset) -> RoomOptions {
        let table = TableOptions { sheet: self.sheet.clone(), charset, ..TableOptions::default() };
        let Self { front, pitch, layout, scale, .. } = *self;
        RoomOptions { table, seat_mark: self.seat_mark.clone(), front, pitch, layout, scale }
    }
}

impl RoomArguments {
    /// Reads a room, and passes on its remarks.
    pub fn read(&self, path: &Path) -> Result<ReadRoom, Error> {
        let read = files::read_room(path, &self.layout.options(self.encoding.charset))?;
        let remarks = read.remarks.clone().of(&Owner::Argument(None));
        report::remarks(&remarks);
        // With no event, there is nowhere to keep a statement, and nobody is seated.
        for question in &remarks.questions {
            let answers = question.answers().iter().filter(|answer| answer.setting.key != Key::Answers);
            report::warning(Message::lines([question.in_brief()].into_iter().chain(answers.map(Message::from))));
        }
        Ok(read)
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| format!("found {text:?}, expected a number of seconds, such as 60 or 0.5"))
}

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Seconds after which the shuffle gives up, with exit status 4
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
}

impl TimeLimit {
    /// Starts the clock. The result says whether there is still time, and shows how much has gone.
    pub fn start(&self) -> impl FnMut(u64) -> bool + use<> {
        let (start, limit) = (Instant::now(), self.time_limit);
        let progress = report::Progress::new("Shuffling", Some(limit.as_millis() as u64));
        move |_| {
            let spent = start.elapsed();
            progress.bar.set_position(spent.as_millis() as u64);
            spent < limit
        }
    }

    pub fn report(&self, stopped: crate::shuffle::Stopped) -> super::Status {
        let (limit, rounds) = (self.time_limit.as_secs_f64(), crate::text::count(stopped.rounds as usize, "round"));
        report::error(format!(
            "no answer within the time limit of {limit} s, after {rounds}; raise it with --time-limit"
        ));
        super::Status::NoAnswer
    }
}
