//! The command line: one file for each command.

mod around;
mod arrive;
mod check;
mod event;
mod export;
mod file_manager;
mod init;
mod judge;
mod manual;
mod number;
mod open;
mod options;
mod plan;
mod print;
mod report;
mod room;
mod rota;
mod serve;
mod shuffle;

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Code, Error};

const STATUSES: &str = "Exit status:
  0  done
  1  a plan breaks rules
  2  bad input or usage
  3  proved impossible
  4  no answer within the search's limit";

/// Who sits where: seating plans for exams, olympiads and hackathons
#[derive(Parser)]
#[command(version, after_help = STATUSES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use, which never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroU16>,
}

#[derive(Subcommand)]
enum Command {
    Open(open::Arguments),
    Init(init::Arguments),
    Plan(plan::Arguments),
    Check(check::Arguments),
    Print(print::Arguments),
    Serve(serve::Arguments),
    Around(around::Arguments),
    Export(export::Arguments),
    Room(room::Arguments),
    Arrive(arrive::Arguments),
    Number(number::Arguments),
    Shuffle(shuffle::Arguments),
    Judge(judge::Arguments),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    BrokenRules = 1,
    BadInput = 2,
    Impossible = 3,
    NoAnswer = 4,
}

type Outcome = Result<Status, Error>;

/// Runs the `hallplan` program with the process's arguments and streams.
#[must_use]
pub fn run() -> ExitCode {
    ExitCode::from(run_with(&std::env::args_os().collect::<Vec<_>>()))
}

/// `arguments` begin with the program. It returns the exit status.
pub fn run_with(arguments: &[OsString]) -> u8 {
    crate::workspace::files::silence_caught_panics();
    let outcome = match file_manager::launch(arguments) {
        Some(launch) => open::from_file_manager(launch.event),
        None => Cli::parse_from(arguments).run(),
    };
    let status = match outcome {
        Ok(status) => status,
        Err(error) if error.code == Code::ClosedPipe => Status::Done,
        Err(error) => {
            report::refusal(&error);
            Status::BadInput
        }
    };
    status as u8
}

impl Cli {
    fn run(self) -> Outcome {
        /// More threads than this never help, and may be more than the system will start.
        const MOST_THREADS: usize = 256;
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(MOST_THREADS.min(threads.get().into()));
            pool.build_global().map_err(|error| Error::new(format!("cannot start {threads} threads: {error}")))?;
        }
        match self.command {
            Command::Open(arguments) => arguments.run(),
            Command::Init(arguments) => arguments.run(),
            Command::Plan(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Print(arguments) => arguments.run(),
            Command::Serve(arguments) => arguments.run(),
            Command::Around(arguments) => arguments.run(),
            Command::Export(arguments) => arguments.run(),
            Command::Room(arguments) => arguments.run(),
            Command::Arrive(arguments) => arguments.run(),
            Command::Number(arguments) => arguments.run(),
            Command::Shuffle(arguments) => arguments.run(),
            Command::Judge(arguments) => arguments.run(),
            Command::Completions(arguments) => arguments.run(),
            Command::Man(arguments) => arguments.run(),
        }
    }
}
