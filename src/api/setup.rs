//! The settings, the roster, and files that are dropped on a page.

use axum::body::Bytes;
use axum::extract::{FromRequest, Query, Request};
use axum::http::header;

use super::transport::{Answer, Body, Shared, answer};
use crate::error::{Code, Error};
use crate::workspace::files::MAX_FILE;
use crate::workspace::setup::pairs::{PairLine, PairsChange};
use crate::workspace::setup::revision::Revision;
use crate::workspace::setup::room_files::RoomFiles;
use crate::workspace::setup::roster::RosterView;
use crate::workspace::setup::settings::{SettingsChanges, SettingsView, Undo};
use crate::workspace::setup::upload::{Import, Imported, SheetJoin};
use crate::workspace::state::freshness::Freshness;

pub async fn settings(Shared(app): Shared) -> Answer<SettingsView> {
    answer(move || app.workspace.settings()).await
}

pub async fn freshness(Shared(app): Shared) -> Answer<Freshness> {
    answer(move || Ok(app.workspace.freshness())).await
}

pub async fn change_settings(Shared(app): Shared, Body(changes): Body<SettingsChanges>) -> Answer<Revision> {
    answer(move || app.workspace.change_settings(&changes)).await
}

pub async fn undo(Shared(app): Shared, Body(undo): Body<Undo>) -> Answer<Revision> {
    answer(move || app.workspace.undo_settings(&undo)).await
}

pub async fn join_sheet(Shared(app): Shared, Body(request): Body<SheetJoin>) -> Answer<Revision> {
    answer(move || app.workspace.join_sheet(&request)).await
}

pub async fn pairs(Shared(app): Shared) -> Answer<Vec<PairLine>> {
    answer(move || app.workspace.pairs()).await
}

pub async fn change_pairs(Shared(app): Shared, Body(change): Body<PairsChange>) -> Answer<Revision> {
    answer(move || app.workspace.change_pairs(&change)).await
}

pub async fn people(Shared(app): Shared) -> Answer<RosterView> {
    answer(move || app.workspace.roster()).await
}

pub async fn upload(Shared(app): Shared, Query(import): Query<Import>, request: Request) -> Answer<Imported> {
    let bytes = contents(request).await?;
    answer(move || app.workspace.import(&import, &bytes)).await
}

pub async fn upload_rooms(Shared(app): Shared, Query(files): Query<RoomFiles>, request: Request) -> Answer<Revision> {
    let bytes = contents(request).await?;
    answer(move || app.workspace.import_rooms(&files, &bytes)).await
}

async fn contents(request: Request) -> Result<Bytes, Error> {
    let too_large = || Code::TooLarge.error(format!("The file is past the limit of {} MB.", MAX_FILE >> 20));
    let length =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if length > Some(MAX_FILE) {
        return Err(too_large());
    }
    Bytes::from_request(request, &()).await.map_err(|_| too_large())
}
