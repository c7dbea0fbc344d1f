//! The door desk.

use serde::Serialize;

use super::state::Visit;
use crate::error::Error;
use crate::workspace::door::{DeskRow, News, Seen, Ticket};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sittings {
    /// In the order of time; none if the event has no sittings.
    names: Vec<String>,
    /// The one that this request is for, if the event has it.
    chosen: Option<String>,
}

pub fn sittings(on: &Visit) -> Result<Sittings, Error> {
    let (names, asked) = (on.workspace().sitting_names()?, on.workspace().sitting_name());
    let chosen =
        names.iter().find(|name| asked.is_some_and(|asked| name.is_called(asked))).map(|name| name.text.clone());
    Ok(Sittings { names: names.into_iter().map(|name| name.text).collect(), chosen })
}

pub fn plan(on: &Visit) -> Result<Vec<DeskRow>, Error> {
    let mut rows = on.workspace().desk_rows()?;
    on.role.redact(&mut rows);
    Ok(rows)
}

pub fn news(on: &Visit, seen: &Seen) -> Result<News, Error> {
    let mut news = on.workspace().news(seen)?;
    on.role.redact(news.rows());
    Ok(news)
}

impl Visit {
    pub fn ticket(&self, ticket: Result<Ticket, Error>) -> Result<Ticket, Error> {
        let mut ticket = ticket?;
        self.role.redact([&mut ticket.row]);
        Ok(ticket)
    }
}
