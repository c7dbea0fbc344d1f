//! The door desk.

use axum::extract::Query;
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::transport::{Answer, Body, Shared, answer, aside};
use crate::error::Error;
use crate::web::assets::content_type;
use crate::workspace::Workspace;
use crate::workspace::door::{DeskRow, News, Seen};
use crate::workspace::latecomer::Latecomer;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Who {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sittings {
    /// In the order of time; none if the event has no sittings.
    names: Vec<String>,
    /// The one that this request is for, if the event has it.
    chosen: Option<String>,
}

pub async fn sittings(Shared(app): Shared) -> Answer<Sittings> {
    answer(move || {
        let (names, asked) = (app.workspace.sitting_names()?, app.sitting.as_deref().map(Workspace::sitting_key));
        let chosen = names.iter().find(|name| Some(Workspace::sitting_key(name)) == asked).cloned();
        Ok(Sittings { names, chosen })
    })
    .await
}

pub async fn plan(Shared(app): Shared) -> Answer<Vec<DeskRow>> {
    answer(move || app.workspace.desk_rows()).await
}

pub async fn news(Shared(app): Shared, Query(seen): Query<Seen>) -> Answer<News> {
    answer(move || app.workspace.news(&seen)).await
}

pub async fn check_in(Shared(app): Shared, Body(who): Body<Who>) -> Answer<DeskRow> {
    answer(move || app.workspace.check_in(&who.id)).await
}

pub async fn undo(Shared(app): Shared, Body(who): Body<Who>) -> Answer<DeskRow> {
    answer(move || app.workspace.undo_check_in(&who.id)).await
}

pub async fn latecomer(Shared(app): Shared, Body(who): Body<Latecomer>) -> Answer<DeskRow> {
    answer(move || app.workspace.admit(&who)).await
}

pub async fn attendance(Shared(app): Shared) -> Result<impl IntoResponse, Error> {
    let headers = [
        (header::CONTENT_TYPE, content_type("csv")),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"attendance.csv\""),
    ];
    Ok((headers, aside(move || app.workspace.attendance_csv()).await?))
}
