//! The door desk.

use axum::Extension;
use axum::extract::Query;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;

use super::role::Role;
use super::transport::{Answer, Body, Shared, answer, aside};
use crate::error::Error;
use crate::web::assets::content_type;
use crate::workspace::Workspace;
use crate::workspace::door::check_in::{CheckInUndo, Ticket, Who};
use crate::workspace::door::desk::{DeskRow, News, Seen};
use crate::workspace::door::latecomer::Latecomer;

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

pub async fn plan(Shared(app): Shared, Extension(role): Extension<Role>) -> Answer<Vec<DeskRow>> {
    let mut rows = answer(move || app.workspace.desk_rows()).await?;
    role.redact(rows.iter_mut());
    Ok(rows)
}

pub async fn news(Shared(app): Shared, Extension(role): Extension<Role>, Query(seen): Query<Seen>) -> Answer<News> {
    let mut news = answer(move || app.workspace.news(&seen)).await?;
    role.redact(news.rows());
    Ok(news)
}

async fn ticket(role: Role, work: impl FnOnce() -> Result<Ticket, Error> + Send + 'static) -> Answer<Ticket> {
    let mut ticket = answer(work).await?;
    role.redact([&mut ticket.row]);
    Ok(ticket)
}

pub async fn check_in(Shared(app): Shared, Extension(role): Extension<Role>, Body(who): Body<Who>) -> Answer<Ticket> {
    ticket(role, move || app.workspace.check_in(&who)).await
}

pub async fn undo(
    Shared(app): Shared,
    Extension(role): Extension<Role>,
    Body(undo): Body<CheckInUndo>,
) -> Answer<Ticket> {
    ticket(role, move || app.workspace.undo_check_in(&undo)).await
}

pub async fn latecomer(
    Shared(app): Shared,
    Extension(role): Extension<Role>,
    Body(who): Body<Latecomer>,
) -> Answer<Ticket> {
    ticket(role, move || app.workspace.admit(&who)).await
}

pub async fn remove_latecomer(
    Shared(app): Shared,
    Extension(role): Extension<Role>,
    Body(who): Body<Who>,
) -> Answer<Ticket> {
    ticket(role, move || app.workspace.remove_latecomer(&who)).await
}

pub async fn attendance(Shared(app): Shared) -> Result<impl IntoResponse, Error> {
    aside(move || app.workspace.attendance_csv()).await.map(|csv| download("attendance.csv", csv))
}

pub async fn log(Shared(app): Shared) -> Result<impl IntoResponse, Error> {
    aside(move || app.workspace.log_csv()).await.map(|csv| download("log.csv", csv))
}

fn download(name: &str, bytes: Vec<u8>) -> impl IntoResponse + use<> {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, content_type(name).to_owned()), (header::CONTENT_DISPOSITION, disposition)], bytes)
}
