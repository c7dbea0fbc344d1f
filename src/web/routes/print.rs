//! The print pack.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;

use super::transport::{Answer, Shared, answer, aside};
use crate::error::{Code, Error};
use crate::web::assets::content_type;
use crate::workspace::print::Printing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackView {
    fingerprint: String,
}

pub async fn write(Shared(app): Shared) -> Answer<PackView> {
    answer(move || match app.workspace.print(&app.workspace.open()?, None, None)? {
        Printing::Done(pack) => Ok(PackView { fingerprint: pack.fingerprint }),
        Printing::Refused(breaches) => {
            Err(Code::BreaksRules.error(format!("Repair the plan first: {}.", breaches[0].message)))
        }
    })
    .await
}

pub async fn file(Shared(app): Shared, Path(name): Path<String>) -> Result<impl IntoResponse, Error> {
    // The pages hold their own styles and script, and may fetch nothing.
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";
    let headers = [(header::CONTENT_TYPE, content_type(&name)), (header::CONTENT_SECURITY_POLICY, policy)];
    Ok((headers, aside(move || app.workspace.printed_file(&name)).await?))
}
