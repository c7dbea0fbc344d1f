//! Who sits or sat around somebody.

use serde::{Deserialize, Serialize};

use super::exchange::{Request, Response};
use super::state::Visit;
use crate::error::{Code, Error};
use crate::message::Message;
use crate::workspace::door::{Around, Sitter};
use crate::workspace::{Snapshot, Workspace};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Inquiry {
    id: String,
    within: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AroundView {
    person: Sitter,
    neighbours: Vec<Sitter>,
    /// The nearest on either side, past empty seats.
    beyond: Vec<Sitter>,
    /// Whether anybody has checked in.
    has_log: bool,
    warnings: Vec<Message>,
}

impl Inquiry {
    fn answer(&self, workspace: &Workspace) -> Result<(Around, Snapshot), Error> {
        let (snapshot, within) = (workspace.open()?, self.within.as_deref().unwrap_or("around"));
        Ok((workspace.around(&snapshot, &self.id, within.parse().map_err(Error::new)?)?, snapshot))
    }
}

pub fn list(on: &Visit, inquiry: &Inquiry) -> Result<AroundView, Error> {
    let Around { person, neighbours, beyond, has_log, warnings, .. } = inquiry.answer(on.workspace())?.0;
    Ok(AroundView { person, neighbours, beyond, has_log, warnings })
}

pub fn map(on: &Visit, request: &Request) -> Result<Response, Error> {
    let (around, snapshot) = request.query::<Inquiry>()?.answer(on.workspace())?;
    let map = around.map(&snapshot).ok_or_else(|| Code::NotFound.error("There is no map of these seats."))?;
    Ok(Response::standalone("around.svg", map))
}
