//! The start page: the user's events, new ones, and the way to stop.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::runtime::Runtime;

use super::launcher::Launcher;
use super::running;
use crate::api::{Creator, EventAddress, Group, Role, Routes, creation};
use crate::error::Error;
use crate::message::Origin;
use crate::workspace::setup::{Catalogue, Listed};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StartView {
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
struct EventPath {
    path: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Done {}

/// What it serves is served for as long as the runtime is kept.
pub fn launcher() -> Result<(Arc<Launcher>, Runtime), Error> {
    Launcher::new(routes)
}

/// For this computer only.
fn routes(launcher: Arc<Launcher>) -> Routes {
    let new = creation(Arc::clone(&launcher));
    Group::new(Role::Organiser, move |_| Ok(Arc::clone(&launcher)))
        .plain("GET /api/start", |on| Ok(view(on)))
        .json("POST /api/start/open", |on, EventPath { path }| on.serve(&on.catalogue.find(path)?))
        .json("POST /api/start/show", |on, EventPath { path }| show(&on.catalogue.find_folder(path)?))
        .plain("POST /api/start/stop", |on| {
            on.stop();
            Ok(Done {})
        })
        .done()
        .and(new)
}

fn view(launcher: &Launcher) -> StartView {
    let (opened, catalogue) = (launcher.opened().clone(), &launcher.catalogue);
    let on_phones =
        opened.iter().filter(|event| event.phones.is_on()).map(|event| event.phones.served.title()).collect();
    let (folder, signature) = (catalogue.folder().display().to_string(), running::signature(catalogue));
    StartView { folder, events: catalogue.events(opened.into_iter().map(|event| event.path)), on_phones, signature }
}

impl Creator for Launcher {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn serve(self: &Arc<Self>, event: &Path) -> Result<EventAddress, Error> {
        Ok(EventAddress { address: self.open(event, None)?.address })
    }
}

/// In the file manager.
fn show(folder: &Path) -> Result<Done, Error> {
    open::that_detached(folder).map_err(|cause| Origin::of(folder).error(format!("cannot be shown: {cause}")))?;
    Ok(Done {})
}

#[test]
fn the_pages_types_are_those_of_the_routes() {
    let (launcher, runtime) = launcher().unwrap();
    let served = crate::api::Served::new(crate::workspace::Workspace::at(Path::new("none")), None);
    let event =
        crate::api::routes(&served).and(super::phones::Phones::new(served, 0, runtime.handle().clone()).routes());
    let (text, path) = (event.and(routes(launcher)).declarations(), "src/web/assets/types.d.ts");
    if std::env::var_os("HALLPLAN_RECORD").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(kept == text, "types.d.ts is out of date: run `HALLPLAN_RECORD=1 cargo test`");
}
