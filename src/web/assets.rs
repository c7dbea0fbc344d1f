//! The pages, styles and scripts, which are built into the program.

use axum::Extension;
use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse};

use super::role::Role;
use crate::error::{Code, Error};

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "style.css",
    "app.js",
    "api.js",
    "dom.js",
    "grid.js",
    "upload.js",
    "people.js",
    "joins.js",
    "needs.js",
    "rooms.js",
    "drawing.js",
    "editor.js",
    "rules.js",
    "sittings.js",
    "within.js",
    "plan.js",
    "mover.js",
    "proposal.js",
    "door/page.js",
    "door/desk.js",
    "door/queue.js",
    "door/outbox.js",
    "door/scanner.js",
    "door/ticket.js",
    "door/lists.js",
    "names.js",
    "door/latecomer.js",
    "playground.js"
];

pub async fn home(Extension(role): Extension<Role>) -> Html<String> {
    Html(include_str!("assets/index.html").replace("ROLE", if role == Role::Door { "door" } else { "organiser" }))
}

pub async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Error> {
    let (_, text) = ASSETS
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| Code::NotFound.error("There is no such file."))?;
    Ok(([(header::CONTENT_TYPE, content_type(&name))], *text))
}

pub fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("csv") => "text/csv; charset=utf-8",
        _ => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    }
}
