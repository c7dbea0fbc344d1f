//! The print pack.

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde_json::json;

use super::{Answer, Shared, answer, aside};
use crate::draw::pages::PAGES;
use crate::web::assets::content_type;
use crate::web::refusal::Refusal;
use crate::workspace::print::{Printed, SPREADSHEETS, print};

pub async fn write(State(app): Shared) -> Answer {
    answer(move || {
        let snapshot = app.desk().current()?;
        let plan = snapshot.opened.plan.as_ref().ok_or_else(|| Refusal::conflict("There is no plan yet."))?;
        match print(snapshot.opened.event(), plan, None, &app.folder.path("print"))? {
            Printed::Done(fingerprint) => Ok(json!({"fingerprint": fingerprint})),
            Printed::Refused(breaches) => {
                Err(Refusal::conflict(format!("Repair the plan first: {}.", breaches[0].message)))
            }
        }
    })
    .await
}

pub async fn file(State(app): Shared, Path(name): Path<String>) -> Result<impl IntoResponse, Refusal> {
    let missing = || Refusal::not_found("The print pack has no such file.");
    let name =
        PAGES.iter().map(|(name, _)| *name).chain(SPREADSHEETS).find(|known| *known == name).ok_or_else(missing)?;
    let bytes = aside(move || std::fs::read(app.folder.path("print").join(name)).map_err(|_| missing())).await?;
    // The pages hold their own styles and script, and may fetch nothing.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";
    Ok(([(header::CONTENT_TYPE, content_type(name)), (header::CONTENT_SECURITY_POLICY, policy)], bytes))
}
