//! `hallplan completions` and `hallplan man`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;

use super::{Cli, Outcome, Status};
use crate::workspace::files::unwritable;

/// Print a script that completes hallplan's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan completions bash > ~/.local/share/bash-completion/completions/hallplan
  hallplan completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan man | man -l -
  hallplan man -o ~/.local/share/man/man1")]
pub struct Man {
    /// Write a page for every command into this folder instead
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Completions {
    pub(super) fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hallplan", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}

impl Man {
    pub(super) fn run(self) -> Outcome {
        match self.output {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                .map_err(|error| unwritable(&folder, &error))?,
            None => clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?,
        }
        Ok(Status::Done)
    }
}
