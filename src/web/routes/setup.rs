//! The settings, the roster, and files that are dropped on a page.

use axum::body::Bytes;
use axum::extract::{FromRequest, Query, Request};
use axum::http::header;

use super::transport::{Answer, Body, Shared, answer};
use crate::error::Code;
use crate::workspace::files::MAX_FILE;
use crate::workspace::import::{Import, Imported};
use crate::workspace::roster::RosterView;
use crate::workspace::settings::{SettingsChanges, SettingsVersion, SettingsView};

pub async fn settings(Shared(app): Shared) -> Answer<SettingsView> {
    answer(move || app.workspace.settings()).await
}

pub async fn change_settings(Shared(app): Shared, Body(changes): Body<SettingsChanges>) -> Answer<SettingsVersion> {
    answer(move || app.workspace.change_settings(&changes)).await
}

pub async fn people(Shared(app): Shared) -> Answer<RosterView> {
    answer(move || app.workspace.roster()).await
}

pub async fn upload(Shared(app): Shared, Query(import): Query<Import>, request: Request) -> Answer<Imported> {
    let too_large = || Code::TooLarge.error(format!("The file is past the limit of {} MB.", MAX_FILE >> 20));
    let length =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if length > Some(MAX_FILE) {
        return Err(too_large());
    }
    let bytes = Bytes::from_request(request, &()).await.map_err(|_| too_large())?;
    answer(move || app.workspace.import(&import, &bytes)).await
}
