//! `hallplan shuffle`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::options::{Encoding, TimeLimit};
use super::{Outcome, Status, report};
use crate::draw::{Scene, gif, terminal};
use crate::error::Error;
use crate::message::Origin;
use crate::room::{Map, Order};
use crate::shuffle::{Cycle, MAX_ROUNDS, Rules, Shuffle};
use crate::text::{count, number};
use crate::workspace::files;

/// An animation shows no more rounds than this.
const MOST_SHOWN: u64 = 200;

/// Move teams towards outlets and away from rivals, round by round
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan shuffle teams.txt
  hallplan shuffle teams.txt --rounds 1000000000000000000
  hallplan shuffle teams.txt --rounds 30 --gif teams.gif")]
pub struct Arguments {
    /// The map, with a to z for the teams' members, or - for standard input
    #[arg(default_value = "-")]
    map: PathBuf,
    /// Rounds to play, up to 10^18 [default: until the room repeats]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_ROUNDS))]
    rounds: Option<u64>,
    /// The most steps from a chair to an outlet
    #[arg(long, value_name = "STEPS", default_value = "3")]
    reach: u64,
    /// The order in which the chairs up, left, right and down are tried
    #[arg(long, default_value = "ulrd")]
    order: Order,
    /// Rivals on a chair's corners block it too
    #[arg(long)]
    diagonal: bool,
    /// Play the first 200 rounds in the terminal
    #[arg(long)]
    watch: bool,
    /// Save the first 200 rounds as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    encoding: Encoding,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let map = files::read_map(&self.map, self.encoding.charset)?;
        let animated = self.watch || self.gif.is_some();
        if animated && map.lines.max(map.columns) > gif::MAX_SIDE {
            let message = format!("is past the limit of {} lines and columns for an animation", number(gif::MAX_SIDE));
            return Err(Origin::of(&self.map).error(message));
        }
        let rules =
            Rules { reach: self.reach.try_into().unwrap_or(u32::MAX), order: self.order, diagonal: self.diagonal };
        let mut shuffle = Shuffle::from_map(map, rules);
        let first = animated.then(|| shuffle.clone());
        let played = match self.rounds {
            Some(rounds) => shuffle.advance_while(rounds, self.limit.start()).map(|()| rounds),
            None => shuffle.find_cycle(self.limit.start()).map(report_cycle),
        };
        let rounds = match played {
            Ok(rounds) => rounds,
            Err(stopped) => return Ok(self.limit.report(stopped)),
        };
        if let Some(first) = first {
            self.animate(&first, rounds)?;
        }
        let mut output = io::BufWriter::new(io::stdout().lock());
        shuffle.into_map().pieces().try_for_each(|piece| output.write_all(piece))?;
        output.flush()?;
        Ok(Status::Done)
    }

    fn animate(&self, first: &Shuffle, rounds: u64) -> Result<(), Error> {
        let shown = rounds.min(MOST_SHOWN);
        if shown < rounds {
            report::note(format!("the animation shows the first {shown} rounds"));
        }
        let maps = || {
            let mut shuffle = first.clone();
            (0..=shown).map(move |round| {
                shuffle.advance(round.min(1));
                shuffle.map()
            })
        };
        if let Some(path) = &self.gif {
            files::save(path, &[&self.map], || report::Progress::during("Drawing", || encode(maps(), path)))?;
        }
        if self.watch {
            watch(maps(), shown)?;
        }
        Ok(())
    }
}

/// Says how the room repeats, and returns the rounds that it takes to see that.
fn report_cycle(Cycle { start, period }: Cycle) -> u64 {
    report::say(match period {
        Some(1) => format!("The room repeats from round {start} with period 1: nobody moves any more."),
        Some(period) => format!("The room repeats from round {start} with period {period}."),
        None => format!("The room repeats from round {start} with a period of more than {}.", u128::MAX),
    });
    period.and_then(|period| u64::try_from(period).ok()).map_or(u64::MAX, |period| start.saturating_add(period))
}

fn encode(maps: impl Iterator<Item = Map>, path: &Path) -> Result<Vec<u8>, Error> {
    let encode = || {
        let mut maps = maps.enumerate().peekable();
        let (lines, columns) = maps.peek().map_or((1, 1), |(_, map)| (map.lines, map.columns));
        let mut animation = gif::Animation::new(lines, columns)?;
        while let Some((round, map)) = maps.next() {
            animation.add(&Scene::of_teams(&map), if round == 0 || maps.peek().is_none() { 120 } else { 30 })?;
        }
        animation.finish()
    };
    encode().map_err(|error| Origin::of(path).error(format!("cannot be drawn: {error}")))
}

/// The animation goes to standard error, so that the result can still be sent to a file.
fn watch(maps: impl Iterator<Item = Map>, rounds: u64) -> io::Result<()> {
    let live = io::stderr().is_terminal();
    for (round, map) in maps.enumerate() {
        if live {
            io::stderr().write_all(b"\x1b[H\x1b[J")?;
        }
        let picture = terminal::draw(&Scene::of_teams(&map), report::width());
        writeln!(anstream::stderr(), "After {round} of {}\n{picture}", count(rounds as usize, "round"))?;
        if live {
            std::thread::sleep(Duration::from_millis(250));
        }
    }
    Ok(())
}
