//! `hallplan judge`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::options::{Encoding, TimeLimit};
use super::report::Progress;
use super::{Outcome, Status};
use crate::judge::{self, Input};
use crate::message::Origin;
use crate::shuffle::{Rules, Shuffle};
use crate::workspace::files;

/// Solve one of the three contest problems, in its contest's format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan judge dining input.txt
  echo '2  1 8  2 3 3' | hallplan judge married")]
pub struct Arguments {
    /// The problem
    problem: Problem,
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    encoding: Encoding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// Dining Hall, Codeforces 2090C
    Dining,
    /// Let's Get Married, Codeforces Gym 102803L
    Married,
    /// The Great Shuffle, Codeforces Gym 102830F
    Shuffle,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let (source, length) = files::open(&self.file)?;
        // Somebody who types the input, or watches the answers come, needs no bar in the way.
        let watched = io::stdout().is_terminal() || (length.is_none() && io::stdin().is_terminal());
        let progress = (!watched).then(|| Progress::new("Reading", length));
        let source = match &progress {
            Some(progress) if io::stderr().is_terminal() => Box::new(progress.bar.wrap_read(source)),
            _ => source,
        };
        let (input, mut output) = (Input::new(source, self.encoding.charset, Origin::of(&self.file)), io::stdout());
        match self.problem {
            Problem::Dining => judge::dining::judge(input, &mut output, rayon::current_num_threads())?,
            Problem::Married => judge::married::judge(input, &mut output, rayon::current_num_threads())?,
            Problem::Shuffle => {
                let (map, rounds) = judge::shuffle::read(input)?;
                drop(progress);
                let mut shuffle = Shuffle::from_map(map, Rules::default());
                if let Err(stopped) = shuffle.advance_while(rounds, self.limit.start()) {
                    return Ok(self.limit.report(stopped));
                }
                output.write_all(&shuffle.into_map().text)?;
            }
        }
        output.flush()?;
        Ok(Status::Done)
    }
}
