//! The start page: the user's events, new ones, and the way to stop.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use super::launcher::Launcher;
use super::running;
use crate::api::transport::{Answer, Body, answer};
use crate::error::Error;
use crate::message::Origin;
use crate::workspace::Example;
use crate::workspace::setup::catalogue::Listed;

type Started = State<Arc<Launcher>>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StartView {
    /// Where new events are made.
    folder: String,
    /// The last one opened is first.
    events: Vec<Listed>,
    /// The titles of the events whose door desk is on the network.
    on_phones: Vec<String>,
    signature: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewEvent {
    title: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewExample {
    example: Example,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventPath {
    path: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventAddress {
    address: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Done {}

pub async fn read(State(launcher): Started) -> Answer<StartView> {
    let (opened, mut on_phones) = (launcher.opened().clone(), Vec::new());
    for event in &opened {
        on_phones.extend(event.phones.is_on().await.then(|| event.phones.apps.whole.workspace.title()));
    }
    answer(move || {
        let (catalogue, paths) = (&launcher.catalogue, opened.into_iter().map(|event| event.path));
        let (folder, signature) = (catalogue.folder().display().to_string(), running::signature(catalogue));
        Ok(StartView { folder, events: catalogue.events(paths), on_phones, signature })
    })
    .await
}

async fn serve(
    launcher: Arc<Launcher>,
    find: impl FnOnce(&Launcher) -> Result<PathBuf, Error> + Send + 'static,
) -> Answer<EventAddress> {
    answer(move || Ok(EventAddress { address: launcher.open(&find(&launcher)?, None)?.address })).await
}

pub async fn create(State(launcher): Started, Body(NewEvent { title }): Body<NewEvent>) -> Answer<EventAddress> {
    serve(launcher, move |launcher| launcher.catalogue.create(&title)).await
}

pub async fn example(State(launcher): Started, Body(request): Body<NewExample>) -> Answer<EventAddress> {
    serve(launcher, move |launcher| launcher.catalogue.copy_example(request.example)).await
}

pub async fn open(State(launcher): Started, Body(EventPath { path }): Body<EventPath>) -> Answer<EventAddress> {
    serve(launcher, move |launcher| launcher.catalogue.find(&path)).await
}

/// Shows an event's folder in the file manager.
pub async fn show(State(launcher): Started, Body(EventPath { path }): Body<EventPath>) -> Answer<Done> {
    answer(move || {
        let folder = &launcher.catalogue.find_folder(&path)?;
        open::that_detached(folder).map_err(|cause| Origin::of(folder).error(format!("cannot be shown: {cause}")))?;
        Ok(Done {})
    })
    .await
}

pub async fn stop(State(launcher): Started) -> Answer<Done> {
    launcher.stop();
    Ok(Json(Done {}))
}
