//! A hallplan that this user has started already, whose window may be out of sight or not exist.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::text::digest;
use crate::workspace::setup::Catalogue;

pub struct Running(SocketAddr);

/// By this a start page is known as that of this version and this user.
pub(super) fn signature(catalogue: &Catalogue) -> String {
    format!("{:016x}", digest(format!("{} {}", env!("CARGO_PKG_VERSION"), catalogue.folder().display()).as_bytes()))
}

impl Running {
    pub fn find() -> Option<Self> {
        Self::of(&Catalogue::of_user().ok()?)
    }

    pub(super) fn of(catalogue: &Catalogue) -> Option<Self> {
        let running = Self(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), catalogue.noted_port()?));
        (running.ask("GET /api/start", "", Duration::from_secs(3))?["signature"] == signature(catalogue))
            .then_some(running)
    }

    /// Of its start page, or of an event once it has opened that.
    pub fn address(&self, event: Option<&Path>) -> Option<String> {
        let Some(event) = event else { return Some(format!("http://{}/#start", self.0)) };
        let answer =
            self.ask("POST /api/start/open", &json!({"path": event.to_str()?}).to_string(), Duration::from_mins(1))?;
        answer["address"].as_str().map(str::to_owned)
    }

    fn ask(&self, route: &str, body: &str, patience: Duration) -> Option<Value> {
        // Windows takes seconds to report a port that nobody listens on.
        let mut stream = TcpStream::connect_timeout(&self.0, Duration::from_millis(300)).ok()?;
        let (host, length, mut answer) = (self.0, body.len(), String::new());
        stream.set_read_timeout(Some(patience)).ok()?;
        let request = format!("{route} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).ok()?;
        stream.take(1 << 24).read_to_string(&mut answer).ok()?;
        serde_json::from_str(answer.split_once("\r\n\r\n")?.1).ok()
    }
}
