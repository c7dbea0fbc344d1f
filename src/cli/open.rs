//! `hallplan open`

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Outcome, Status, report};
use crate::web::{self, Running, START_PORT};

/// Open the browser on your events, or on one of them. A double click on the program does the same
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan open
  hallplan open finals/")]
pub struct Arguments {
    /// The event's folder, or its event.toml [default: a start page]
    #[arg(value_name = "FOLDER")]
    event: Option<PathBuf>,
    /// The port to try first; if it is busy, or 0, a free one is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// A second double click leads back to the hallplan that is running, so that one Stop stops all.
pub(super) fn from_file_manager(event: Option<PathBuf>) -> Outcome {
    let address = Running::find().and_then(|running| running.address(event.as_deref()));
    if address.is_some_and(|address| browse(&address).is_ok()) {
        return Ok(Status::Done);
    }
    Arguments { event, port: None }.run()
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let (launcher, runtime) = web::launcher()?;
        let (address, notices) = match &self.event {
            Some(event) => {
                launcher.open(event, self.port).map(|opened| (opened.address.clone(), opened.notices().to_vec()))?
            }
            None => (launcher.start(self.port.unwrap_or(START_PORT))?, Vec::new()),
        };
        // From a file manager there may be nowhere to write.
        let _ = writeln!(io::stdout(), "{address}");
        report::say("hallplan is running. If no browser opens, type the address above into one.");
        report::say(format!("New events are kept in {}", launcher.folder().display()));
        report::say("Leave this window open while you work. To stop hallplan, close it, or press Ctrl-C.");
        notices.iter().for_each(report::note);
        if let Err(cause) = browse(&address) {
            report::warning(format!("cannot open a browser: {cause}"));
        }
        launcher.wait(runtime);
        Ok(Status::Done)
    }
}

fn browse(address: &str) -> io::Result<()> {
    let chosen = std::env::var("BROWSER").ok().filter(|browser| !browser.is_empty());
    match chosen.map(|browser| open::with_detached(address, browser)) {
        Some(Ok(())) => Ok(()),
        _ => open::that_detached(address),
    }
}
