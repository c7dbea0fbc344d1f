//! The door desk.

use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;

use super::transport::{Answer, Body, Shared, answer, aside};
use crate::error::Error;
use crate::web::assets::content_type;
use crate::workspace::door::{DeskRow, News, Seen};
use crate::workspace::latecomer::Latecomer;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Who {
    id: String,
}

pub async fn plan(State(app): Shared) -> Answer<Vec<DeskRow>> {
    answer(move || app.workspace.desk_rows()).await
}

pub async fn news(State(app): Shared, Query(seen): Query<Seen>) -> Answer<News> {
    answer(move || app.workspace.news(&seen)).await
}

pub async fn check_in(State(app): Shared, Body(who): Body<Who>) -> Answer<DeskRow> {
    answer(move || app.workspace.check_in(&who.id)).await
}

pub async fn undo(State(app): Shared, Body(who): Body<Who>) -> Answer<DeskRow> {
    answer(move || app.workspace.undo_check_in(&who.id)).await
}

pub async fn latecomer(State(app): Shared, Body(who): Body<Latecomer>) -> Answer<DeskRow> {
    answer(move || app.workspace.admit(&who)).await
}

pub async fn attendance(State(app): Shared) -> Result<impl IntoResponse, Error> {
    let headers = [
        (header::CONTENT_TYPE, content_type("csv")),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"attendance.csv\""),
    ];
    Ok((headers, aside(move || app.workspace.attendance_csv()).await?))
}
