//! `hallplan serve`

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::event::EventArgument;
use super::{Outcome, Status, report};
use crate::message::message;
use crate::web::{Links, Server};
use crate::workspace::Workspace;

/// Set up an event, adjust its plan and run the door, in a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan serve
  hallplan serve finals/ --host 0.0.0.0    # for phones on the same network")]
pub struct Arguments {
    #[command(flatten)]
    event: EventArgument,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value = "8642")]
    port: u16,
    /// The address to listen on. On any but the default, each request needs the token of a printed link
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
}

fn address(text: &str) -> Result<IpAddr, String> {
    let address = if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() };
    address.map_err(|_| "expected an IP address of this computer, or 0.0.0.0 for all of them".to_owned())
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let workspace = Workspace::at(&self.event.path).shared()?;
        if self.event.sitting.is_some() {
            workspace.schedule(self.event.choice(), None)?;
        }
        let server = Server::bind(SocketAddr::new(self.host, self.port))
            .map_err(|error| error.code.error(message!("{}; try another --port or --host", &error)))?;
        let notices = workspace.catch_up();
        let Links { first: door, organiser, others } = server.links();
        let mut output = io::stdout().lock();
        writeln!(output, "{door}")?;
        if let Some(organiser) = organiser {
            // Whoever only wanted the first line may have stopped reading.
            let _ = writeln!(output, "Organiser: {organiser}");
            if let Some(code) = QrCode::new(&door).ok().filter(|_| io::stderr().is_terminal()) {
                let paper = anstyle::AnsiColor::Black.on(anstyle::AnsiColor::BrightWhite);
                code.render::<Dense1x2>()
                    .build()
                    .lines()
                    .for_each(|line| report::say(format!("{paper}{line}{paper:#}")));
            }
            report::say(
                "The first link and its code open the door desk only. Keep the second to yourself. Ctrl-C stops hallplan.",
            );
            for (link, adapter) in others {
                report::say(format!("If phones are on the network of {adapter}, the door desk is at {link}"));
            }
        } else {
            report::say("Open this address in a browser. Ctrl-C stops hallplan.");
        }
        drop(output);
        notices.iter().for_each(report::note);
        server.run(workspace, self.event.sitting)?;
        Ok(Status::Done)
    }
}
