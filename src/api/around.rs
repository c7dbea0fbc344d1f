//! Who sits or sat around somebody.

use axum::extract::Query;
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::print::STANDALONE;
use super::transport::{Answer, Shared, answer, aside};
use crate::error::{Code, Error};
use crate::message::Message;
use crate::workspace::door::around::{Around, Sitter};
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

pub async fn around(Shared(app): Shared, Query(inquiry): Query<Inquiry>) -> Answer<AroundView> {
    answer(move || {
        let Around { person, neighbours, has_log, warnings, .. } = inquiry.answer(&app.workspace)?.0;
        Ok(AroundView { person, neighbours, has_log, warnings })
    })
    .await
}

pub async fn map(Shared(app): Shared, Query(inquiry): Query<Inquiry>) -> Result<impl IntoResponse, Error> {
    let map = aside(move || {
        let (around, snapshot) = inquiry.answer(&app.workspace)?;
        around.map(&snapshot).ok_or_else(|| Code::NotFound.error("There is no map of these seats."))
    });
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CONTENT_SECURITY_POLICY, STANDALONE)], map.await?))
}
