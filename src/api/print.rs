//! The print pack.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;

use super::transport::{Answer, Shared, answer, aside};
use crate::error::{Code, Error};
use crate::message::message;
use crate::web::assets::content_type;
use crate::workspace::print::write::Printing;

/// For a page or picture that holds its own styles and script, and may fetch nothing.
pub const STANDALONE: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackView {
    fingerprint: String,
    /// The cards, if only those that changed were made.
    changed_cards: Option<usize>,
}

fn view(printing: Printing) -> Result<PackView, Error> {
    match printing {
        Printing::Done(pack) => {
            Ok(PackView { fingerprint: pack.fingerprint, changed_cards: pack.cards.map(|cards| cards.new.len()) })
        }
        Printing::Refused(breaches) => {
            Err(Code::BreaksRules.error(message!("Repair the plan first: {}.", &breaches[0].message)))
        }
    }
}

pub async fn write(Shared(app): Shared) -> Answer<PackView> {
    answer(move || view(app.workspace.print(&app.workspace.open()?, None, None)?)).await
}

pub async fn write_changes(Shared(app): Shared) -> Answer<PackView> {
    answer(move || view(app.workspace.print_changes(&app.workspace.open()?)?)).await
}

async fn served(
    name: String,
    read: impl FnOnce(&str) -> Result<Vec<u8>, Error> + Send + 'static,
) -> Result<impl IntoResponse, Error> {
    let headers = [(header::CONTENT_TYPE, content_type(&name)), (header::CONTENT_SECURITY_POLICY, STANDALONE)];
    Ok((headers, aside(move || read(&name)).await?))
}

pub async fn file(Shared(app): Shared, Path(name): Path<String>) -> Result<impl IntoResponse, Error> {
    served(name, move |name| app.workspace.printed_file(name)).await
}

/// The path is as on the disk, so that the links between a week's pages work here too.
pub async fn file_of_sitting(
    Shared(app): Shared,
    Path((folder, name)): Path<(String, String)>,
) -> Result<impl IntoResponse, Error> {
    served(name, move |name| app.workspace.sitting_in(&folder)?.printed_file(name)).await
}

pub async fn file_of_week(Shared(app): Shared, Path(name): Path<String>) -> Result<impl IntoResponse, Error> {
    served(name, move |name| app.workspace.sitting(None).printed_file(name)).await
}
